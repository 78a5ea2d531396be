"""The server's handle on one worker process.

Each worker is a loky executor of its own, so that killing one leaves the others' jobs alone.
Unlike `multiprocessing`, loky does not run the page script again, and lets workers start pools.
"""

import math
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial

import psutil
from joblib.externals.loky import ProcessPoolExecutor

from semtopic.runtime.processes import family, kill_family
from semtopic.workspace.jobs import inside
from semtopic.workspace.jobs.job import Job, Progress, Work
from semtopic.workspace.jobs.limits import Limits

KILLED = (
    "The process that ran this job was killed, most often because the machine ran out of memory. "
    "Nothing was stored."
)


class Worker:
    """Runs one job at a time, and keeps its imports and compiled code between jobs."""

    def __init__(self) -> None:
        self._pipe, self._far_end = multiprocessing.Pipe()
        self._executor = ProcessPoolExecutor(
            max_workers=1, initializer=inside.start, initargs=(self._far_end, os.getpid())
        )
        self._pid = self._executor.submit(os.getpid)
        self.usable = True
        self.in_background = False
        self.jobs_done = 0
        self.idle_since = time.monotonic()

    @property
    def pid(self) -> int:
        return int(self._pid.result())

    @property
    def alive(self) -> bool:
        """False also when the process was killed while it had nothing to do."""
        if self.usable and self._pid.done():
            return self._pid.exception() is None and psutil.pid_exists(self.pid)
        return self.usable

    def run(self, job: Job, perform: Callable[[Work], None], limits: Limits) -> str:
        """Do the job, passing on its progress. Returns what went wrong, if anything."""
        settings = {name: value for name, value in os.environ.items() if "SEMTOPIC_" in name}
        try:
            future = self._executor.submit(inside.run, partial(perform, job.work), settings)
            _ = self.pid
            # With our copy closed, the pipe ends when the process does, even in mid-message.
            self._far_end.close()
            return self._follow(job, future, limits) or str(future.result())
        except (BrokenExecutor, EOFError, OSError):
            self.kill()
            return KILLED
        finally:
            self.jobs_done += 1
            self.idle_since = time.monotonic()

    def move_to_background(self) -> None:
        """Let pages and quick jobs have the cores first. Only root could undo this."""
        self.in_background = True
        level = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
        with suppress(BrokenExecutor, psutil.Error):
            for process in family(self.pid):
                process.nice(level)

    def kill(self) -> None:
        """End the process and those it has started."""
        self.usable = False
        with suppress(BrokenExecutor):
            kill_family(self.pid)
        self._executor.shutdown(wait=False)

    def _follow(self, job: Job, future: Future[str], limits: Limits) -> str:
        """Relay messages until the job ends. Returns the reason if it had to be killed."""
        started = checked = time.monotonic()
        kill_at = math.inf
        listening = False
        while not future.done() or self._pipe.poll():
            if self._pipe.poll(0.05):
                kind, content = self._pipe.recv()
                listening = True
                if kind == "ended":
                    break
                if kind == "progress":
                    job.advance(Progress(*content))
                elif kind == "partial":
                    job.partial = content
            now = time.monotonic()
            reason = "The job was cancelled." if now > kill_at else ""
            if listening and not job.live and kill_at == math.inf:
                self._pipe.send("stop")
                kill_at = now + (limits.grace_seconds if job.state == "cancelled" else 120)
            if now - checked > 0.5:
                checked = now
                reason = reason or self._exceeded(now - started, limits)
            if reason:
                self.kill()
                return reason
        return ""

    def _exceeded(self, seconds: float, limits: Limits) -> str:
        if seconds > limits.seconds:
            return (
                f"The job was stopped after {limits.seconds:,.0f} seconds, the most that this "
                "server allows. Try fewer topics, seeds or steps."
            )
        used = 0
        for process in family(self.pid):
            with suppress(psutil.Error):
                used += process.memory_info().rss
        return inside.OUT_OF_MEMORY if used > limits.megabytes * 2**20 else ""
