"""A topic's leading terms."""

import numpy as np


def top_terms(topic_term: np.ndarray, n: int = 10) -> np.ndarray:
    """The ids of each row's `n` largest weights, largest first, (k, min(n, n_terms)).

    Pass `-topic_term` for the negative pole of a signed model.
    """
    n = min(n, topic_term.shape[1])
    leading = np.sort(np.argpartition(-topic_term, n - 1, axis=1)[:, :n], axis=1)
    order = np.argsort(-np.take_along_axis(topic_term, leading, axis=1), axis=1, kind="stable")
    return np.take_along_axis(leading, order, axis=1)
