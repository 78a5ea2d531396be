from math import log2

import pytest

from semtopic.language.steps.collocations import collocation_table
from tests.texts import applied, learned, terms_of_each

STEPS = "tokens,collocations"


def among_filler(phrase, times=3):
    return [f"the a{i} of {phrase} was b{i} in c{i}" for i in range(times)]


@pytest.mark.parametrize(
    "phrase",
    [
        "prime minister",
        "Romeo and Juliet",
        "balance of payments",
        "chief executive officer",
        "long-term",
    ],
)
def test_a_phrase_becomes_one_term(phrase):
    expected = ["the", "a0", "of", phrase.lower(), "was", "b0", "in", "c0"]
    assert terms_of_each(among_filler(phrase), STEPS)[0] == expected


@pytest.mark.parametrize(
    "words", ["prime. Minister", "prime, minister", "prime\n\nMinister", "Acme Inc. Profits"]
)
def test_no_phrase_crosses_a_sentence_or_a_comma(words):
    last = words.split()[-1].lower()
    assert last in terms_of_each(among_filler(words), STEPS)[0]


def test_no_phrase_crosses_texts():
    assert terms_of_each(["prime", "minister"] * 5, STEPS)[0] == ["prime"]


def test_the_table_has_the_textbook_scores():
    frozen, _ = learned([*among_filler("prime minister"), "prime"], STEPS)
    [row] = collocation_table(frozen.learned["collocations"]).to_dict("records")
    pmi = log2(3 / 28 / (4 / 28 * 3 / 28))
    scores = {
        "PMI": pytest.approx(pmi, abs=1e-4),
        "NPMI": pytest.approx(pmi / log2(28 / 3), abs=1e-4),
    }
    assert row == {"Phrase": "prime minister", "Count": 3, **scores}


@pytest.mark.parametrize(
    ("options", "joined"),
    [
        ({"collocation_min_count": 4}, False),
        ({"collocation_threshold": 0.95}, False),
        ({"collocation_score": "pmi"}, False),
        ({"collocation_score": "pmi", "collocation_threshold": 2.5}, True),
    ],
)
def test_the_controls_decide(options, joined):
    frozen, _ = learned([*among_filler("prime minister"), "prime"], STEPS, **options)
    assert ("prime minister" in frozen.vocabulary) == joined


def test_new_texts_use_the_frozen_phrases_and_teach_none():
    frozen, _ = learned([*among_filler("prime minister"), "wine", "red"], STEPS)
    texts = ["Prime Minister"] + ["red wine"] * 9
    assert applied(texts, frozen)[:2] == [["prime minister"], ["red", "wine"]]


def test_with_lemmas_a_phrase_has_its_commonest_spelling():
    texts = ["They cut interest rates.", "Why are interest rates up?", "The interest rate is low."]
    assert "interest rates" in terms_of_each(texts, f"{STEPS},lemmas")[2]
