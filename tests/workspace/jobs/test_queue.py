import os
from dataclasses import replace

import psutil
import pytest

from semtopic.errors import SemtopicError
from semtopic.runtime.processes import is_running
from semtopic.workspace.jobs.job import Asker, Work
from semtopic.workspace.jobs.limits import Limits
from semtopic.workspace.jobs.queue import JobQueue
from tests.chores import eventually, perform

ADA, BOB = Asker("ada", "tab 1", "fit"), Asker("bob", "tab 2", "fit")
LIMITS = Limits(long_jobs=1, quick_jobs=1, quick_seconds=600, grace_seconds=30)


@pytest.fixture(scope="module")
def shared_queue():
    queue = JobQueue(perform, LIMITS)
    yield queue
    queue.stop()


@pytest.fixture
def queue(shared_queue, tmp_path):
    """Its workers stay warm from test to test."""
    shared_queue.limits = LIMITS
    yield shared_queue
    with shared_queue.without_corpus(tmp_path, ""):
        pass


@pytest.fixture
def work(tmp_path):
    def work(name, kind="report", *, quick=True, **fields):
        return Work(tmp_path, name, name.title(), kind, quick=quick, **fields)

    return work


def process_of(job):
    note = job.work.home / f"{job.work.id}.pid"
    eventually(note.exists)
    return psutil.Process(int(note.read_text()))


def outcome(job):
    assert job.ended.wait(90)
    return job.state


def release(job):
    (job.work.home / f"{job.work.id}.release").touch()
    return outcome(job)


def pool_of(job):
    eventually(lambda: len(list(job.work.home.glob("pool/*.pid"))) == 2)
    return [psutil.Process(int(note.stem)) for note in job.work.home.glob("pool/*.pid")]


def test_jobs_report_from_a_worker_that_stays_warm(queue, work):
    first = queue.submit(work("a"), ADA)
    eventually(lambda: first.progress.stage == "Counting")
    assert (first.state, first.progress.fraction, first.partial) == ("running", 0.25, {"so far": 1})
    assert release(first) == "done"
    second = queue.submit(work("b", "nothing"), ADA)
    assert outcome(second) == "done"
    assert process_of(first).pid == process_of(second).pid != os.getpid()
    assert queue.jobs(first.work.home) == []
    assert list(first.work.home.glob("jobs/*")) == []


def test_a_shared_job_stops_only_when_nobody_wants_it(queue, work):
    job = queue.submit(work("a"), ADA)
    assert queue.submit(work("a"), BOB) is job
    worker = process_of(job)
    queue.cancel(job, "ada")
    assert job.state == "running"
    assert queue.submit(work("a"), ADA).askers == {BOB}
    queue.cancel(job, "bob")
    assert outcome(job) == "cancelled"
    assert is_running(worker)


def test_a_cancelled_job_starts_only_when_asked_for_again(queue, work):
    job = queue.submit(work("a"), ADA)
    queue.cancel(job, "ada")
    assert queue.submit(work("a"), replace(ADA, tab="refreshed")) is job
    assert release(queue.submit(work("a"), ADA, again=True)) == "done"


def test_a_newer_request_replaces_the_older_also_after_a_refresh(queue, work):
    older = queue.submit(work("a"), ADA)
    refreshed = replace(ADA, tab="refreshed")
    assert queue.submit(work("a"), refreshed) is older
    newer = queue.submit(work("b"), refreshed)
    assert outcome(older) == "cancelled"
    assert release(newer) == "done"
    assert release(queue.submit(work("a"), refreshed)) == "done"


def test_a_newer_request_spares_other_slots_tabs_and_people(queue, work):
    shared = queue.submit(work("a"), ADA)
    queue.submit(work("a"), BOB)
    other_slot = queue.submit(work("b"), replace(ADA, slot="sweep"))
    other_tab = queue.submit(work("c"), replace(ADA, tab="tab 3"))
    queue.submit(work("d"), ADA)
    assert [job.live for job in (shared, other_slot, other_tab)] == [True, True, True]


def test_the_queue_is_bounded_in_all_and_for_each_person(queue, work):
    queue.limits = replace(LIMITS, queued=3, queued_per_person=2)
    for name in "ab":
        queue.submit(work(name), replace(ADA, slot=name))
    with pytest.raises(SemtopicError, match="You have 2 jobs"):
        queue.submit(work("c"), ADA)
    queue.submit(work("c"), BOB)
    with pytest.raises(SemtopicError, match="busy with 3 jobs"):
        queue.submit(work("d"), Asker("cy", "tab", "fit"))
    assert queue.submit(work("c"), Asker("cy", "tab", "fit")).live


def test_long_jobs_take_turns_and_never_hold_up_a_quick_one(queue, work):
    first, second = (queue.submit(work(n, quick=False), replace(ADA, slot=n)) for n in "ab")
    bobs = queue.submit(work("c", quick=False), replace(BOB, slot="ablation"))
    assert outcome(queue.submit(work("fit", "nothing"), BOB)) == "done"
    assert (queue.jobs_ahead(bobs), queue.jobs_ahead(second)) == (1, 2)
    assert process_of(first).nice() > 0
    assert release(first) == "done"
    process_of(bobs)
    assert (bobs.state, second.state) == ("running", "waiting")


def test_the_last_quick_worker_is_kept_for_somebody_else(queue, work):
    queue.limits = replace(LIMITS, quick_seconds=0)
    first, second = (queue.submit(work(name), replace(ADA, slot=name)) for name in "ab")
    assert outcome(queue.submit(work("c", "nothing"), BOB)) == "done"
    assert (first.state, second.state) == ("running", "waiting")


def test_a_quick_job_that_turns_out_long_makes_room(queue, work):
    slow = queue.submit(work("a"), ADA)
    quick = queue.submit(work("b", "nothing"), BOB)
    assert quick.state == "waiting"
    queue.limits = replace(LIMITS, quick_seconds=0)
    assert (outcome(quick), slow.state) == ("done", "running")


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("bad input", "k is 0. Choose 2 or more."),
        ("no memory", "ran out of memory"),
        ("full disk", "disk is full"),
        ("full database", "disk is full"),
        ("bug", "failed unexpectedly (KeyError)"),
    ],
)
def test_a_failure_is_explained_and_stays_until_a_retry(queue, work, kind, message):
    job = queue.submit(work("a", kind), ADA)
    assert outcome(job) == "failed"
    assert message in job.error
    assert "private words" not in job.error
    assert queue.submit(work("a", "nothing"), BOB) is job
    assert outcome(queue.submit(work("a", "nothing"), ADA, again=True)) == "done"


def test_a_corpus_that_is_being_deleted_has_no_job_and_no_worker(queue, work, tmp_path):
    doomed = queue.submit(work("a", corpus_id="one"), ADA)
    kept = queue.submit(work("b", "nothing", quick=False, corpus_id="two"), BOB)
    worker = process_of(doomed)
    with queue.without_corpus(tmp_path, "one"):
        assert doomed.ended.is_set()
        with pytest.raises(SemtopicError, match="being deleted"):
            queue.submit(doomed.work, ADA)
    eventually(lambda: not is_running(worker))
    assert (doomed.state, outcome(kept)) == ("cancelled", "done")


def test_cancel_ends_a_compiled_call(queue, work):
    queue.limits = replace(LIMITS, grace_seconds=0.1)
    job = queue.submit(work("a", "compiled"), ADA)
    worker = process_of(job)
    queue.cancel(job, "ada")
    assert outcome(job) == "cancelled"
    eventually(lambda: not is_running(worker))


def test_a_killed_worker_fails_its_job_and_takes_its_pool_along(queue, work):
    job = queue.submit(work("a", "pool"), ADA)
    pool = pool_of(job)
    process_of(job).kill()
    assert outcome(job) == "failed"
    assert "was killed" in job.error
    eventually(lambda: not any(map(is_running, pool)))
    assert outcome(queue.submit(work("a", "nothing"), ADA, again=True)) == "done"


def test_a_worker_may_grow_but_does_not_idle_on_much_memory(queue, work):
    first = queue.submit(work("a", "remember", corpus_id="large"), ADA)
    outcome(first)
    second = queue.submit(work("b", "nothing", corpus_id="large"), ADA)
    worker = process_of(first)
    assert (outcome(second), process_of(second)) == ("done", worker)
    queue.limits = replace(LIMITS, megabytes=600, quick_seconds=0)
    eventually(lambda: not is_running(worker))


def test_a_worker_that_was_killed_while_idle_is_replaced(queue, work):
    first = queue.submit(work("a", "nothing"), ADA)
    outcome(first)
    worker = process_of(first)
    worker.kill()
    eventually(lambda: not is_running(worker))
    assert outcome(queue.submit(work("b", "nothing"), ADA)) == "done"


@pytest.mark.parametrize(
    ("kind", "limit", "message"),
    [("hoard", {"megabytes": 300}, "out of memory"), ("report", {"seconds": 0}, "stopped after")],
)
def test_a_job_beyond_its_limits_is_stopped(queue, work, kind, limit, message):
    queue.limits = replace(LIMITS, **limit)
    job = queue.submit(work("a", kind), ADA)
    assert outcome(job) == "failed"
    assert message in job.error


def test_a_waiting_job_takes_over_the_worker_that_is_warming_up(work, tmp_path):
    queue = JobQueue(perform, LIMITS)
    queue.keep_warm(work("warm"))
    job = queue.submit(work("a"), ADA)
    worker = process_of(job)
    assert str(worker.pid) == (tmp_path / "warm.pid").read_text()
    queue.stop()
    eventually(lambda: not is_running(worker))
    assert [note.name for note in tmp_path.glob("jobs/*")] == ["a.json"]
