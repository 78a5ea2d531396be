"""The default LDA engine."""

import numpy as np
from scipy.sparse import csr_matrix

from semtopic.runtime import progress
from semtopic.topics.lanes import pad, padded
from semtopic.topics.lda.blocks import cut_blocks
from semtopic.topics.lda.cvb0 import assign, sweep
from semtopic.topics.lda.inference import infer_proportions
from semtopic.topics.lda.start import cluster_documents
from semtopic.topics.model import ModelSettings, TopicModel
from semtopic.topics.threads import shard_runner
from semtopic.topics.weighting import row_shares

PASSES = 30


def fit_lda(counts: csr_matrix, k: int, settings: ModelSettings) -> TopicModel:
    """Fit `k` topics."""
    n_documents, n_terms = counts.shape
    alpha, beta = np.full(k, settings.alpha or 0.1, np.float32), settings.beta or 0.03
    bounds, *entries = cut_blocks(counts, k)
    state = padded(counts.nnz, k), padded(n_documents, k), padded(n_terms, k)
    with shard_runner() as run:
        start = np.eye(k)[cluster_documents(counts, k, settings.seed, run)] + 1 / k
        starts = pad(start), pad(np.ones((n_terms, k)))
        for diagonal in bounds:
            run(assign, len(bounds), diagonal, *entries, *state, *starts)
        for done, smoothing in enumerate(np.geomspace(0.7, 0.1, PASSES)):
            progress.report("Fitting topics", done, PASSES)
            sizes = np.einsum("dk->k", state[1])[:k]
            priors = pad(np.stack([alpha, 1 / (sizes + n_terms * smoothing)]))
            for diagonal in bounds:
                run(sweep, len(bounds), diagonal, *entries, *state, priors, smoothing)
    topic_term = row_shares(state[2][:, :k].T.clip(0) + beta)
    doc_topic = infer_proportions(counts, topic_term, alpha)
    return TopicModel(doc_topic, topic_term, signed=False, alpha=alpha, beta=beta, passes=PASSES)
