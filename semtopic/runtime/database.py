"""SQLite connections that several processes can share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def transaction(path: Path, schema: str = "") -> Iterator[sqlite3.Connection]:
    """Open the database, apply `schema`, and commit on leaving unless there was an error."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with closing(sqlite3.connect(path, timeout=60)) as database:
        database.row_factory = sqlite3.Row
        # Deleted rows hold users' text, which must not linger in free pages.
        database.executescript(f"PRAGMA secure_delete = ON; {schema}")
        with database:
            yield database
