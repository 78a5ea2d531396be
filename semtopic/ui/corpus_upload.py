"""Widgets that take texts from the user: files, a folder, or pasted text."""

import re
from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from semtopic.corpus.build import build_corpus
from semtopic.corpus.corpus import Corpus
from semtopic.corpus.limits import limit
from semtopic.corpus.load import corpus_name, read_uploads
from semtopic.corpus.options import Options
from semtopic.corpus.readers.delimited import looks_delimited
from semtopic.corpus.sources import Source
from semtopic.ui.text import literal

FORMATS = "CSV, Excel, JSON, Parquet, text, Word, PDF, HTML, RIS or Web of Science, also zipped"
_PASTED_UNITS = {"file": "One document", "paragraph": "One a paragraph", "line": "One a line"}


def uploaded(key: str, *, folder: bool = False) -> list[Source]:
    """An upload box, and what it holds."""
    files: Sequence[UploadedFile] = st.file_uploader(
        "A folder of documents" if folder else "Files",
        accept_multiple_files="directory" if folder else True,
        max_upload_size=min(limit("MAX_MB"), st.get_option("server.maxUploadSize")),
        label_visibility="collapsed",
        key=key,
    )
    return [Source(file.name, file.getvalue()) for file in files]


def pasted(text: str, unit: str | None = None) -> tuple[list[Source], Options]:
    """Pasted text as a file. Cells from a spreadsheet stay a table, unless a unit is given."""
    if unit is None and not looks_delimited(text, alone=True):
        unit = "paragraph" if re.search(r"\S\s*\n\s*\n\s*\S", text) else "line"
    return [Source("Pasted text", text.encode(errors="replace"))], Options(unit=unit)


def new_documents(key: str) -> Corpus | None:
    """Documents that are pasted or uploaded for a moment's use. They are not stored."""
    left, right = st.columns(2)
    text = left.text_area("Paste text", key=f"{key}_text", height=120)
    unit = left.radio(
        "It is",
        list(_PASTED_UNITS),
        format_func=_PASTED_UNITS.__getitem__,
        key=f"{key}_unit",
        horizontal=True,
        label_visibility="collapsed",
    )
    with right:
        st.caption(f"Or upload files: {FORMATS}.")
        uploads, options = uploaded(f"{key}_files"), Options()
    if not uploads:
        if not text.strip():
            return None
        uploads, options = pasted(text, unit)
    name = corpus_name([upload.name for upload in uploads])
    corpus = build_corpus(read_uploads(uploads, options), options, name=name)
    for entry in corpus.skipped[:10]:
        st.caption(literal(f"Skipped {entry.source}. {entry.reason}"))
    if len(corpus.skipped) > 10:
        st.caption(f"And {len(corpus.skipped) - 10:,} more were skipped.")
    return corpus
