"""How well documents' main topics agree with their labels."""

from collections.abc import Sequence

import numpy as np


def main_topics(doc_topic: np.ndarray) -> np.ndarray:
    """Each document's strongest topic, or -1 where it is unassigned, (n_documents,)."""
    strength = np.abs(doc_topic)
    if (doc_topic < 0).any() and doc_topic.shape[1] > 1:
        # LSA's first dimension is the average document, and would win nearly everywhere.
        strength = strength / np.maximum(np.linalg.norm(strength, axis=0), 1e-30)
    return np.where(doc_topic.any(axis=1), strength.argmax(axis=1), -1)


def label_agreement(doc_topic: np.ndarray, labels: Sequence[str | None] | np.ndarray) -> float:
    """Normalised mutual information (arithmetic mean) of main topics and labels, 0 to 1.

    Unlabelled documents are left out. Unassigned ones form a group of their own, and so does
    each pole of a signed topic.
    """
    labelled = np.array([label is not None for label in labels], dtype=bool)
    if not labelled.any():
        return 0.0
    topics = main_topics(doc_topic)
    groups = 2 * (topics + 1) + (doc_topic[np.arange(len(topics)), topics] < 0)
    names = [str(label) for label in labels if label is not None]
    classes = np.unique(names, return_inverse=True)[1]
    groups = groups[labelled]
    separate = _entropy(groups) + _entropy(classes)
    joint = _entropy(groups * (classes.max() + 1) + classes)
    return float(np.clip(2 * (separate - joint) / separate, 0, 1)) if separate > 0 else 0.0


def _entropy(values: np.ndarray) -> float:
    shares = np.unique(values, return_counts=True)[1] / len(values)
    return float(-(shares * np.log(shares)).sum())
