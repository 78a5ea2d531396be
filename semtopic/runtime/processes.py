"""Other processes: their priority, their memory, and that none outlives its parent."""

import os
import threading
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil


def family(process: psutil.Process) -> list[psutil.Process]:
    """The process and all its descendants, as far as they still exist."""
    try:
        return [process, *process.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def kill_family(process: psutil.Process) -> None:
    """End the process and its descendants at once, even inside compiled code."""
    for member in family(process):
        with suppress(psutil.NoSuchProcess):
            member.kill()


def lower_priority(processes: Iterable[psutil.Process]) -> None:
    """Let other processes have the cores first. Only root could undo this."""
    for process in processes:
        with suppress(psutil.Error):
            process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))


def megabytes_of(processes: Iterable[psutil.Process]) -> float:
    """The resident memory of those that still exist."""
    used = 0
    for process in processes:
        with suppress(psutil.Error):
            used += process.memory_info().rss
    return used / 2**20


def is_running(process: psutil.Process) -> bool:
    """False also for a process that has ended but that nobody has waited for yet."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def exit_with(parent: int) -> None:
    """End this process once `parent` has gone, since a killed parent cannot end its children."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while is_running(process):
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, name="exit-with-parent", daemon=True).start()
