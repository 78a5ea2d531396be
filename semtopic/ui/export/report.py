"""The report and its methods paragraph, over the runs that the visitor picks."""

from functools import partial
from typing import Any

import msgspec
import streamlit as st

from semtopic.corpus.corpus import Corpus
from semtopic.experiments.experiment import experiment_named
from semtopic.export.report import REPORTED_KINDS, methods_paragraph, report_bytes, run_section
from semtopic.export.sections.fit import fit_methods
from semtopic.runtime.wording import listed
from semtopic.ui.explored import Explored
from semtopic.ui.session import Session
from semtopic.workspace.catalogue import RunEntry, as_json
from semtopic.workspace.run import Run
from semtopic.workspace.store import Workspace
from semtopic.workspace.topic_names import edits_for


def show_report(session: Session, explored: Explored) -> None:
    summary = st.container()
    with st.container(horizontal=True):
        download = st.container(width="content")
        runs = _reported_runs(session, explored)
    titles = ["the corpus", "the recipe", *(f"“{experiment_named(r.kind).title}”" for r in runs)]
    summary.markdown(
        f"One file that opens offline, with {listed([*titles, 'the methods'])}. It quotes your "
        "documents, and gains a section for each further step that you run."
    )
    download.download_button(
        "Download the report",
        partial(_report, session.workspace, explored, runs),
        file_name="report.html",
        mime="text/html",
        key="download_report",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )
    st.subheader("Methods, for a paper", anchor=False)
    sentences = [
        fit_methods(run, explored.view.edits, explored.refits)
        if run.kind == "fit"
        else _run_methods(run.id, run, explored.corpus)
        for run in runs
    ]
    paragraph = methods_paragraph(explored.corpus, list(zip(runs, sentences, strict=True)))
    st.code(paragraph, language=None, wrap_lines=True)


def _reported_runs(session: Session, explored: Explored) -> list[Run[Any, Any]]:
    """The open fit, and one run of every other kind. The visitor may swap or leave out each."""
    recipe = msgspec.json.decode(as_json(explored.run.settings.recipe))
    entries = session.workspace.runs(corpus_id=explored.run.corpus_id)
    # The newest with this recipe first, so that the sections speak of the same terms.
    entries.sort(key=lambda entry: entry.settings.get("recipe") != recipe)
    runs: list[Run[Any, Any]] = []
    with st.popover("Choose its runs", icon=":material/checklist:"):
        st.caption("The topics are the ones you have open. Clear a box to leave a section out.")
        for kind in REPORTED_KINDS:
            labels = {entry.id: run_label(entry) for entry in entries if entry.kind == kind}
            if kind == "fit":
                runs.append(explored.run)
            elif labels and (run_id := _choose(kind, labels)):
                runs.append(session.workspace.load(run_id))
    return runs


def _choose(kind: str, labels: dict[str, str]) -> str | None:
    key = f"report_{kind}_{next(iter(labels))}"
    st.session_state.setdefault(key, next(iter(labels)))
    title = experiment_named(kind).title
    return st.selectbox(title, labels, None, labels.__getitem__, key=key, placeholder="Left out")


def run_label(entry: RunEntry) -> str:
    """What tells a run from others of its kind."""
    steps = ", ".join(entry.settings.get("recipe", {}).get("steps", ())) or "raw"
    return f"{entry.name or steps} · {entry.created:%d %b %H:%M} · {entry.id[:6]}"


def _report(workspace: Workspace, explored: Explored, runs: list[Run[Any, Any]]) -> bytes:
    options = {
        "edits": explored.view.edits,
        "refits": explored.refits,
        "edits_of": partial(edits_for, workspace, explored.run.corpus_id),
    }
    sections = [run_section(run, explored.corpus, **options) for run in runs]
    return report_bytes(explored.corpus, list(zip(runs, sections, strict=True)))


@st.cache_data(max_entries=32, show_spinner=False)
def _run_methods(run_id: str, _run: Run[Any, Any], _corpus: Corpus) -> str:
    return run_section(_run, _corpus).methods
