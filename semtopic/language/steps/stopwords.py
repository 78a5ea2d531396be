"""Stop words: remove the words that every topic uses, without reversing an opinion."""

import numpy as np

from semtopic.language.draft import REMOVED, Draft, Learned, Step, Term
from semtopic.language.stopwords import HOMOGRAPHS, language_of, stopwords_of

_NOT = """
    not never cannot hardly neither nor isnt wasnt arent werent dont didnt doesnt wont cant wouldnt
    couldnt shouldnt hasnt havent
"""
# How each negation is written in a term.
_NEGATIONS = {**dict.fromkeys(_NOT.split(), "not"), "no": "no", "without": "no", "nothing": "not"}
# A negation reaches across these: "not very good", "don't think it is good". "Not only" stops it.
_BETWEEN = """
    a an the any very so too that as at all really even quite ever always much more particularly
    especially exactly necessarily entirely terribly overly super be been being is was are were it
    this have get go going to taste seem feel look think say
"""
_IDIOMS = {"longer", "doubt", "matter", "wonder"}  # after "no", they negate nothing
_REACH = 4


def learn(draft: Draft) -> Learned:
    return {"language": language_of(draft.parse, draft.recipe)}


def apply(draft: Draft, learned: Learned) -> Draft:
    recipe, form = draft.recipe, draft.parse.strings["form"]
    stopwords, added = stopwords_of(recipe, learned["language"]), frozenset(recipe.added_stopwords)
    listed = draft.where(lambda term: term.text in stopwords and not term.category)
    stop = draft.single & (form.isin(stopwords) | listed) & ~form.isin(recipe.removed_stopwords)
    if "tags" in recipe.steps or "entities" in recipe.steps:
        nouns = draft.parse.strings["pos"].isin({"NOUN", "PROPN"})
        homographs = form.isin(HOMOGRAPHS) | draft.where(lambda term: term.text in HOMOGRAPHS)
        stop &= ~(homographs & nouns & ~form.isin(added))
    if added:
        stop |= draft.where(lambda term: term.text.lower() in added)
    kept = draft.assign(stop, REMOVED)
    if recipe.keep_negation and learned["language"] == "english":
        return _negate(kept)
    return kept


def _negate(draft: Draft) -> Draft:
    """Make one term of a negation and the word that it negates: "not good", "no flavour"."""
    parse, form = draft.parse, draft.parse.strings["form"]
    continues = ~np.append(parse.numbers["paragraph_start"], True)[1:]
    free = ((draft.ids == REMOVED) | draft.single) & continues
    negations = form.isin(_NEGATIONS.keys() - set(draft.recipe.removed_stopwords))
    starts = np.flatnonzero(negations & free)
    passable = form.isin(set(_BETWEEN.split())) & free
    words = draft.where(lambda term: not term.category) & ~negations & form.where(bool)

    # The farthest word wins, so "not taste good" is "not good", but "no taste" is itself.
    targets, reached = np.full(len(starts), -1), starts + 1
    for _ in range(_REACH + 1):
        targets = np.where(words[reached], reached, targets)
        reached += passable[reached]
    idioms = form.take(starts).isin({"no"}) & form.take(targets).isin(_IDIOMS)
    starts, targets = (tokens[(targets >= 0) & ~idioms] for tokens in (starts, targets))
    pairs = zip(form.take(starts).tolist(), draft.ids[targets].tolist(), strict=True)
    ids = draft.intern(Term(f"{_NEGATIONS[word]} {draft.terms[i].text}") for word, i in pairs)
    return draft.join(starts, targets - starts + 1, ids)


STEP = Step(apply, learn)
