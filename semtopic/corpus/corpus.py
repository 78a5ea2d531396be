"""A corpus: the user's documents, their columns, and the passages that are modelled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semtopic.runtime.records import content_key


@dataclass(frozen=True)
class Roles:
    """Which of the user's columns play which part."""

    text: tuple[str, ...] = ()
    label: str | None = None
    date: str | None = None
    id: str | None = None
    title: str | None = None
    link: str | None = None


@dataclass(frozen=True)
class Skipped:
    """A file or row that did not become a document."""

    source: str
    reason: str


@dataclass(frozen=True)
class Clutter:
    """Characters of a document that are set aside, such as a mail header."""

    document: int
    start: int
    end: int
    kind: str


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents in source order. Every per-document field has one entry a document.

    Models see passages: most documents are one passage, a very long one is several.
    """

    name: str
    ids: tuple[str, ...]
    texts: tuple[str, ...]
    labels: tuple[str | None, ...]  # None where a document has no label
    dates: np.ndarray  # datetime64[s], NaT where a document has no date
    columns: pd.DataFrame  # the user's columns as text, less those that are only the text
    roles: Roles
    passages: np.ndarray  # (n_passages, 3) document, start, end; in order, one or more a document
    groups: np.ndarray  # (n_documents,) equal for duplicates and near-duplicates
    clutter: tuple[Clutter, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def key(self) -> str:
        """Names the content, whatever the file was called."""
        columns = {name: list(values) for name, values in self.columns.items()}
        return content_key(
            self.ids, self.texts, self.labels, self.dates, columns, self.roles, self.passages,
            self.groups, self.clutter,
        )  # fmt: skip

    @property
    def passage_document(self) -> np.ndarray:
        """The document of each passage, (n_passages,)."""
        return self.passages[:, 0]

    @cached_property
    def passage_texts(self) -> tuple[str, ...]:
        """What is modelled. Clutter is blanked, not cut, so offsets still fit the document."""
        texts = list(self.texts)
        for span in self.clutter:
            text = texts[span.document]
            blank = " " * (span.end - span.start)
            texts[span.document] = text[: span.start] + blank + text[span.end :]
        return tuple(texts[document][start:end] for document, start, end in self.passages.tolist())

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The distinct labels, sorted; empty for an unlabelled corpus."""
        return tuple(sorted({label for label in self.labels if label is not None}))

    def roll_up(self, passage_topic: np.ndarray, passage_lengths: np.ndarray) -> np.ndarray:
        """Each document's mean of its passages' rows, weighted by their term counts.

        (n_passages, k) -> (n_documents, k). A document with no terms gets a row of zeros.
        """
        starts = np.flatnonzero(np.diff(self.passage_document, prepend=-1))
        weights = np.asarray(passage_lengths, dtype=passage_topic.dtype).reshape(-1, 1)
        if len(starts) == len(weights):
            return passage_topic * (weights > 0)
        totals = np.add.reduceat(weights, starts)
        return np.add.reduceat(passage_topic * weights, starts) / np.maximum(totals, 1)
