"""Files and folders as a corpus."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from semtopic.corpus.build import build_corpus
from semtopic.corpus.corpus import Corpus
from semtopic.corpus.options import Options
from semtopic.corpus.table import Table, numbered


def load_corpus(paths: Sequence[Path], *, text: Sequence[str] = (), **options: Any) -> Corpus:
    """Read files and folders. The keywords are the fields of `Options`."""
    frame = pd.concat(
        pd.read_json(path, lines=True, dtype=False, convert_dates=False)
        if ".jsonl" in Path(path).suffixes
        else pd.read_csv(path, dtype=str, keep_default_na=False)
        for path in paths
    )
    columns = {name: values.fillna("").astype(str).tolist() for name, values in frame.items()}
    table = Table(columns, numbered(len(frame)))
    return build_corpus(
        table, Options(text=tuple(text), **options), name=Path(paths[0]).name.partition(".")[0]
    )
