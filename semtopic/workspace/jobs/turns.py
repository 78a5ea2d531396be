"""Whose job is next, and whether there is a place for it."""

import time
from collections import Counter
from collections.abc import Collection, Iterable

from semtopic.workspace.jobs.job import Job
from semtopic.workspace.jobs.limits import Limits

Lane = tuple[str, bool]  # a person's quick jobs, or their long ones


class Turns:
    """Everybody's first job starts before anybody's second."""

    def __init__(self) -> None:
        self._served: dict[Lane, float] = {}  # when a job last began

    def order(self, jobs: Iterable[Job]) -> list[Job]:
        """The waiting jobs. Within a round, whoever has gone longest without a worker is first."""
        queued: Counter[Lane] = Counter()
        turns = {}
        for job in sorted(jobs, key=lambda job: job.submitted):
            if job.state == "waiting":
                turns[job] = min((queued[lane], self._served.get(lane, 0)) for lane in _lanes(job))
                queued.update(_lanes(job))
        return sorted(turns, key=turns.__getitem__)

    def take(self, job: Job) -> None:
        """The job is starting."""
        self._served |= dict.fromkeys(_lanes(job), time.monotonic())


def has_place(job: Job, running: Collection[Job], limits: Limits) -> bool:
    """Quick jobs have places of their own, and give them up if they turn out to be long."""
    peers = [other for other in running if other.work.quick == job.work.quick]
    if not job.work.quick:
        return len(peers) < limits.long_jobs
    # The last worker is kept for somebody who has none.
    kept = all(any(lane in _lanes(other) for other in peers) for lane in _lanes(job))
    young = sum(other.seconds_run < limits.quick_seconds for other in peers)
    return young < limits.quick_jobs and len(peers) + kept < limits.quick_workers


def _lanes(job: Job) -> set[Lane]:
    return {(asker.person, job.work.quick) for asker in job.askers}
