"""Stop words: remove the words that every topic uses, without reversing an opinion."""

import numpy as np

from semtopic.language.draft import REMOVED, Draft, Learned, Step, Term
from semtopic.language.stopwords import HOMOGRAPHS, language_of, stopwords_of

_NEGATIONS = {
    "not", "never", "isnt", "wasnt", "arent", "werent", "dont", "didnt", "doesnt", "wont", "cant",
    "wouldnt", "couldnt", "hardly",
}  # fmt: skip
_LINKED = {"isnt", "wasnt", "arent", "werent"}
_BEFORE_A_QUALITY = {
    "", "is", "are", "was", "were", "am", "but", "and", "just", "also", "still", "really", "simply",
    "definitely",
}  # fmt: skip
_BETWEEN = {
    "a", "an", "the", "very", "so", "too", "that", "as", "at", "all", "really", "even", "quite",
    "be", "been", "ever", "particularly", "especially", "exactly", "taste", "seem", "feel", "look",
}  # fmt: skip
# Words whose negation is a verdict wherever it stands.
_VERDICTS = {
    "good", "great", "bad", "nice", "fresh", "happy", "worth", "like", "liked", "love", "loved",
    "enjoy", "enjoyed", "recommend", "recommended", "work", "worked", "working", "fit", "help",
    "helped", "trust", "agree", "support", "care", "impress", "impressed", "disappoint",
    "disappointed", "satisfied", "regret", "hate", "complain", "return", "buy", "safe", "easy",
    "pleased", "interested", "interesting", "appealing", "convincing", "amazing", "exciting",
}  # fmt: skip
_REACH = 3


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
    """Make one term of "not good", after a linking verb, opening a clause, or before a verdict.

    Elsewhere ("did not attend") negation leaves the subject matter as it is, and is dropped.
    """
    parse, form = draft.parse, draft.parse.strings["form"]
    opens = np.append(parse.numbers["paragraph_start"], True)
    alone = (draft.ids == REMOVED) | draft.single
    passable = form.isin(_BETWEEN) & alone & ~opens[1:]
    negations = form.isin(_NEGATIONS - set(draft.recipe.removed_stopwords))
    starts = np.flatnonzero(negations & alone & ~opens[1:])
    targets = starts + 1
    for _ in range(_REACH):
        targets += passable[targets]

    before = form.take(starts - 1)
    linked = opens[starts] | before.isin(_BEFORE_A_QUALITY) | form.take(starts).isin(_LINKED)
    # "Is not expected" and "was not going" are verbs, whose negation is no verdict.
    quality = linked & ~form.take(targets).where(_is_participle)
    chosen = (quality | form.take(targets).isin(_VERDICTS)) & ~negations[targets]
    chosen &= draft.where(lambda term: not term.category)[targets]
    starts, targets = starts[chosen], targets[chosen]
    terms = (draft.terms[i] for i in draft.ids[targets].tolist())
    ids = draft.intern(Term(f"not {term.text}") for term in terms)
    return draft.join(starts, targets - starts + 1, ids)


def _is_participle(form: str) -> bool:
    return form.endswith(("ed", "ing", "own", "een", "ven"))


STEP = Step(apply, learn)
