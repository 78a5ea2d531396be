"""What a kind of run contributes to the report.

`sections/<kind>.py` has `section(run, corpus) -> Section`; one that names topics also takes
`edits_of`. Every string here is plain text, which the report escapes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from semtopic.experiments.fit import FitSettings
from semtopic.experiments.topic_view import TopicEdits
from semtopic.export.tables import Columns

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# What users changed in the fit of the report's corpus that has these settings.
EditsOf = Callable[[FitSettings], TopicEdits]


def no_edits(settings: FitSettings) -> TopicEdits:
    return TopicEdits()


@dataclass(frozen=True)
class Heading:
    """A subheading inside a section."""

    text: str


@dataclass(frozen=True, eq=False)
class Chart:
    """A figure with the sentence that says how to read it."""

    figure: "Figure"
    reading: str


@dataclass(frozen=True, eq=False)
class Table:
    """A table, shown without its index and with floats to three decimals."""

    frame: Columns
    caption: str = ""


# A string is a paragraph, unless it is `Markup` from `export.markup`.
Block = str | Heading | Chart | Table


@dataclass(frozen=True, eq=False)
class Section:
    """A titled part of the report."""

    title: str
    blocks: tuple[Block, ...]
    methods: str = ""  # sentences for the methods paragraph, in the past tense
