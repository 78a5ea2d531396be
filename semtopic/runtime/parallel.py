"""One parallel map, on this machine's cores or on a Dask cluster.

Tasks are single-threaded leaves: they take data, not paths, and never wait on other tasks.
"""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from functools import partial
from typing import TypeVar

from semtopic.runtime import progress
from semtopic.runtime.settings import number_setting

Item = TypeVar("Item")
Result = TypeVar("Result")

_inside_task: ContextVar[bool] = ContextVar("inside_task", default=False)


def cores() -> int:
    """How many cores the caller may use: one inside a task, else `SEMTOPIC_CORES` or all."""
    import joblib

    return 1 if _inside_task.get() else number_setting("CORES", joblib.cpu_count())


def parallel_map(
    task: Callable[[Item], Result], items: Sequence[Item], *, stage: str, threads: bool = False
) -> Iterator[Result]:
    """Yield `task(item)` for each item, in order and as they finish, reporting `stage`.

    `task` is a module's function, or a `functools.partial` of one that holds the shared data.
    Choose `threads` for tasks that release the GIL: they start at once and copy nothing.
    """
    import joblib

    progress.report(stage, 0, len(items))
    pool = joblib.Parallel(
        n_jobs=cores() if len(items) > 1 else 1,
        backend="threading" if threads else "loky",
        return_as="generator",
        batch_size=1,
        max_nbytes=None,
    )
    leaf = joblib.delayed(partial(_run_leaf, task))
    for done, result in enumerate(pool(map(leaf, items)), start=1):
        progress.report(stage, done, len(items))
        yield result


def _run_leaf(task: Callable[[Item], Result], item: Item) -> Result:
    token = _inside_task.set(True)
    try:
        with progress.listening(None):
            return task(item)
    finally:
        _inside_task.reset(token)
