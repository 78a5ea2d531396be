"""Which topic the visitor is looking at."""

import streamlit as st

from semtopic.experiments.topic_view import TopicView

TAB_KEY = "topics_tab"
ONE_TOPIC = "One topic"


def chosen_position(view: TopicView) -> int:
    """Where the chosen topic is shown; the first, if it is hidden or the fit has no such topic."""
    return view.positions.get(st.session_state.get("chosen_topic", 0), 0)


def choose_topic(topic: int) -> None:
    st.session_state["chosen_topic"] = topic


def open_topic(topic: int) -> None:
    """A callback that goes to the topic's own tab."""
    choose_topic(topic)
    st.session_state[TAB_KEY] = ONE_TOPIC
