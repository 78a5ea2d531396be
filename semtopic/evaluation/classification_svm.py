"""Support vector machines (Cortes and Vapnik 1995), one class against the rest.

scikit-learn fits them. What it learns is kept as plain arrays, so a stored classifier needs no
pickle and predicts without scikit-learn.
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Svm:
    """A fitted classifier."""

    codes: np.ndarray  # (n_classes,) the classes that it was shown
    weights: np.ndarray  # (n_classes, n_features)
    intercepts: np.ndarray  # (n_classes,)

    def predict(self, features: np.ndarray) -> np.ndarray:
        """Each row's class."""
        return self.codes[np.argmax(features @ self.weights.T + self.intercepts, axis=1)]


def topic_features(doc_topic: np.ndarray, *, signed: bool) -> np.ndarray:
    """Rows of length one: square roots of LDA's shares, or the direction of LSA's scores."""
    features = doc_topic.astype(np.float64) if signed else np.sqrt(doc_topic, dtype=np.float64)
    return features / np.maximum(np.linalg.norm(features, axis=1, keepdims=True), 1e-12)


def fit_svm(features: np.ndarray, codes: np.ndarray, *, c: float = 1.0) -> Svm:
    """Fit a linear SVM in which every class weighs the same, as it does in macro-F1."""
    from sklearn.svm import LinearSVC

    shown = np.unique(codes)
    if len(shown) == 1:
        return Svm(shown, np.zeros((1, features.shape[1])), np.zeros(1))
    # The primal solver draws no random numbers, so threads cannot disturb one another.
    fitted = LinearSVC(C=c, dual=False, class_weight="balanced", tol=1e-3).fit(features, codes)
    sides = np.array([-1, 1]) if len(shown) == 2 else np.ones(len(shown))
    return Svm(shown, sides[:, None] * fitted.coef_, sides * fitted.intercept_)
