"""Topics side by side, with matching ones on one row and changed terms marked."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

import streamlit as st

from semtopic.charts.compare import FLOW_READING, flow_diagram
from semtopic.charts.compare_words import changes_table, side_names
from semtopic.charts.theme import topic_colour
from semtopic.experiments.compare import Comparison
from semtopic.topics.changes import SHOWN_TERMS, Change, Topic, TopicChanges
from semtopic.ui.widgets import chart, table_downloads

_STYLE = Path(__file__).parent / "assets" / "aligned.css"
_READING = (
    "Topics on one row are used by the same documents. Highlighted terms are new to a topic's "
    "lead, and struck ones have left it."
)


def show_aligned(topics: TopicChanges, names: tuple[str, str], *, key: str) -> None:
    """Two models' topics."""
    _show_rows([names], [[change] for change in topics.changes], SHOWN_TERMS)
    st.caption(_READING)
    table_downloads(changes_table(topics), key=key)


def show_two_by_two(comparison: Comparison) -> None:
    """LDA's topics, each with the LSA topic that matches it, and then LSA's others."""
    assert comparison.across is not None
    lda, lsa = (contrast.topics.changes for contrast in comparison.contrasts)
    partners = {a: b for link in comparison.across.changes for a in link.before for b in link.after}
    waiting = list(lsa)
    rows: list[list[Change | None]] = []
    for change in lda:
        wanted = {partners.get(topic) for topic in change.after}
        match = next((other for other in waiting if wanted.intersection(other.after)), None)
        waiting = [other for other in waiting if other is not match]
        rows.append([change, match])
    rows += [[None, change] for change in waiting]
    _show_rows([side_names(contrast) for contrast in comparison.contrasts], rows, 6)
    st.caption(f"{_READING} In LSA, a minus marks a topic's opposite pole.")


def show_flow(topics: TopicChanges, *, key: str) -> None:
    chart(flow_diagram(topics), FLOW_READING, key=key)


def _show_rows(
    names: Sequence[tuple[str, str]], rows: Sequence[Sequence[Change | None]], terms: int
) -> None:
    head = "".join(
        f'<th class="{_side(n)}">{escape(a)}</th><th class="fate"></th><th>{escape(b)}</th>'
        for n, (a, b) in enumerate(names)
    )
    body = "".join(
        f"<tr>{''.join(_cells(change, _side(n), terms) for n, change in enumerate(row))}</tr>"
        for row in rows
    )
    st.html(_STYLE)
    st.html(f'<table class="aligned"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>')


def _side(position: int) -> str:
    return "second" if position else "first"


def _cells(change: Change | None, side: str, terms: int) -> str:
    if change is None:
        return f'<td class="{side}" colspan="3"></td>'
    matched = change.before and change.after
    lost, gained = (change.lost, change.gained) if matched else ((), ())
    before = "".join(_topic(topic, terms, lost, "del") for topic in change.before)
    after = "".join(_topic(topic, terms, gained, "ins") for topic in change.after)
    status = f'<span class="status {change.status}">{change.status}</span>'
    return f'<td class="{side}">{before}</td><td>{status}</td><td>{after}</td>'


def _topic(topic: Topic, terms: int, marked: Sequence[str], tag: str) -> str:
    listed = ", ".join(
        f"<{tag}>{escape(shown)}</{tag}>" if term in marked else escape(shown)
        for term, shown in zip(topic.terms, topic.shown_terms(terms), strict=False)
    )
    title = topic.label if topic.named else str(topic.index + 1)
    colour = topic_colour(topic.index)
    return f'<div class="topic" style="border-color:{colour}"><b>{escape(title)}</b> {listed}</div>'
