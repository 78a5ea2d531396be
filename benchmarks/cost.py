"""The time and peak memory of a process together with its workers."""

import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psutil


@dataclass
class Cost:
    seconds: float = 0.0
    megabytes: int = 0  # resident; pages that processes share count once for each


def resident_megabytes(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += member.memory_info().rss
    return total // 2**20


@contextmanager
def measuring(pid: int | None = None) -> Iterator[Cost]:
    """The cost of the block to a process, by default this one. It is complete on leaving."""
    cost, process, ended = Cost(), psutil.Process(pid), threading.Event()

    def sample() -> None:
        cost.megabytes = max(cost.megabytes, resident_megabytes(process))

    def watch() -> None:
        while not ended.wait(0.05):
            sample()

    threading.Thread(target=watch).start()
    start = time.perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - start
        ended.set()
        sample()


def command_cost(*command: object, **options: Any) -> Cost:
    """The cost of a whole process, whose standard output is dropped. `options` go to Popen."""
    words = list(map(str, command))
    with (
        subprocess.Popen(words, stdout=subprocess.DEVNULL, **options) as process,
        measuring(process.pid) as cost,
    ):
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, words)
    return cost
