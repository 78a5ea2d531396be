"""What a kind of run contributes to the report.

`sections/<kind>.py` has `section(run, corpus) -> Section`. Every string here is plain text,
which the report escapes.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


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

    frame: pd.DataFrame
    caption: str = ""


# A string is a paragraph, unless it is `Markup` from `export.markup`.
Block = str | Heading | Chart | Table


@dataclass(frozen=True, eq=False)
class Section:
    """A titled part of the report."""

    title: str
    blocks: tuple[Block, ...]
    methods: str = ""  # sentences for the methods paragraph, in the past tense
