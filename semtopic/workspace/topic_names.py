"""A fit's saved edits, and those that it inherits from other fits of its corpus."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from semtopic.errors import SemtopicError
from semtopic.experiments.topic_view import TopicEdits, counterparts, view_topics
from semtopic.workspace.catalogue import as_json
from semtopic.workspace.run import Run
from semtopic.workspace.store import Workspace

if TYPE_CHECKING:
    from semtopic.experiments.fit import Fit, FitSettings

EARLIER_FITS = 5


def current_edits(workspace: Workspace, run: "Run[Any, Fit]") -> TopicEdits:
    """The fit's edits, after it has taken what it can from the fits that were edited last.

    A topic without a name takes that of its counterpart. Hides and merges pass only to a fit
    with the same k that has no edits yet: with another k, they would undo the user's choice.
    """
    edited = workspace.edited_fits(run.corpus_id)
    saved = edited.pop(run.id, None)
    edits, untouched = saved or TopicEdits(), saved is None
    for other_id, theirs in list(edited.items())[:EARLIER_FITS]:
        entry = workspace.entry(other_id)
        if entry is None or entry.settings["model"]["model"] != run.settings.model.model:
            continue
        same = _counterparts(workspace, other_id, theirs.merges, run.id)
        edits = edits.with_names_of(theirs, same)
        if untouched and entry.scores["k"] == run.result.model.k:
            edits, untouched = edits.arranged_like(theirs, same, run.result.model.k), False
    if edits != (saved or TopicEdits()):
        with suppress(SemtopicError):  # a colleague's edit came first, and the next look finds it
            workspace.save_topic_edits(run.id, edits, seen=saved)
    return edits


def edits_for(workspace: Workspace, corpus_id: str, settings: "FitSettings") -> TopicEdits:
    """The edits of the stored fit with these settings, whether its k was chosen or automatic.

    This is for results that hold such a fit's topics, such as a comparison or a classifier.
    """
    edited = workspace.edited_fits(corpus_id)
    automatic = replace(settings, model=replace(settings.model, k=None))
    exact, unsettled = (msgspec.json.decode(as_json(each)) for each in (settings, automatic))
    alike = [
        entry.id
        for entry in (workspace.runs(corpus_id=corpus_id, kind="fit") if edited else ())
        if entry.settings == exact
        or (entry.settings == unsettled and entry.scores["k"] == settings.model.k)
    ]
    run_id = next((key for key in (*edited, *alike) if key in alike), None)
    return current_edits(workspace, workspace.load(run_id)) if run_id else TopicEdits()


@lru_cache(maxsize=64)
def _counterparts(
    workspace: Workspace, earlier_id: str, merges: tuple[tuple[int, ...], ...], run_id: str
) -> dict[int, int]:
    earlier, later = (workspace.load(key).result for key in (earlier_id, run_id))
    parts = counterparts(earlier.doc_topic, later.doc_topic)
    if not merges:
        return parts
    # Topics that were merged may have come back as one.
    merged = view_topics(earlier, TopicEdits(merges=merges))
    wholes = counterparts(merged.doc_topic, later.doc_topic)
    return parts | {topic: merged.topics[position] for topic, position in wholes.items()}
