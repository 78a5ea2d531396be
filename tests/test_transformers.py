import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix, vstack
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from semtopic import LDA, LSA
from tests.planted_topics import planted

both = pytest.mark.parametrize("kind", [LDA, LSA])


@both
@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_own_checks_pass(kind):
    results = check_estimator(kind(2), on_fail=None)
    assert len(results) > 40
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


@both
def test_a_pipeline_classifies_texts(kind, corpus):
    pipeline = make_pipeline(CountVectorizer(stop_words="english"), kind(8), LinearSVC())
    assert cross_val_score(pipeline, corpus.texts, list(corpus.labels), cv=3).mean() > 0.9


@both
def test_clones_and_pickles_give_the_same_topics(kind):
    counts = planted()[0]
    topics = kind(4, random_state=7)
    with pytest.raises(NotFittedError):
        topics.transform(counts)
    fitted = topics.fit_transform(counts)
    np.testing.assert_array_equal(clone(topics).fit_transform(counts.toarray()), fitted)
    np.testing.assert_allclose(
        pickle.loads(pickle.dumps(topics)).transform(counts), fitted, atol=1e-5
    )
    assert topics.components_.shape == (4, 300)
    assert topics.get_feature_names_out().tolist() == [
        f"{kind.__name__.lower()}{i}" for i in range(4)
    ]


def test_a_grid_search_finds_the_planted_number_of_topics():
    search = GridSearchCV(LDA(), {"n_components": np.array([2, 5, 25])}, cv=3).fit(planted(5)[0])
    assert search.best_params_ == {"n_components": 5}


def test_every_row_is_a_distribution_as_pyldavis_requires():
    counts = vstack([planted()[0], csr_matrix((1, 300))])
    lda = LDA(4).fit(counts)
    shares = lda.transform(counts)
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    np.testing.assert_allclose(shares[-1], lda.doc_topic_prior_ / lda.doc_topic_prior_.sum(), 1e-5)
    assert lda.components_.min() > 0
    assert not lda.model_.doc_topic[-1].any()


def test_a_capped_k_is_announced_and_frames_keep_their_index():
    frame = pd.DataFrame([[3, 0, 1], [0, 4, 1]], index=["a", "b"], columns=["x", "y", "z"])
    with pytest.warns(UserWarning, match="at most 2 topics"):
        shares = LDA(5).set_output(transform="pandas").fit_transform(frame)
    assert (shares.index.tolist(), shares.columns.tolist()) == (["a", "b"], ["lda0", "lda1"])
