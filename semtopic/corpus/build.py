"""A table and the user's choices as a corpus."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from semtopic.corpus.corpus import Corpus, Roles
from semtopic.corpus.duplicates import duplicate_groups
from semtopic.corpus.labels import read_labels
from semtopic.corpus.options import Options
from semtopic.corpus.passages import find_passages
from semtopic.corpus.table import Table, numbered


def build_corpus(table: Table, options: Options, *, name: str) -> Corpus:
    columns = table.columns

    def role(chosen: str | None, *usual: str) -> str | None:
        return next((c for c in usual if c in columns), None) if chosen is None else chosen or None

    roles = Roles(
        options.text or ("text",),
        role(options.label, "label"),
        role(options.date, "date", "year"),
        role(options.id, "id"),
        role(options.title, "title"),
        role(options.link, "url"),
    )
    texts = ["\n\n".join(parts) for parts in zip(*(columns[c] for c in roles.text))]
    sets = read_labels(columns[roles.label]) if roles.label else [()] * len(table)
    dates = columns[roles.date] if roles.date else [""] * len(table)
    return Corpus(
        name=name,
        ids=tuple(columns[roles.id] if roles.id else table.ids),
        texts=tuple(texts),
        labels=tuple(labels[0] if len(labels) == 1 else None for labels in sets),
        dates=np.array(dates, dtype="datetime64[s]"),
        columns=pd.DataFrame(
            {c: v for c, v in columns.items() if c not in roles.text}, index=range(len(table))
        ),
        roles=roles,
        passages=find_passages(texts, options.split),
        groups=duplicate_groups(texts),
        label_sets=tuple(sets) if any(len(labels) > 1 for labels in sets) else (),
        options=options,
    )


def corpus_from_texts(
    texts: Sequence[str],
    *,
    labels: Sequence[object] | None = None,
    dates: Sequence[object] | None = None,
    ids: Sequence[object] | None = None,
    columns: Mapping[str, Sequence[object]] | None = None,
    name: str = "corpus",
) -> Corpus:
    """A corpus of texts that are already in memory. A document's label may be a list."""
    given = {"text": texts, "label": labels, "date": dates, "id": ids, **(columns or {})}
    cells = {
        column: [
            "" if v is None else "; ".join(v) if isinstance(v, list | tuple) else str(v)
            for v in values
        ]
        for column, values in given.items()
        if values is not None
    }
    return build_corpus(Table(cells, numbered(len(texts))), Options(), name=name)
