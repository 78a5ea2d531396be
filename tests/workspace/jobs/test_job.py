import time

import pytest

from semtopic.workspace.jobs.job import Job, Progress, Work
from semtopic.workspace.jobs.limits import Limits


@pytest.fixture
def job(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 125.0)
    return Job(Work(tmp_path, "a", "A", "fit"))


def test_time_left_ignores_the_slow_start(job):
    for done, at in [(0, 0), (1, 100), (3, 120)]:
        job.advance(Progress("Reading", done, 10, at))
    assert job.seconds_left() == 7 * 10 - 5


def test_a_new_stage_has_no_estimate_yet(job):
    for stage, done, at in [("Reading", 1, 0), ("Reading", 5, 50), ("Fitting", 6, 120)]:
        job.advance(Progress(stage, done, 10, at))
    assert job.seconds_left() is None


@pytest.mark.parametrize(("done", "total", "fraction"), [(0, 0, 0), (1, 4, 0.25), (5, 4, 1)])
def test_the_fraction_suits_a_progress_bar(done, total, fraction):
    assert Progress("Reading", done, total).fraction == fraction


def test_a_demo_has_tighter_limits_that_the_operator_can_change(monkeypatch):
    team = Limits.from_settings()
    monkeypatch.setenv("SEMTOPIC_DEMO", "1")
    monkeypatch.setenv("SEMTOPIC_JOB_SECONDS", "60")
    demo = Limits.from_settings()
    assert (team.long_jobs, demo.long_jobs, demo.queued, demo.seconds) == (2, 1, 20, 60)
