"""The user's corrections, which are part of the recipe: rejected merges, merges and drops."""

import numpy as np

from semtopic.language.columns import ranges
from semtopic.language.draft import Draft, Learned, Step, Term


def undo_rejected(step: str, before: Draft, after: Draft) -> Draft:
    """Put back what a step did to words whose merge the user has rejected."""
    rejected = {(words, text) for name, words, text in after.recipe.rejected_merges if name == step}
    if not rejected:
        return after
    texts = {text for _, text in rejected}
    candidates = np.flatnonzero(after.where(lambda term: term.text in texts)).tolist()
    starts = np.array(
        [t for t in candidates if (after.words(t), after.terms[after.ids[t]].text) in rejected],
        np.intp,
    )
    tokens = ranges(starts, after.last[starts] - starts + 1)
    return after.assign(tokens, before.ids[tokens])


def _learn(draft: Draft) -> Learned:
    """The term that each merged one becomes: the commonest that goes by the target's name."""
    merges = dict(draft.recipe.merged_terms)
    if not merges:
        return {}
    counts = np.bincount(draft.ids[draft.ids >= 0], minlength=len(draft.terms))
    used = sorted(np.flatnonzero(counts).tolist(), key=lambda i: (counts[i], draft.terms[i]))
    named = {name: draft.terms[i] for i in used for name in _names(draft.terms[i])}
    targets = {source: _end_of_chain(source, merges) for source in merges}
    return {source: list(named.get(name, Term(name))) for source, name in targets.items()}


def _apply(draft: Draft, learned: Learned) -> Draft:
    """Merge and drop terms by name."""
    dropped = set(draft.recipe.dropped_terms)
    if not dropped and not learned:
        return draft

    def edit(term: Term) -> Term | None:
        merged = next((Term(*learned[name]) for name in _names(term) if name in learned), term)
        return merged if dropped.isdisjoint(_names(term) + _names(merged)) else None

    return draft.rewrite(draft.ids >= 0, edit)


def _names(term: Term) -> tuple[str, ...]:
    """A bare word names all its tags and senses, so an edit outlives the toggling of steps."""
    return (term.label, term.untagged.label, term.text)


def _end_of_chain(name: str, merges: dict[str, str]) -> str:
    """Follow merges of merges; a circle ends at its first member in the alphabet."""
    path: list[str] = []
    while name in merges and name not in path:
        path.append(name)
        name = merges[name]
    return min(path[path.index(name) :]) if name in path else name


EDITS = Step(_apply, _learn)
