"""A fit's saved edits, and the names that a refit inherits."""

from typing import TYPE_CHECKING, Any

from semtopic.experiments.topic_view import TopicEdits, carried_names, view_topics
from semtopic.workspace.run import Run
from semtopic.workspace.store import Workspace

if TYPE_CHECKING:
    from semtopic.experiments.fit import Fit

EARLIER_FITS = 30


def current_edits(workspace: Workspace, run: "Run[Any, Fit]") -> TopicEdits:
    """The fit's edits. One that has none takes over the names of the latest fit with any.

    That happens once: from then on the names are its own.
    """
    if (saved := workspace.topic_edits(run.id)) is not None:
        return saved
    for entry in workspace.runs(corpus_id=run.corpus_id, kind="fit")[:EARLIER_FITS]:
        if entry.settings["model"]["model"] != run.settings.model.model:
            continue
        if (edits := workspace.topic_edits(entry.id)) and edits.names:
            earlier = view_topics(workspace.load(entry.id).result, edits)
            inherited = TopicEdits(names=carried_names(earlier, run.result.doc_topic))
            workspace.save_topic_edits(run.id, inherited, seen=None)
            return inherited
    return TopicEdits()
