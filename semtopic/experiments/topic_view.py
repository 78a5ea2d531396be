"""A fit as the user sees it: topics numbered and named, with their edits applied.

Edits never change a run. A topic keeps its number and colour when others are hidden or merged.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from semtopic.errors import SemtopicError
from semtopic.evaluation.agreement import main_topics
from semtopic.topics.alignment import match_topics, topic_similarity
from semtopic.topics.weighting import row_totals

if TYPE_CHECKING:
    from semtopic.experiments.fit import Fit

DEFAULT_RELEVANCE = 0.6  # the best weight in Sievert and Shirley's (2014) user study
NAME_TERMS = 3
SAME_TOPIC = 0.7  # two topics whose shares correlate so well over the documents are one


@dataclass(frozen=True)
class TopicEdits:
    """What users changed, by the model's topic indices (from 0).

    A merged topic goes by its lowest index.
    """

    names: dict[int, str] = field(default_factory=dict)
    hidden: tuple[int, ...] = ()
    merges: tuple[tuple[int, ...], ...] = ()

    def renamed(self, topic: int, name: str) -> Self:
        """With `topic` called `name`; a blank name brings back the automatic one."""
        names = self.names | {topic: " ".join(name.split())}
        return replace(self, names={topic: name for topic, name in names.items() if name})

    def with_hidden(self, topic: int, hidden: bool = True) -> Self:
        """With `topic` hidden, or shown again."""
        others = set(self.hidden) - {topic}
        return replace(self, hidden=tuple(sorted(others | {topic} if hidden else others)))

    def merged(self, *topics: int) -> Self:
        """With `topics`, and whatever they were merged with before, as one topic."""
        joined = set(topics).union(*(group for group in self.merges if set(group) & set(topics)))
        others = [group for group in self.merges if joined.isdisjoint(group)]
        return replace(self, merges=tuple(sorted([*others, tuple(sorted(joined))])))

    def unmerged(self, topic: int) -> Self:
        """With the parts of `topic` as topics of their own again."""
        return replace(self, merges=tuple(group for group in self.merges if topic not in group))


@dataclass(frozen=True, eq=False)
class TopicView:
    """The topics that are shown. A *position* counts these; `topics` gives their indices."""

    members: tuple[tuple[int, ...], ...]  # the model's topics behind each one shown
    doc_topic: np.ndarray  # (n_documents, n_shown); hidden topics' shares are not handed on
    topic_term: np.ndarray  # (n_shown, n_terms)
    shares: np.ndarray  # (n_shown,) of all `topic_sizes`
    vocabulary: tuple[str, ...]
    term_counts: np.ndarray  # (n_terms,) in the whole corpus
    topic_sizes: np.ndarray  # (k,) the term uses that each explains; for LSA, its squared weights
    signed: bool
    edits: TopicEdits

    def __len__(self) -> int:
        return len(self.members)

    @cached_property
    def topics(self) -> tuple[int, ...]:
        """Each shown topic's index in the model, which also picks its colour."""
        return tuple(group[0] for group in self.members)

    @property
    def numbers(self) -> tuple[int, ...]:
        """The numbers that users see, from 1."""
        return tuple(topic + 1 for topic in self.topics)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The user's name for each topic, or else its most telling terms."""
        return tuple(
            self.name_given(position) or self.automatic_name(position)
            for position in range(len(self))
        )

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Number and name, as in "3 · film, award, actor"."""
        return tuple(f"{n} · {name}" for n, name in zip(self.numbers, self.names, strict=True))

    @cached_property
    def positions(self) -> dict[int, int]:
        """Where each of the model's topics is shown; hidden ones are missing."""
        return {topic: position for position, group in enumerate(self.members) for topic in group}

    @cached_property
    def main_topic(self) -> np.ndarray:
        """The position of each document's strongest shown topic; -1 where it has no terms."""
        return main_topics(self.doc_topic)

    @cached_property
    def document_counts(self) -> np.ndarray:
        """How many documents have each topic as their main one, (n_shown,)."""
        return np.bincount(self.main_topic[self.main_topic >= 0], minlength=len(self))

    def name_given(self, position: int) -> str:
        """The name that a user gave the topic or one of its parts; empty if there is none."""
        return next(filter(None, map(self.edits.names.get, self.members[position])), "")

    def automatic_name(self, position: int) -> str:
        """The most relevant terms that share no word; for LSA, one pole against the other."""
        positive = self._distinct_terms(position, pole=1)
        negative = self._distinct_terms(position, pole=-1) if self.signed else []
        if negative:
            return f"{', '.join(positive[:2])} vs {', '.join(negative[:2])}"
        return ", ".join(positive[:NAME_TERMS])

    def top_terms(
        self, position: int, n: int = 10, *, relevance: float = 1.0, pole: int = 1
    ) -> np.ndarray:
        """Ids of up to `n` terms, best first. For LSA, `pole=-1` gives the negative end.

        For LDA, `relevance` is λ in λ log p(term|topic) + (1 − λ) log (p(term|topic) / p(term)).
        """
        weights = pole * self.topic_term[position]
        # Rounding noise in LSA's first dimension is no pole, and LDA's prior alone makes no term.
        candidates = np.flatnonzero(
            weights > (0.01 if self.signed else 1e-3) * np.abs(weights).max()
        )
        scores = weights[candidates]
        if not self.signed and relevance < 1:
            counts = np.maximum(self.term_counts[candidates], 1)
            scores = scores / counts ** (1 - relevance)
        if len(scores) > n:
            best = np.flatnonzero(scores >= np.partition(scores, -n)[-n])
            candidates, scores = candidates[best], scores[best]
        return candidates[np.argsort(-scores, kind="stable")[:n]]

    def top_words(self, position: int, n: int = 10, *, pole: int = 1) -> list[str]:
        """The topic's most relevant terms, as users read them."""
        terms = self.top_terms(position, n, relevance=DEFAULT_RELEVANCE, pole=pole)
        return [self.vocabulary[term] for term in terms]

    def _distinct_terms(self, position: int, *, pole: int) -> list[str]:
        chosen: list[str] = []
        seen: set[str] = set()
        for term in self.top_words(position, 3 * NAME_TERMS, pole=pole):
            words = set(term.partition(" (")[0].lower().split())
            if seen.isdisjoint(words):
                chosen.append(term)
                seen |= words
        return chosen


def view_topics(fit: "Fit", edits: TopicEdits | None = None) -> TopicView:
    """The fit after `edits`. Merged topics add their shares and pool their terms."""
    edits = edits or TopicEdits()
    model = fit.model
    if model.signed and edits.merges:
        raise SemtopicError("LSA's topics are directions and cannot be merged. Hide one instead.")
    groups = {topic: group for group in edits.merges for topic in group}
    members = sorted({groups.get(topic, (topic,)) for topic in range(model.k)})
    members = [group for group in members if group[0] not in edits.hidden]
    if not members:
        raise SemtopicError(f"All {model.k} topics would be hidden. Keep at least one.")

    if model.signed:
        sizes = np.square(model.doc_topic).sum(axis=0, dtype=float)
    else:
        sizes = np.einsum("d,dk->k", row_totals(fit.doc_term), model.doc_topic)
    firsts = [group[0] for group in members]
    doc_topic, topic_term = fit.doc_topic[:, firsts], model.topic_term[firsts]
    for position, group in enumerate(map(list, members)):
        if len(group) > 1:
            doc_topic[:, position] = fit.doc_topic[:, group].sum(axis=1)
            topic_term[position] = np.average(
                model.topic_term[group], axis=0, weights=sizes[group] + 1e-9
            )
    return TopicView(
        members=tuple(members),
        doc_topic=doc_topic,
        topic_term=topic_term,
        shares=np.array([sizes[list(group)].sum() for group in members]) / sizes.sum(),
        vocabulary=tuple(fit.vocabulary),
        term_counts=np.asarray(fit.doc_term.sum(axis=0)).ravel(),
        topic_sizes=sizes,
        signed=model.signed,
        edits=edits,
    )


def carried_names(earlier: TopicView, doc_topic: np.ndarray) -> dict[int, str]:
    """The names that users gave in `earlier`, for the topics of a refit that are the same ones."""
    similarity = topic_similarity(earlier.doc_topic, doc_topic)
    return {
        topic: earlier.name_given(position)
        for position, topic in match_topics(similarity)
        if earlier.name_given(position) and similarity[position, topic] >= SAME_TOPIC
    }
