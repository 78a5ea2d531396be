import numpy as np
import pytest

from semtopic.errors import SemtopicError
from semtopic.evaluation.effects import Effect, fold_shares, paired_effect
from semtopic.evaluation.metrics import deciding_metric


@pytest.mark.parametrize(
    ("difference", "margin", "finding"),
    [
        (0.03, 0.02, "helped"),
        (-0.03, 0.02, "hurt"),
        (0.03, 0.04, "within noise: too few data"),
        (0.008, 0.004, "within noise: too few data"),
        (0.004, 0.002, "within noise: negligible"),
        (0, 0, "within noise: negligible"),
    ],
)
def test_a_verdict_needs_an_effect_beyond_noise_and_large_enough(difference, margin, finding):
    assert Effect(0.5, 0.5 + difference, margin, smallest=0.01).finding == finding


def test_the_interval_is_nadeau_and_bengios_on_paired_differences():
    before = np.array([[0.1, 0.9, 0.3, 0.7, 0.5]])
    after = before + np.array([0.01, 0.02, 0.03, 0.04, 0.05])
    error = np.sqrt(0.00025 * (1 / 5 + 1 / 4))
    alone = paired_effect(before, after, smallest=0.01)
    assert (alone.difference, alone.margin) == pytest.approx((0.03, 2.776 * error), rel=1e-3)
    among_five = paired_effect(before, after, smallest=0.01, comparisons=5)
    assert among_five.margin == pytest.approx(4.604 * error, rel=1e-3)


def test_folds_that_err_together_fool_at_most_one_table_in_twenty():
    chance = np.random.default_rng(0)
    # Folds that each test a tenth of the documents correlate by about a tenth.
    shared, own = chance.normal(size=(1000, 10, 1, 1)), chance.normal(size=(1000, 10, 1, 10))
    tables = np.sqrt(0.1) * shared + np.sqrt(0.9) * own
    fooled = [
        any(
            paired_effect(0 * row, row, smallest=0, comparisons=10).verdict != "within noise"
            for row in table
        )
        for table in tables
    ]
    assert 0.025 < np.mean(fooled) < 0.065


def test_the_shares_of_a_mean_are_the_folds_own_scores():
    scores = np.array([0.2, 0.5, 0.4, 0.9])
    assert fold_shares(lambda folds: scores[folds].mean(), 4) == pytest.approx(scores)
    assert fold_shares(lambda folds: scores[folds].max(), 4).mean() == pytest.approx(0.9)


def test_the_deciding_metric_is_f1_with_labels_and_npmi_without():
    assert deciding_metric(None, labelled=True) == "f1"
    assert deciding_metric(None, labelled=False) == "npmi"
    assert deciding_metric("stability", labelled=True) == "stability"
    with pytest.raises(SemtopicError, match="needs two or more labels"):
        deciding_metric("f1", labelled=False)
