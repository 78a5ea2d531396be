"""Which document the visitor is reading, and the way to it from other pages."""

import streamlit as st

from semtopic.ui.explored import Explored
from semtopic.ui.journey import STOPS


def read(explored: Explored, document: int) -> None:
    st.session_state["reading"] = (explored.run.corpus_id, document)


def stop_reading() -> None:
    st.session_state.pop("reading", None)


def being_read(explored: Explored) -> int | None:
    """The chosen document, unless it belongs to another corpus."""
    corpus_id, document = st.session_state.get("reading", (None, None))
    return int(document) if corpus_id == explored.run.corpus_id else None


def topics_key(explored: Explored) -> str:
    """The key of the filter by topic, whose value is a list of positions."""
    return f"filter_topics_{explored.key}"


def go_to_documents(explored: Explored, *, topic: int, document: int | None = None) -> None:
    """Open the Documents page on a topic's documents, or on one of them."""
    st.session_state[topics_key(explored)] = [explored.view.positions[topic]]
    stop_reading()
    if document is not None:
        read(explored, document)
    st.switch_page(STOPS["documents"].script)
