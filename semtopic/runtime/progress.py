"""How long work tells whoever listens (a job, the CLI, or nobody) how far it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Listener:
    """Ignores everything. A listener may raise from either method to cancel the work."""

    def report(self, stage: str, done: float, total: float) -> None:
        """`done` of `total` parts of `stage` are finished."""

    def publish(self, partial: object) -> None:
        """A result of the experiment's own type, holding what has finished so far."""


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Send this thread's progress to `listener`; `None` silences it."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(stage: str, done: float = 0, total: float = 1) -> None:
    """Say that `done` of `total` parts of `stage`, such as "Fitting topics", are finished."""
    if listener := _listener.get():
        listener.report(stage, done, total)


def publish(partial: object) -> None:
    """Offer a partial result for display."""
    if listener := _listener.get():
        listener.publish(partial)
