"""The settings and the result that LDA and LSA share."""

from dataclasses import dataclass
from typing import Literal

import numpy as np


@dataclass(frozen=True)
class ModelSettings:
    """All that decides a fit, given the matrix."""

    model: Literal["lda", "lsa"] = "lda"
    k: int | None = None  # None: a first k, scaled to the corpus
    seed: int = 0
    engine: Literal["default", "argmax", "gensim"] = "default"  # LDA only
    alpha: float | None = None  # LDA only; None: the engine's own choice
    beta: float | None = None
    weighting: Literal["counts", "tfidf", "log-entropy"] = "tfidf"  # LSA only


@dataclass(frozen=True, eq=False)
class TopicModel:
    """Fitted topics. LDA's are ordered by size and LSA's by singular value.

    Unless `signed`, rows of both matrices sum to one. A row of `doc_topic` is all zeros where
    the document has no terms: it is unassigned.
    """

    doc_topic: np.ndarray  # (n_documents, k) float32
    topic_term: np.ndarray  # (k, n_terms) float32
    signed: bool

    @property
    def k(self) -> int:
        return len(self.topic_term)
