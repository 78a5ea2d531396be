"""Senses: a word that the corpus uses in clearly different meanings becomes a term for each."""

import numpy as np

from semtopic.language.columns import Columns, Layer, Parse, Strings, distinct
from semtopic.language.draft import Draft, Learned, Step, Term
from semtopic.language.layers import SYNTAX
from semtopic.language.lesk.hints import hint
from semtopic.language.lexicon import load_lexicon

MIN_SHARE = 0.1  # of the word's uses


def _find_senses(parse: Parse) -> Columns:
    from semtopic.language.lesk.choose import find_senses  # numba is slow to import

    return find_senses(parse)


SENSES = Layer("senses", 1, (SYNTAX,), _find_senses)


def learn(draft: Draft) -> Learned:
    """Which senses get a term. A word's commonest keeps the word, as do those too rare to model."""
    parse, lexicon = draft.parse, load_lexicon()
    tokens = np.flatnonzero(_splittable(draft))
    groups = parse.numbers["sense_group"][tokens]
    senses, uses = np.unique(groups, return_counts=True)
    texts = np.bincount(groups[distinct(groups, parse.row[tokens])[1]])[senses]
    entries = lexicon.entry_of(senses)
    commonest = np.zeros(len(senses), bool)
    ranked = np.lexsort((-uses, entries))
    commonest[ranked[distinct(entries[ranked])[1]]] = True
    min_texts = 2 * draft.min_documents - 1
    frequent = (texts >= min_texts) & (uses >= MIN_SHARE * np.bincount(entries, uses)[entries])
    split = senses[frequent & ~commonest].tolist()
    return {"senses": split, "hints": [*map(hint, split)]}


def apply(draft: Draft, learned: Learned) -> Draft:
    groups = draft.parse.numbers["sense_group"]
    split = np.array(learned["senses"], np.int32)
    where = _splittable(draft) & np.isin(groups, split)
    places = np.zeros(len(groups), np.int32)
    places[where] = np.searchsorted(split, groups[where])
    return draft.rewrite(where, _with_sense, Strings(places, learned["hints"]))


def _splittable(draft: Draft) -> np.ndarray:
    common = draft.where(lambda term: not term.category)
    return draft.single & common & (draft.parse.numbers["sense_group"] >= 0)


def _with_sense(term: Term, sense: str) -> Term:
    return term._replace(sense=sense)


STEP = Step(apply, learn, layers=(SENSES,))
