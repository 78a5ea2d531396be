"""Collapsed variational inference of order zero (CVB0; Asuncion et al. 2009)."""

import numpy as np

from semtopic.topics.lanes import LANES, kernel, larger, load, spread, store, total

_STREAMS = 4


@kernel
def assign(
    block, bounds, documents, terms, counts, shares, doc_counts, term_counts, doc_start, term_start
):  # type: ignore[no-untyped-def]
    width = doc_counts.shape[1]
    for entry in range(bounds[block], bounds[block + 1]):
        document, term = documents[entry], terms[entry]
        sums = spread(0)
        for at in range(0, width, LANES):
            sums += load(doc_start, document, at) * load(term_start, term, at)
        scale, count = spread(1) / total(sums), spread(counts[entry])
        for at in range(0, width, LANES):
            share = load(doc_start, document, at) * load(term_start, term, at) * scale
            store(shares, entry, at, share)
            store(doc_counts, document, at, load(doc_counts, document, at) + count * share)
            store(term_counts, term, at, load(term_counts, term, at) + count * share)


@kernel
def sweep(block, bounds, documents, terms, counts, shares, doc_counts, term_counts, priors, beta):  # type: ignore[no-untyped-def]
    width = doc_counts.shape[1]
    weights = np.empty((1, width), np.float32)
    first, end = bounds[block], bounds[block + 1]
    stride = -((first - end) // _STREAMS)
    zero, betas = spread(0), spread(beta)
    for step in range(first, first + stride):
        entry = step
        while entry < end:
            document, term = documents[entry], terms[entry]
            count, own = spread(counts[entry]), spread(min(counts[entry], np.float32(1)))
            sums = zero
            for at in range(0, width, LANES):
                share = own * load(shares, entry, at)
                in_document = larger(load(doc_counts, document, at) - share, zero) + load(
                    priors, 0, at
                )
                in_term = larger(load(term_counts, term, at) - share, zero) + betas
                weight = in_document * in_term * load(priors, 1, at)
                store(weights, 0, at, weight)
                sums += weight
            scale = spread(1) / total(sums)
            for at in range(0, width, LANES):
                share = load(weights, 0, at) * scale
                change = count * (share - load(shares, entry, at))
                store(shares, entry, at, share)
                store(doc_counts, document, at, load(doc_counts, document, at) + change)
                store(term_counts, term, at, load(term_counts, term, at) + change)
            entry += stride
