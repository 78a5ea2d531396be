"""How the topics relate: the map and the hierarchy."""

import streamlit as st

from semtopic.charts.topics import dendrogram, topic_bubbles
from semtopic.export import readings
from semtopic.ui.explored import Explored
from semtopic.ui.topics.choice import choose_topic, chosen_position
from semtopic.ui.topics.overview import show_card
from semtopic.ui.widgets import chart


def show_map(explored: Explored) -> None:
    def choose() -> None:
        for point in st.session_state["topic_map"].selection.points[:1]:
            choose_topic(explored.view.topics[point["point_index"]])

    bubbles, card = st.columns([2, 1], gap="medium")
    with bubbles:
        chart(
            topic_bubbles(explored.view, explored.places),
            readings.TOPIC_MAP,
            key="topic_map",
            on_select=choose,
            selection_mode="points",
        )
    with card:
        st.caption("Click a circle to see its topic, and the card to open it.")
        show_card(explored, chosen_position(explored.view), slot="map")


def show_hierarchy(explored: Explored) -> None:
    view = explored.view
    if len(view) < 2:
        st.info("A hierarchy needs two topics or more. Raise k, or show a hidden topic.")
        return
    reading = readings.hierarchy(view, explored.tree)
    chart(dendrogram(view, explored.tree), reading, key="topic_hierarchy")
