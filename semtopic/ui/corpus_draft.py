"""What a tab keeps while its corpus is being set up, so that any choice can be changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import streamlit as st

from semtopic.corpus.build import build_corpus, table_of
from semtopic.corpus.corpus import Corpus
from semtopic.corpus.effort import long_work
from semtopic.corpus.load import corpus_name, read_uploads
from semtopic.corpus.options import Options
from semtopic.corpus.roles import candidates, choose_roles
from semtopic.corpus.sources import Source
from semtopic.corpus.table import Table
from semtopic.errors import SemtopicError
from semtopic.ui.session import Session

_DRAFT = "corpus_draft"
_REQUEST = "corpus_request"
_READING_OPTIONS = ("encoding", "sheet", "header", "unit")


@dataclass
class Draft:
    """The rows as read, and the corpus that the options make of them."""

    name: str
    table: Table
    options: Options
    uploads: Sequence[Source] = ()  # none for a sample, or for a corpus that a link opened
    fixed: Options = field(default_factory=Options)  # choices that cannot be undone without them
    corpus: Corpus | None = None  # None while the user has yet to say whether to sample
    beside: str | None = None  # the id of the corpus that was open with this draft

    @cached_property
    def candidates(self) -> dict[str, list[str]]:
        """The columns to offer for each role."""
        return candidates(self.table)

    def long_work(self) -> tuple[str, int] | None:
        """The expected time and a sample's size, if all the rows would take long."""
        columns = [self.table.columns[name] for name in choose_roles(self.table, self.options).text]
        return long_work((text for cells in columns for text in cells), len(self.table))


def current_draft(session: Session) -> Draft | None:
    """The draft of the open corpus, after any change that a widget asked for."""
    draft: Draft | None = st.session_state.get(_DRAFT)
    if draft is None or draft.beside != session.corpus_id:
        st.session_state.pop(_DRAFT, None)
        st.session_state.pop(_REQUEST, None)
        if session.corpus_id is None:
            return None
        corpus = session.require_corpus()
        options = corpus.options
        draft = Draft(corpus.name, table_of(corpus), options, (), options, corpus, corpus.key)
        st.session_state[_DRAFT] = draft
    return draft


def request(options: Options) -> None:
    """A widget's callback: ask for the corpus to be made again with these options."""
    st.session_state[_REQUEST] = options


def request_change(draft: Draft, **changes: Any) -> None:
    """Like `request`, for some of the options."""
    request(replace(draft.options, **changes))


def apply_request(session: Session) -> None:
    """Make the corpus that was asked for. If that fails, the one before stays open."""
    draft = current_draft(session)
    if draft is None or (options := st.session_state.pop(_REQUEST, None)) is None:
        return
    table = draft.table
    with _working():
        if any(getattr(options, o) != getattr(draft.options, o) for o in _READING_OPTIONS):
            # Read another way, the files may have other columns.
            options = Options(
                **{o: getattr(options, o) for o in _READING_OPTIONS}, sample=options.sample
            )
            table = read_uploads(draft.uploads, options)
        _open(session, replace(draft, table=table, options=options))


def open_uploads(session: Session, uploads: Sequence[Source], options: Options) -> None:
    """Read the files, and open their corpus unless it is so large that we should ask first."""
    with _working():
        table = read_uploads(uploads, options)
        draft = Draft(corpus_name([upload.name for upload in uploads]), table, options, uploads)
        if draft.long_work():
            st.session_state[_DRAFT] = replace(draft, beside=session.corpus_id)
        else:
            _open(session, draft)


def _open(session: Session, draft: Draft) -> None:
    corpus = build_corpus(draft.table, draft.options, name=draft.name)
    session.open_corpus(corpus)
    st.session_state[_DRAFT] = replace(draft, corpus=corpus, beside=corpus.key)


@contextmanager
def _working() -> Iterator[None]:
    try:
        with st.spinner("Reading your texts", show_time=True):
            yield
    except MemoryError:
        raise SemtopicError("The server ran out of memory. Use a part of the files.") from None
