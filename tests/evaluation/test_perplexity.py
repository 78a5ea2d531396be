from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from semtopic.errors import SemtopicError
from semtopic.evaluation.perplexity import (
    completion_perplexity,
    hold_out,
    left_to_right_likelihoods,
    perplexity,
)

COUNTS = csr_matrix(np.random.default_rng(0).poisson(1.0, (40, 12)))
BLOCKS = np.kron(np.eye(3), np.ones(4))


def test_halves_add_up_and_leave_out_terms_that_training_lacks():
    training = csr_matrix([[1] * 11 + [0]])
    held_out = hold_out(COUNTS, training)
    observed, hidden = held_out.observed.toarray(), held_out.hidden.toarray()
    assert np.array_equal(observed + hidden, COUNTS.toarray() * training.toarray())
    assert np.abs(observed.sum(axis=1) - hidden.sum(axis=1)).max() == 1


def test_uniform_topics_score_the_size_of_the_vocabulary():
    held_out, topics = hold_out(COUNTS, COUNTS), np.ones((3, 12))
    assert completion_perplexity(topics, 0.1, held_out) == pytest.approx(12, rel=1e-4)
    assert perplexity(*left_to_right_likelihoods(topics, 0.1, held_out)) == pytest.approx(12)


def test_the_true_topics_leave_only_the_choice_within_a_topic():
    documents = csr_matrix(20 * BLOCKS)
    held_out = hold_out(documents, documents)
    assert completion_perplexity(BLOCKS, 0.01, held_out) == pytest.approx(4, rel=0.01)


def test_the_hidden_half_does_not_inform_its_own_prediction():
    documents = csr_matrix([[1, 1]] * 10)
    assert completion_perplexity(np.eye(2), 0.5, hold_out(documents, documents)) == pytest.approx(4)


def test_left_to_right_is_close_to_the_exact_likelihood():
    topics, alpha = np.array([[0.6, 0.3, 0.1], [0.1, 0.2, 0.7]]), np.array([0.3, 0.6])
    terms, exact = [0, 0, 1, 2, 2], 0
    for assignment in product(range(2), repeat=len(terms)):
        weights, chance = alpha.copy(), 1
        for topic, term in zip(assignment, terms, strict=True):
            chance *= weights[topic] / weights.sum() * topics[topic, term]
            weights[topic] += 1
        exact += chance
    documents = csr_matrix([np.bincount(terms)] * 300)
    logs, _ = left_to_right_likelihoods(topics, alpha, hold_out(documents, documents))
    assert logs.mean() == pytest.approx(np.log(exact), rel=0.03)


def test_nothing_to_predict_is_a_message():
    held_out = hold_out(csr_matrix([[0, 3]]), csr_matrix([[2, 0]]))
    with pytest.raises(SemtopicError, match="too few terms"):
        completion_perplexity(np.eye(2), 0.1, held_out)
