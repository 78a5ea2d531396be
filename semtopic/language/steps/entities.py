"""Entities: each person, place, organisation, date and time is one term, with its category."""

import numpy as np

from semtopic.language.columns import distinct, ranges
from semtopic.language.draft import REMOVED, Draft, Learned, Step, Term
from semtopic.language.names import AMOUNTS, NAMES

_SECOND_READING = 0.35  # of a name's documents; a rarer category is taken for the recogniser's slip


def learn(draft: Draft) -> Learned:
    """The categories of each name, commonest first. A name too rare to model stays as its words."""
    parse = draft.parse
    name, category = parse.strings["name"], parse.strings["category"]
    starts = np.flatnonzero(parse.numbers["name_length"])
    starts = starts[distinct(parse.row[starts], name.ids[starts], category.ids[starts])[1]]
    codes, first = distinct(name.ids[starts], category.ids[starts])
    documents, starts = np.bincount(codes, minlength=len(first)), starts[first]
    totals = np.bincount(name.ids[starts], documents, len(name.values))[name.ids[starts]]

    order = np.argsort(-documents, kind="stable")
    order = order[totals[order] >= draft.min_documents]
    second = (documents >= _SECOND_READING * totals) & (documents >= draft.min_documents)
    learned: dict[str, list[str]] = {}
    for token, is_second in zip(starts[order].tolist(), second[order].tolist(), strict=True):
        if name[token] not in learned or is_second:
            learned.setdefault(name[token], []).append(category[token])
    return learned


def apply(draft: Draft, learned: Learned) -> Draft:
    parse, recipe = draft.parse, draft.recipe
    name, category = parse.strings["name"], parse.strings["category"]
    starts = np.flatnonzero(parse.numbers["name_length"])
    codes, first = distinct(name.ids[starts], category.ids[starts])
    names, found = name.take(starts[first]).tolist(), category.take(starts[first]).tolist()
    categories = [
        own if own in (known := learned.get(text, [own])) else known[0]
        for text, own in zip(names, found, strict=True)
    ]
    ids = draft.intern(
        Term(_written(text, settled, recipe.keep_case), settled)
        if text in learned and settled in recipe.entity_categories
        else None
        for text, settled in zip(names, categories, strict=True)
    )[codes]
    dropped = np.isin(categories, recipe.dropped_categories)[codes]
    lengths, joined = parse.numbers["name_length"][starts], (ids >= 0) & ~dropped
    draft = draft.join(starts[joined], lengths[joined], ids[joined])
    return draft.assign(ranges(starts[dropped], lengths[dropped]), REMOVED)


def _written(name: str, category: str, keep_case: bool) -> str:
    return name.title() if keep_case and category not in AMOUNTS else name


STEP = Step(apply, learn, (NAMES,))
