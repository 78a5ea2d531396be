"""A document's topic proportions, given the topics."""

import numba
import numpy as np
from scipy.sparse import csr_matrix

from semtopic.topics.threads import shard_bounds, shard_runner
from semtopic.topics.weighting import row_shares


def infer_proportions(counts: csr_matrix, topic_term: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """(n_documents, k); zeros for a document with no terms."""
    doc_counts = np.zeros((counts.shape[0], len(alpha)), np.float32)
    bounds = shard_bounds(counts.indptr, len(alpha))
    with shard_runner() as run:
        run(_fold_in, len(bounds) - 1, bounds, counts.indptr, counts.indices, counts.data,
            np.ascontiguousarray(topic_term.T), alpha.astype(np.float32), doc_counts, 15)
    return row_shares((doc_counts + alpha) * (np.diff(counts.indptr) > 0)[:, None])


@numba.njit(cache=True, nogil=True, fastmath={"contract", "reassoc"}, error_model="numpy")
def _fold_in(shard, bounds, indptr, indices, counts, term_topic, alpha, doc_counts, rounds):  # type: ignore[no-untyped-def]
    k = len(alpha)
    pull = np.empty(k, np.float32)
    for document in range(bounds[shard], bounds[shard + 1]):
        for _ in range(rounds):
            weights = doc_counts[document] + alpha
            pull[:] = 0
            for entry in range(indptr[document], indptr[document + 1]):
                term = indices[entry]
                total = np.float32(1e-30)
                for topic in range(k):
                    total += weights[topic] * term_topic[term, topic]
                scale = counts[entry] / total
                for topic in range(k):
                    pull[topic] += scale * term_topic[term, topic]
            doc_counts[document] = pull * weights
