"""The default LDA engine."""

import numpy as np
from scipy.sparse import csr_matrix

from semtopic.topics.lda.inference import infer_proportions
from semtopic.topics.lda.start import cluster_documents
from semtopic.topics.model import ModelSettings, TopicModel
from semtopic.topics.svd import multiply
from semtopic.topics.threads import shard_runner
from semtopic.topics.weighting import row_shares


def fit_lda(counts: csr_matrix, k: int, settings: ModelSettings) -> TopicModel:
    """Fit `k` topics."""
    alpha, beta = np.full(k, settings.alpha or 0.1, np.float32), settings.beta or 0.05
    with shard_runner() as run:
        doc_topic = np.eye(k, dtype=np.float32)[cluster_documents(counts, k, settings.seed, run)]
        topic_term = row_shares(multiply(counts.T.tocsr(), doc_topic, run).T + beta)
    doc_topic = infer_proportions(counts, topic_term, alpha)
    return TopicModel(doc_topic, topic_term, signed=False, alpha=alpha, beta=beta, passes=1)
