"""A bounded cache on disk for what can be computed again.

An entry is named by `key`, the content key of the text it was derived from, and by `kind`, what
was derived and by which method. So forgetting a text's key removes all that came from it.
"""

import json
import sqlite3
import time
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager

from semtopic.runtime.database import transaction
from semtopic.runtime.settings import home_folder, number_setting

_SCHEMA = """
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS entries (
    key TEXT, kind TEXT, written REAL, size INTEGER, value BLOB, PRIMARY KEY (key, kind));
CREATE INDEX IF NOT EXISTS entries_by_age ON entries (written, size);
"""
_LISTED = "key IN (SELECT value FROM json_each(?))"


def read(kind: str, keys: Iterable[str]) -> dict[str, bytes]:
    """The entries that are there, by key."""
    with _open() as database:
        query = f"SELECT key, value FROM entries WHERE kind = ? AND {_LISTED}"
        return dict(database.execute(query, (kind, json.dumps(list(keys)))))


def missing(kind: str, keys: Iterable[str]) -> set[str]:
    """The keys that have no entry."""
    wanted = set(keys)
    with _open() as database:
        query = f"SELECT key FROM entries WHERE kind = ? AND {_LISTED}"
        return wanted - {key for (key,) in database.execute(query, (kind, json.dumps([*wanted])))}


def write(kind: str, entries: Mapping[str, bytes]) -> None:
    """Store the entries, and drop the oldest ones beyond `SEMTOPIC_CACHE_MB`."""
    limit = number_setting("CACHE_MB", 4096) * 2**20
    now = time.time()
    with _open() as database:
        database.executemany(
            "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)",
            [(key, kind, now, len(value), value) for key, value in entries.items()],
        )
        if database.execute("SELECT total(size) FROM entries").fetchone()[0] > limit:
            database.execute(
                """DELETE FROM entries WHERE rowid IN (
                    SELECT rowid FROM (
                        SELECT rowid, sum(size) OVER (ORDER BY written DESC, rowid) AS newer
                        FROM entries)
                    WHERE newer > ?)""",
                (limit,),
            )


def forget(keys: Iterable[str]) -> None:
    """Remove every entry of any kind under these keys."""
    with _open() as database:
        database.execute(f"DELETE FROM entries WHERE {_LISTED}", (json.dumps(list(keys)),))


def clear() -> None:
    """Remove every entry."""
    with _open() as database:
        database.execute("DELETE FROM entries")


def _open() -> AbstractContextManager[sqlite3.Connection]:
    return transaction(home_folder() / "cache.sqlite", _SCHEMA)
