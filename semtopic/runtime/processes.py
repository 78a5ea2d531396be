"""Making sure that no process outlives the one that started it."""

import os
import threading
import time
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
