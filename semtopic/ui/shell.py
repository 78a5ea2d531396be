"""The frame around every page: navigation, sign-in, sidebar and errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from semtopic.errors import SemtopicError
from semtopic.ui.access import require_access, show_visitor
from semtopic.ui.journey import STOPS
from semtopic.ui.session import Session
from semtopic.ui.text import literal
from semtopic.ui.widgets import IMAGE_FORMAT_KEY

_ASSETS = Path(__file__).parent / "assets"
_session: ContextVar[Session | None] = ContextVar("session", default=None)


def run() -> None:
    """Draw the page that the address names."""
    st.set_page_config(page_icon=_ASSETS / "icon.svg", layout="wide")
    sections: dict[str, list[st.Page]] = {}
    for stop in STOPS.values():
        icon = f":material/{stop.icon}:"
        page = st.Page(stop.script, title=stop.title, icon=icon, default=stop.name == "corpus")
        sections.setdefault(stop.section, []).append(page)
    # Until navigation is declared, Streamlit serves the files in pages/ without app.py.
    page = st.navigation(sections, expanded=True)
    with shown_errors():
        visitor = require_access()
        st.logo(_ASSETS / "logo.svg", icon_image=_ASSETS / "icon.svg", size="large")
        st.html(_ASSETS / "shell.css")
        if "session" not in st.session_state:
            st.session_state["session"] = Session(visitor)
        session: Session = st.session_state["session"]
        session.visitor = visitor
        # A place of its own, so that a message does not move the page's widgets and reset them.
        with st.container(), shown_errors():
            session.arrive(STOPS[page.url_path or "corpus"])
        summary = st.sidebar.empty()
        _show_preferences()
        with st.sidebar:
            show_visitor(visitor)
        drawn = session.choices
        summary.caption(_summary(session))
        token = _session.set(session)
        try:
            page.run()
        finally:
            _session.reset(token)
        if session.choices != drawn:
            summary.caption(_summary(session))


def enter() -> Session:
    """Every page's first call. A page that Streamlit ran by itself is run again in the shell."""
    session = _session.get()
    if session is None:
        run()
        st.stop()
    return session


@contextmanager
def shown_errors() -> Iterator[None]:
    """Show a `SemtopicError` as a plain message. Fragments and callbacks need their own."""
    try:
        yield
    except SemtopicError as error:
        st.error(literal(error), icon=":material/error:")


def _summary(session: Session) -> str:
    if session.corpus_id is None:
        return "No corpus yet"
    entry = next(entry for entry in session.workspace.corpora() if entry.id == session.corpus_id)
    model = session.model
    return (
        f"**{literal(entry.name)}**  \n{entry.documents:,} documents  \n"
        f"Recipe: {session.recipe.name.replace(',', ', ')}  \n"
        f"{model.model.upper()}, {f'k = {model.k}' if model.k else 'automatic k'}"
    )


def _show_preferences() -> None:
    with st.sidebar.popover("Saving charts", icon=":material/photo_camera:", type="tertiary"):
        st.radio(
            "The camera on each chart's toolbar saves it as",
            ["PNG", "SVG"],
            key=IMAGE_FORMAT_KEY,
            horizontal=True,
        )
