import numpy as np
import pytest
from scipy.sparse import csr_matrix

from semtopic.evaluation.reconstruction import reconstruction
from semtopic.topics.fitting import as_counts, fit_model
from semtopic.topics.model import ModelSettings

DENSE = np.random.default_rng(0).poisson(0.8, (12, 15)) * (np.arange(12) != 4)[:, None]
COUNTS = as_counts(csr_matrix(DENSE))


def cosine(a, b):
    return (a * b).sum() / np.linalg.norm(a) / np.linalg.norm(b)


def test_lda_equals_the_dense_product_overall_and_by_document():
    model = fit_model(COUNTS, ModelSettings(k=3))
    fitted, baseline = reconstruction(COUNTS, model, np.array([0, 0, *range(1, 11)]))
    lengths = DENSE.sum(axis=1, keepdims=True)
    rebuilt = lengths * model.doc_topic @ model.topic_term
    assert fitted.overall == pytest.approx(cosine(DENSE, rebuilt), abs=1e-5)
    assert fitted.documents[0] == pytest.approx(cosine(DENSE[:2], rebuilt[:2]), abs=1e-5)
    assert fitted.documents[3] == 0
    assert baseline.overall == pytest.approx(cosine(DENSE, lengths * DENSE.sum(axis=0)), abs=1e-5)


@pytest.mark.parametrize("weighting", ["counts", "tfidf", "log-entropy"])
def test_lsa_of_full_rank_is_a_perfect_copy(weighting):
    model = fit_model(COUNTS, ModelSettings("lsa", k=12, weighting=weighting))
    fitted, baseline = reconstruction(COUNTS, model, np.arange(12))
    assert fitted.overall == pytest.approx(1, abs=1e-4)
    values = model.singular_values
    assert baseline.overall == pytest.approx(values[0] / np.linalg.norm(values), abs=1e-4)
