"""The Runs page's corpora, and its import of a run from another workspace."""

from collections import Counter

import streamlit as st

from semtopic.ui.journey import STOPS
from semtopic.ui.session import Session
from semtopic.ui.text import literal
from semtopic.workspace.bundle import import_run
from semtopic.workspace.jobs.service import delete_corpus

_PAGE_SIZE = 20


def show_corpora(session: Session) -> None:
    """Each corpus, to open or delete."""
    workspace = session.workspace
    query = st.text_input("Search", key="corpora_search", placeholder="Name or author").casefold()
    entries = [
        entry for entry in workspace.corpora() if query in f"{entry.name} {entry.author}".casefold()
    ]
    run_counts = Counter(entry.corpus_id for entry in workspace.runs())
    for entry in entries[:_PAGE_SIZE]:
        row = st.container(border=True, horizontal=True, vertical_alignment="center")
        row.markdown(
            f"**{literal(entry.name)}**  \n{entry.documents:,} documents, "
            f"{run_counts[entry.id]} runs · {literal(entry.author)} "
            f"{entry.created:%d %b %Y, %H:%M} UTC",
            width="stretch",
        )
        if row.button("Open", key=f"open_{entry.id}"):
            session.open_corpus(workspace.corpus(entry.id))
            st.switch_page(STOPS["topics"].script)
        with row.popover("Delete", disabled=session.visitor.demo):
            st.write("Its text, runs, topic names and jobs go too. This cannot be undone.")
            if st.button("Delete for everyone", key=f"delete_{entry.id}"):
                _delete_corpus(session, entry.id)
    st.caption(f"Showing {min(len(entries), _PAGE_SIZE)} of {len(entries)}, newest first.")


def show_import(session: Session) -> None:
    """Take a file that the Export button of any workspace wrote."""
    if session.visitor.demo:
        st.info("The demo holds the samples only.")
        return
    with st.form("import_run", clear_on_submit=True, border=False):
        file = st.file_uploader("A run that another workspace exported", type="semtopic")
        if st.form_submit_button("Import") and file:
            run = import_run(session.workspace, file.getvalue(), author=session.author)
            st.success(f"Imported run {run.id}, with its corpus. It is in the list of runs.")


def _delete_corpus(session: Session, corpus_id: str) -> None:
    delete_corpus(session.workspace, corpus_id)
    # Pages memoise what they derive from a run, and that holds text too.
    st.cache_data.clear()
    st.cache_resource.clear()
    st.rerun()
