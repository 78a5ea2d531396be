"""Small tasks for other processes to run, in tests of jobs and of the parallel map."""

import errno
import os
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

from semtopic.errors import SemtopicError
from semtopic.runtime import progress
from semtopic.runtime.parallel import cores, parallel_map

_remembered = []


def eventually(condition, seconds=90):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


@contextmanager
def runs_held_back(home):
    """Hold the catalogue's write lock, so that jobs get as far as storing their run."""
    with closing(sqlite3.connect(home / "workspace.sqlite", timeout=60)) as catalogue:
        catalogue.execute("BEGIN IMMEDIATE")
        yield


def scaled(factor, number):
    if number < 0:
        raise SemtopicError(f"{number} is negative.")
    return factor * number


def whereabouts(_):
    return os.getpid(), cores()


def held_until(folder, factor, number):
    """Say which process has the task, and stay on it until the folder holds `release`."""
    Path(folder, f"{os.getpid()}.pid").touch()
    eventually(Path(folder, "release").exists)
    return factor * number


def perform(work):
    """Each job leaves `<id>.pid`. Those that wait go on once `<id>.release` exists."""
    (work.home / f"{work.id}.partial").write_text(str(os.getpid()))
    (work.home / f"{work.id}.partial").replace(work.home / f"{work.id}.pid")
    match work.kind:
        case "report":
            progress.publish({"so far": 1})
            while not (work.home / f"{work.id}.release").exists():
                progress.report("Counting", 1, 4)
                time.sleep(0.02)
        case "compiled":
            sum(range(10**13))  # one call, which holds the GIL and never reports
        case "pool":
            from functools import partial

            os.environ["SEMTOPIC_CORES"] = "2"
            (work.home / "pool").mkdir(exist_ok=True)
            list(parallel_map(partial(held_until, work.home / "pool", 1), [1, 2], stage="Pooling"))
        case "hoard":
            hoard = b"x" * 400 * 2**20
            time.sleep(60)
            del hoard
        case "remember":
            _remembered.append(b"x" * 400 * 2**20)
            time.sleep(1.1)  # loky looks at a worker's memory once a second
        case "no memory":
            bytearray(2**60)
        case "full disk":
            raise OSError(errno.ENOSPC, "No space left on device")
        case "full database":
            sqlite3.connect(":memory:").executescript(
                "PRAGMA max_page_count = 2; CREATE TABLE t AS SELECT zeroblob(1e6)"
            )
        case "bad input":
            raise SemtopicError("k is 0. Choose 2 or more.")
        case "bug":
            raise KeyError("private words")
