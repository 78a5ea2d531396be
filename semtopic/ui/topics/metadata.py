"""Topics by the user's own categories, and over time."""

from functools import partial

import streamlit as st

from semtopic.charts.metadata import share_grid, share_intervals, share_lines
from semtopic.experiments import metadata
from semtopic.export import readings
from semtopic.export.frames import shares_frame
from semtopic.ui.explored import Explored
from semtopic.ui.text import literal
from semtopic.ui.widgets import chart, table_downloads

MOST_TOPICS = 8
GRID_TOPICS = 30


def show_groups(explored: Explored) -> None:
    view = explored.view
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = st.selectbox("Group by", list(explored.categories), key="group_by", width=280)
        intervals = st.toggle("With intervals", key="group_intervals")
    shares = metadata.shares_by_category(view, explored.corpus, explored.categories[column])
    if not intervals:
        positions = readings.most_changing(shares, GRID_TOPICS)
        reading = literal(readings.groups(view, shares))
        if len(positions) < len(view):
            reading += f" These {GRID_TOPICS} topics differ most; the downloads hold them all."
        chart(share_grid(view, shares, positions), reading, key="topics_by_group")
    elif positions := _choose_topics(explored, readings.most_changing(shares, 3), "groups"):
        chart(
            share_intervals(view, shares, positions),
            "Dots are means and lines are 95% intervals: where two lines of one colour do not "
            "overlap, the difference is unlikely to be chance.",
            key="topic_intervals",
        )
    table_downloads(partial(shares_frame, view, shares), key="topics_by_group")


def show_time(explored: Explored) -> None:
    corpus, view = explored.corpus, explored.view
    periods = metadata.usable_periods(corpus)
    topics, calendar = st.columns([4, 1])
    period = calendar.selectbox(
        "By", periods, periods.index(metadata.usual_period(corpus)), key=f"period_{explored.key}"
    )
    timeline = metadata.shares_over_time(view, corpus, period)
    with topics:
        positions = _choose_topics(explored, readings.most_changing(timeline.shares, 4), "time")
    if positions:
        reading = readings.timeline(corpus, timeline)
        chart(share_lines(view, timeline, positions), reading, key="topics_over_time")
    table_downloads(partial(shares_frame, view, timeline.shares), key="topics_over_time")


def _choose_topics(explored: Explored, default: list[int], purpose: str) -> list[int]:
    return st.multiselect(
        "Topics (at first, those that differ most)",
        range(len(explored.view)),
        default,
        explored.view.labels.__getitem__,
        key=f"{purpose}_topics_{explored.key}",
        max_selections=MOST_TOPICS,
    )
