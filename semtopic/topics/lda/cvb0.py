"""One pass of collapsed variational inference of order zero (CVB0; Asuncion et al. 2009).

A use of term w in document d is shared among the topics in proportion to

    (N_dk - own_k + α_k) (N_wk - own_k + β) / (N_k + Vβ)

where the N are expected counts and `own` is what that use itself added to them. The textbook
stores `own`, k floats for every entry of the matrix. Here it is estimated from the counts, as
N_dk N_wk / N_k normalised, so memory does not grow with entries × k. Each pass reads the counts
of the pass before and adds up new ones.
"""

from typing import NamedTuple

import numpy as np

from semtopic.topics.lanes import LANES, kernel, larger, load, pad, spread, store, total
from semtopic.topics.lda.blocks import Blocks
from semtopic.topics.threads import RunShards

# The estimate is sharper than the true share; taking all of it out blurs short texts' topics.
OWN_SHARE = 0.8


class Counts(NamedTuple):
    """Expected counts, both `padded`."""

    documents: np.ndarray  # (n_documents, k) N_dk
    terms: np.ndarray  # (n_terms, k) N_wk


def recount(
    blocks: Blocks, old: Counts, new: Counts, alpha: np.ndarray, beta: float, run: RunShards
) -> None:
    """Overwrite `new` with the counts that follow from `old`."""
    sizes = np.ones(len(old.terms), np.float32) @ old.terms
    priors = pad(np.stack([alpha, 1 / (sizes[: len(alpha)] + len(old.terms) * beta)]))
    for counts in new:
        counts.fill(0)
    rounds, *entries = blocks
    for bounds in rounds:
        run(_recount, len(rounds), bounds, *entries, *old, *new, priors, float(beta))


@kernel
def _recount(
    block: int,
    bounds: np.ndarray,
    documents: np.ndarray,
    terms: np.ndarray,
    counts: np.ndarray,
    doc_counts: np.ndarray,
    term_counts: np.ndarray,
    new_doc_counts: np.ndarray,
    new_term_counts: np.ndarray,
    priors: np.ndarray,
    beta: float,
) -> None:
    width = doc_counts.shape[1]
    weights = np.empty((1, width), np.float32)
    zero, betas = spread(0), spread(beta)
    for entry in range(bounds[block], bounds[block + 1]):
        document, term, count = documents[entry], terms[entry], counts[entry]
        sums = spread(1e-30)
        for at in range(0, width, LANES):
            weight = (
                load(doc_counts, document, at) * load(term_counts, term, at) * load(priors, 1, at)
            )
            store(weights, 0, at, weight)
            sums += weight
        scale = spread(np.float32(OWN_SHARE) * min(count, np.float32(1))) / total(sums)
        sums = zero
        for at in range(0, width, LANES):
            own = load(weights, 0, at) * scale
            in_document = larger(load(doc_counts, document, at) - own, zero) + load(priors, 0, at)
            in_term = larger(load(term_counts, term, at) - own, zero) + betas
            weight = in_document * in_term * load(priors, 1, at)
            store(weights, 0, at, weight)
            sums += weight
        scale = spread(count) / total(sums)
        for at in range(0, width, LANES):
            share = load(weights, 0, at) * scale
            store(new_doc_counts, document, at, load(new_doc_counts, document, at) + share)
            store(new_term_counts, term, at, load(new_term_counts, term, at) + share)
