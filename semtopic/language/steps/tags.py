"""Tags: a word's class is part of its term, so the noun "can" is not the verb."""

import numpy as np

from semtopic.language.columns import Strings
from semtopic.language.draft import Draft, Learned, Step, Term
from semtopic.language.layers import SYNTAX

_CLASSES = {
    "NOUN": "noun", "PROPN": "noun", "VERB": "verb", "AUX": "verb", "ADJ": "adjective",
    "ADV": "adverb",
}  # fmt: skip


def learn(draft: Draft) -> Learned:
    """For a word with a class too rare to model, mostly the tagger's slips: its commonest class."""
    if draft.min_documents == 1:
        return {}
    tagged = apply(draft, {})
    counts, documents = tagged.frequencies()
    used = np.flatnonzero(counts)
    rare = (documents < draft.min_documents).tolist()
    classes: dict[str, list[str]] = {}  # the commonest, then the rare ones
    for i in used[np.argsort(-documents[used], kind="stable")].tolist():
        text, _, tag, _ = tagged.terms[i]
        if tag and (rare[i] or text not in classes):
            classes.setdefault(text, []).append(tag)
    return {text: tags for text, tags in classes.items() if len(tags) > 1}


def apply(draft: Draft, learned: Learned) -> Draft:
    kept = draft.recipe.word_classes

    def tag(term: Term, word_class: str) -> Term | None:
        if term.category:
            return term if "noun" in kept else None
        if word_class not in kept:
            return None
        if " " in term.text:  # a phrase is unambiguous as it is
            return term
        tags = learned.get(term.text, ())
        return Term(term.text, "", tags[0] if word_class in tags else word_class)

    return draft.rewrite(draft.ids >= 0, tag, _word_classes(draft))


def _word_classes(draft: Draft) -> Strings:
    """A phrase has the class of its last word."""
    return draft.parse.strings["pos"].map(lambda pos: _CLASSES.get(pos, "other")).take(draft.last)


STEP = Step(apply, learn, (SYNTAX,))
