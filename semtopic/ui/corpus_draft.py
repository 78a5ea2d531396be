"""What a tab keeps while its corpus is being set up, so that any choice can be changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any

import streamlit as st

from semtopic.corpus.build import build_corpus, table_of
from semtopic.corpus.check import Check, check_corpus
from semtopic.corpus.corpus import Corpus
from semtopic.corpus.effort import long_work
from semtopic.corpus.load import corpus_name, read_uploads
from semtopic.corpus.options import Options
from semtopic.corpus.roles import candidates, choose_roles
from semtopic.corpus.samples import load_sample
from semtopic.corpus.sources import Source
from semtopic.corpus.table import Table
from semtopic.runtime import progress
from semtopic.ui.corpus_reading import finished_reading, start_reading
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

    @cached_property
    def check(self) -> Check:
        """The corpus check."""
        assert self.corpus is not None
        return check_corpus(self.corpus)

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
        draft = st.session_state[_DRAFT] = _draft_of(session.require_corpus())
    return draft


def request(options: Options) -> None:
    """A widget's callback: ask for the corpus to be made again with these options."""
    st.session_state[_REQUEST] = options


def request_change(draft: Draft, **changes: Any) -> None:
    """Like `request`, for some of the options."""
    request(replace(draft.options, **changes))


def apply_request(session: Session) -> None:
    """Begin what was asked for, and open what has been read. A failure leaves the corpus open."""
    draft = current_draft(session)
    if draft and (options := st.session_state.pop(_REQUEST, None)):
        start_reading(session, partial(_changed, session, draft, options))
    if (draft := finished_reading(session)) is not None:
        if draft.corpus is not None:
            session.open_corpus(draft.corpus)
        draft.beside = session.corpus_id
        st.session_state[_DRAFT] = draft


def open_uploads(session: Session, uploads: Sequence[Source], options: Options) -> None:
    """Begin to read the files. Their corpus opens, unless it is so large that we ask first."""

    def read() -> Draft:
        name = corpus_name([upload.name for upload in uploads])
        draft = Draft(name, read_uploads(uploads, options), options, uploads)
        return draft if draft.long_work() else _built(session, draft)

    start_reading(session, read)


def open_sample(session: Session, name: str) -> None:
    """Begin to read one of the samples."""
    start_reading(session, lambda: _stored(session, _draft_of(_sample(name))))


_sample = cache(load_sample)


def _draft_of(corpus: Corpus) -> Draft:
    options = corpus.options
    return Draft(corpus.name, table_of(corpus), options, (), options, corpus, corpus.key)


def _changed(session: Session, draft: Draft, options: Options) -> Draft:
    table = draft.table
    reading = {name: getattr(options, name) for name in _READING_OPTIONS}
    if any(value != getattr(draft.options, name) for name, value in reading.items()):
        # Read another way, the files may have other columns.
        options = Options(**reading, sample=options.sample)
        table = read_uploads(draft.uploads, options)
    return _built(session, replace(draft, table=table, options=options))


def _built(session: Session, draft: Draft) -> Draft:
    corpus = build_corpus(draft.table, draft.options, name=draft.name)
    return _stored(session, replace(draft, corpus=corpus))


def _stored(session: Session, draft: Draft) -> Draft:
    """Does here, beside the script, all that the page would otherwise wait for."""
    assert draft.corpus is not None
    progress.report("Checking the corpus", 7, 8)
    _ = draft.check, draft.candidates
    progress.report("Storing the corpus", 15, 16)
    session.workspace.add_corpus(draft.corpus, author=session.author)
    return draft
