"""Find documents: by topic, label, date and words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from semtopic.corpus.corpus import Corpus
from semtopic.experiments.topic_view import TopicView


@dataclass(frozen=True)
class Filters:
    """What a document must have. An empty field asks nothing."""

    topics: tuple[int, ...] = ()  # positions, one of which is its main topic
    labels: tuple[str, ...] = ()
    first_day: date | None = None
    last_day: date | None = None


def passing(corpus: Corpus, view: TopicView, filters: Filters) -> np.ndarray:
    """Whether each document passes. A range of days includes both ends, and no undated document."""
    passes = np.ones(len(corpus), dtype=bool)
    if filters.topics:
        passes &= np.isin(view.main_topic, filters.topics)
    if filters.labels:
        wanted = set(filters.labels)
        label_sets = corpus.label_sets or [(label,) for label in corpus.labels]
        passes &= [not wanted.isdisjoint(labels) for labels in label_sets]
    days = corpus.dates.astype("datetime64[D]")
    if filters.first_day:
        passes &= days >= np.datetime64(filters.first_day)
    if filters.last_day:
        passes &= days <= np.datetime64(filters.last_day)
    return passes


def typical_documents(
    corpus: Corpus, view: TopicView, position: int, n: int, *, pole: int = 1
) -> np.ndarray:
    """Up to `n` documents with most of the topic, strongest first, and no two of them copies."""
    return strongest_distinct(corpus, pole * view.doc_topic[:, position], n)


def strongest_distinct(corpus: Corpus, strength: np.ndarray, n: int) -> np.ndarray:
    """Up to `n` documents of the greatest positive strength, one from each group of copies."""
    ranked = np.flatnonzero(strength > 0)
    # Sorting every document for every topic is slow, and a shortlist nearly always suffices.
    if len(ranked) > 10 * n:
        shortlist = np.flatnonzero(strength >= np.partition(strength, -10 * n)[-10 * n])
        if len(np.unique(corpus.groups[shortlist])) >= n:
            ranked = shortlist
    ranked = ranked[np.argsort(-strength[ranked], kind="stable")]
    _, firsts = np.unique(corpus.groups[ranked], return_index=True)
    return ranked[np.sort(firsts)[:n]]


def word_scores(lowered_texts: Sequence[str], query: str) -> np.ndarray:
    """How well each lower-case text matches; zero unless it holds every part of the query.

    A part is a whole word, a "quoted phrase", or the start of a word followed by *.
    """
    scores = np.ones(len(lowered_texts))
    for word, pattern in _query_parts(query.lower()):
        for document in np.flatnonzero(scores).tolist():
            text = lowered_texts[document]
            found = word in text and pattern.search(text)
            # Mentions per length, damped so that neither a stub nor a tome wins by size.
            scores[document] *= text.count(word) / (len(text) + 1000) ** 0.5 if found else 0
    return scores


def query_spans(text: str, query: str) -> list[tuple[int, int]]:
    """Where the parts of the query stand in the text, in order."""
    patterns = [pattern.pattern for _, pattern in _query_parts(query.lower())]
    matches = re.finditer("|".join(patterns), text, re.IGNORECASE) if patterns else ()
    return [match.span() for match in matches]


def _query_parts(query: str) -> list[tuple[str, re.Pattern[str]]]:
    """Each part's first word, and a pattern for all of it."""
    parts = []
    for phrase, single in re.findall(r'["“]([^"”]*)["”]|([^\s"“”]+)', query):
        part = (phrase or single).strip()
        if words := part.rstrip("*").split():
            first, *rest = map(re.escape, words)
            ending = r"\w*" if part.endswith("*") else r"(?!\w)"
            # A pattern that opens with plain letters is searched many times faster.
            opening = rf"{first}(?<!\w{first})"
            parts.append((words[0], re.compile(r"\s+".join([opening, *rest]) + ending)))
    return parts
