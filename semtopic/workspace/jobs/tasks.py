"""The kinds of work that jobs do: experiments, fetching resources, and warming a worker up."""

from importlib import import_module
from pathlib import Path
from typing import Any

from semtopic.experiments.experiment import experiment_named
from semtopic.runtime import progress
from semtopic.runtime.records import from_bytes, to_bytes
from semtopic.runtime.resources import fetch_resources
from semtopic.workspace.jobs.job import Work
from semtopic.workspace.run import Request
from semtopic.workspace.store import Workspace

# Not identifiers, so that no experiment can have these names.
_FETCH = "fetch-resources"
_WARM_UP = "warm-up"


def experiment_work(home: Path, request: Request[Any, Any], author: str) -> Work:
    """Computing and storing the run that was requested."""
    experiment = request.experiment
    return Work(
        home,
        request.id,
        experiment.title,
        experiment.kind,
        to_bytes(request.settings),
        quick=experiment.quick,
        corpus_id=request.corpus_id,
        author=author,
    )


def fetch_work(home: Path) -> Work:
    """Fetching the language resources and samples."""
    return Work(home, _FETCH, "Language resources", _FETCH, quick=True)


def warm_up_work(home: Path) -> Work:
    """Paying for imports and compilation before anybody waits for them."""
    return Work(home, _WARM_UP, "Warming up", _WARM_UP, quick=True)


def perform(work: Work) -> None:
    """Do the work, in a worker."""
    if work.kind == _FETCH:
        fetch_resources()
    elif work.kind == _WARM_UP:
        _warm_up()
    else:
        workspace, experiment = Workspace(work.home), experiment_named(work.kind)
        settings = from_bytes(work.settings, experiment.settings_type)
        workspace.run(workspace.request(experiment, work.corpus_id, settings), author=work.author)


def _warm_up() -> None:
    """Each report lets a waiting job take the worker over."""
    for module in ("semtopic.workspace.store", "semtopic.experiments.fit"):
        progress.report(module)
        import_module(module)
