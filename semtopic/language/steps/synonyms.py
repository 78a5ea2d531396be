"""Synonyms: terms that mean the same where they stand become the commonest of them.

A term joins a group only if that meaning is its usual one in the corpus. So it is in one group at
most, and no ambiguous word can chain two groups together.
"""

from collections import defaultdict

import numpy as np

from semtopic.language.columns import Strings, distinct
from semtopic.language.draft import Draft, Learned, Step, Term
from semtopic.language.lexicon import Lexicon, load_lexicon
from semtopic.language.steps.senses import SENSES

MIN_SHARE = 0.6  # of a word's uses that must have the meaning
_PLACES = 15  # WordNet's noun.location
# Past forms are one inflection, since most verbs spell them alike.
_INFLECTIONS = {
    "NNS": "s",
    "VBZ": "s",
    "VBD": "ed",
    "VBN": "ed",
    "VBG": "ing",
    "JJR": "er",
    "JJS": "est",
}


def learn(draft: Draft) -> Learned:
    """For each sense that is linked to a commoner synonym, that synonym's text by inflection."""
    lexicon = load_lexicon()
    senses = _senses(draft, lexicon)
    tokens = np.flatnonzero(senses >= 0)
    uses = np.bincount(senses[tokens], minlength=len(lexicon.sense_synset))

    lemmas = draft.parse.strings["lemma"].ids
    word_uses = np.bincount(lemmas[draft.single], minlength=lemmas.max(initial=0) + 1)
    examples = tokens[distinct(senses[tokens])[1]]
    usual = (
        uses[senses[examples]] >= MIN_SHARE * word_uses[lemmas[examples]] * draft.single[examples]
    )
    members = senses[examples[usual]]
    groups = defaultdict(list)
    for sense in members[np.lexsort((members, -uses[members]))].tolist():
        groups[lexicon.sense_synset[sense], lexicon.sense_is_name[sense]].append(sense)
    linked = [group for group in groups.values() if len(group) > 1]

    leading = tokens[np.isin(senses[tokens], [group[0] for group in linked])]
    spellings = _spellings(draft, senses, leading)
    return {str(sense): spellings[leader] for leader, *others in linked for sense in others}


def apply(draft: Draft, learned: Learned) -> Draft:
    senses = _senses(draft, load_lexicon())
    linked = sorted(learned, key=int)
    where = np.isin(senses, [*map(int, linked)])
    places = np.zeros(len(senses), np.int32)
    places[where] = np.searchsorted([*map(int, linked)], senses[where])

    def link(term: Term, sense: str, inflection: str) -> Term:
        return term._replace(text=learned[sense].get(inflection, term.text))

    return draft.rewrite(where, link, Strings(places, linked), _inflections(draft))


def _senses(draft: Draft, lexicon: Lexicon) -> np.ndarray:
    """The sense of the whole term that begins at each token; -1 if it may not be linked."""
    parse = draft.parse
    senses = np.where(draft.ids >= 0, parse.numbers["sense"], -1)
    # "Prime" in "prime minister" is no synonym of anything, but the two as one term are.
    tokens = np.flatnonzero(senses >= 0)
    lengths = (draft.last[tokens] - tokens + 1).astype(np.int32)
    codes, first = distinct(senses[tokens], np.where(lengths > 1, draft.ids[tokens], -1))
    whole = [
        _spans(lexicon.sense_lemma[sense], draft.terms[term].text if length > 1 else "")
        for sense, term, length in zip(
            *(column[first].tolist() for column in (senses[tokens], draft.ids[tokens], lengths)),
            strict=True,
        )
    ]
    # Names are linked only to names, and only places: Britain and the UK are one, but one
    # Johnson is not another.
    named = parse.strings["tag"].isin({"NNP", "NNPS"}) | draft.where(lambda term: term.category)
    is_name = lexicon.sense_is_name[senses[tokens]]
    is_place = lexicon.synset_field[lexicon.sense_synset[senses[tokens]]] == _PLACES
    allowed = np.where(named[tokens], is_name & is_place, ~is_name)
    senses[tokens[~(allowed & np.array(whole, bool)[codes])]] = -1
    return senses


def _spans(entry: str, phrase: str) -> bool:
    """Whether a term of several tokens (or "" for one token) has as many words as the entry."""
    return len(entry.replace("-", "_").split("_")) == len(phrase.replace("-", " ").split(" "))


def _inflections(draft: Draft) -> Strings:
    """Without the lemmas step "automobiles" becomes "cars", and leaves "car" alone."""
    kept = {} if "lemmas" in draft.recipe.steps else _INFLECTIONS
    return draft.parse.strings["tag"].map(lambda tag: kept.get(tag, "")).take(draft.last)


def _spellings(draft: Draft, senses: np.ndarray, tokens: np.ndarray) -> dict[int, dict[str, str]]:
    """The commonest text of each inflection of these tokens' senses."""
    inflections = _inflections(draft)
    codes, first = distinct(senses[tokens], inflections.ids[tokens], draft.ids[tokens])
    spellings: dict[int, dict[str, str]] = defaultdict(dict)
    for token in tokens[first[np.argsort(-np.bincount(codes), kind="stable")]].tolist():
        spellings[senses[token]].setdefault(inflections[token], draft.terms[draft.ids[token]].text)
    return spellings


STEP = Step(apply, learn, layers=(SENSES,))
