"""Where LDA starts: documents clustered by spherical k-means in the LSA space."""

import numpy as np
from scipy.sparse import csr_matrix

from semtopic.topics.svd import multiply, truncated_svd
from semtopic.topics.threads import RunShards
from semtopic.topics.weighting import learn_term_weights, unit_rows, weigh


def cluster_documents(counts: csr_matrix, k: int, seed: int, run: RunShards) -> np.ndarray:
    """Each document's cluster, (n_documents,)."""
    weighted = weigh(counts, "log-entropy", learn_term_weights(counts, "tfidf"))
    _, axes = truncated_svd(weighted, min(k + 3, 64), run, seed=seed, iterations=3, spare=8)
    points = unit_rows(multiply(weighted, axes, run))
    random = np.random.default_rng(seed)
    best = (-np.inf, np.zeros(len(points), int))
    for _ in range(4):
        centres = points[random.choice(len(points), k, replace=False)]
        for _ in range(10):
            cosines = points @ centres.T
            clusters = cosines.argmax(axis=1)
            centres = unit_rows(np.eye(k, dtype=np.float32)[clusters].T @ points)
        best = max(best, (cosines.max(axis=1).sum(), clusters), key=lambda pair: pair[0])
    return best[1]
