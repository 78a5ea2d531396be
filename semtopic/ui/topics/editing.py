"""Renaming, merging and hiding topics, and dropping their terms."""

from dataclasses import replace

import numpy as np
import streamlit as st

from semtopic.experiments.topic_view import DEFAULT_RELEVANCE, TopicEdits, view_topics
from semtopic.ui import shell
from semtopic.ui.explored import Explored
from semtopic.ui.session import Session
from semtopic.ui.text import literal

LONGEST_NAME = 80


def edit_topic(session: Session, explored: Explored, position: int) -> None:
    """A row of small controls. A demo has none, since its visitors share every run."""
    if session.visitor.demo:
        return
    view, key = explored.view, f"{explored.key}_{position}"
    # A new key closes a popover after its edit.
    for label, icon, draw in (
        ("Rename", "edit", _rename),
        ("Merge", "merge", _merge),
        ("Drop terms", "backspace", _drop_terms),
    ):
        if draw is _merge and view.signed:
            continue
        with st.popover(label, icon=f":material/{icon}:", key=f"{icon}_{key}"):
            draw(session, explored, position)
    st.button(
        "Hide",
        key="hide_topic",
        icon=":material/visibility_off:",
        disabled=len(view) == 1,
        on_click=_save,
        args=(session, explored, view.edits.with_hidden(view.topics[position])),
    )


def hidden_topics(session: Session, explored: Explored) -> None:
    """A way to bring back each hidden topic, if there are any."""
    edits = explored.view.edits
    if not edits.hidden or session.visitor.demo:
        return
    everything = view_topics(explored.fit, replace(edits, hidden=()))
    with st.popover("Hidden topics", icon=":material/visibility_off:", type="tertiary"):
        for topic in edits.hidden:
            st.button(
                f"Show {literal(everything.labels[everything.positions[topic]])}",
                key=f"show_topic_{topic}",
                type="tertiary",
                on_click=_save,
                args=(session, explored, edits.with_hidden(topic, False)),
            )


def _rename(session: Session, explored: Explored, position: int) -> None:
    view, key = explored.view, f"topic_name_{explored.key}_{position}"

    def save() -> None:
        edits = view.edits
        # The parts of a merged topic keep their names, unless a blank asks for the automatic one.
        name = st.session_state[key]
        for topic in view.members[position][: 1 if name.strip() else None]:
            edits = edits.renamed(topic, name)
        _save(session, explored, edits)

    with st.form("rename_topic", border=False, width=320):
        st.text_input(
            "Name (blank for the automatic one)", view.name_given(position), LONGEST_NAME, key=key
        )
        st.form_submit_button("Save name", key="save_name", type="primary", on_click=save)


def _merge(session: Session, explored: Explored, position: int) -> None:
    view, key = explored.view, f"merge_with_{explored.key}_{position}"
    topic = view.topics[position]

    def save() -> None:
        _save(session, explored, view.edits.merged(topic, view.topics[st.session_state[key]]))

    others = [p for p in np.argsort(explored.distances[position]).tolist() if p != position]
    if others:
        with st.form("merge_topics", border=False, width=320):
            st.selectbox("With (most alike first)", others, 0, view.labels.__getitem__, key=key)
            st.form_submit_button("Merge topics", key="save_merge", type="primary", on_click=save)
    if len(view.members[position]) > 1:
        edits = view.edits.unmerged(topic)
        st.button("Undo this merge", "undo_merge", on_click=_save, args=(session, explored, edits))


def _drop_terms(session: Session, explored: Explored, position: int) -> None:
    view, key = explored.view, f"drop_terms_{explored.key}_{position}"

    def refit() -> None:
        if terms := st.session_state[key]:
            dropped = (*session.recipe.dropped_terms, *terms)
            session.update(recipe=replace(session.recipe, dropped_terms=dropped))

    leading = [
        view.vocabulary[term]
        for relevance in (1, DEFAULT_RELEVANCE)
        for pole in (1, -1)
        for term in view.top_terms(position, 20, relevance=relevance, pole=pole)
    ]
    with st.form("drop_terms", border=False, width=320):
        st.multiselect("Remove from the whole corpus", list(dict.fromkeys(leading)), key=key)
        st.caption("They join the recipe, where the Preprocess page can take them out again.")
        st.form_submit_button("Drop and refit", key="save_drop", type="primary", on_click=refit)


def _save(session: Session, explored: Explored, edits: TopicEdits) -> None:
    with shell.shown_errors():
        session.workspace.save_topic_edits(
            explored.run.id, edits, seen=explored.view.edits, author=session.author
        )
