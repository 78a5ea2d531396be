"""What `semtopic setup --demo` computes ahead, so that a live demo never waits."""

from collections.abc import Iterator
from typing import Any

from semtopic.corpus.samples import SAMPLES, load_sample
from semtopic.experiments import ablate, choose_k, classify, compare, fit, search
from semtopic.experiments.experiment import Experiment
from semtopic.experiments.trial_settings import TrialSettings
from semtopic.language.recipe import PRESETS, STEPS, Recipe
from semtopic.runtime import progress
from semtopic.topics.model import ModelSettings
from semtopic.workspace.store import Workspace

_AUTHOR = "demo"


def prepare_demo(workspace: Workspace) -> None:
    """Store the first sample with what its pages show by default, and one toggle from there."""
    corpus_id = workspace.add_corpus(load_sample(next(iter(SAMPLES))), author=_AUTHOR)
    for experiment, settings in demo_requests():
        progress.report(f"Computing ahead: {experiment.title}")
        workspace.run(workspace.request(experiment, corpus_id, settings), author=_AUTHOR)


def demo_requests() -> Iterator[tuple[Experiment[Any, Any], object]]:
    recipe, model = Recipe(), ModelSettings()
    toggled = (
        ablate.switched(steps, step, step not in steps)
        for steps in (recipe.steps, PRESETS["plain"])
        for step in STEPS
    )
    # `semantic` is first, so that the text is read in one pass.
    for steps in dict.fromkeys([PRESETS["semantic"], *PRESETS.values(), *toggled]):
        yield fit.EXPERIMENT, fit.FitSettings(recipe.with_steps(steps), model)
    yield fit.EXPERIMENT, fit.FitSettings(recipe, ModelSettings("lsa"))
    yield choose_k.EXPERIMENT, choose_k.EXPERIMENT.settings_type(recipe=recipe, model=model)
    yield classify.EXPERIMENT, classify.EXPERIMENT.settings_type(recipe=recipe, model=model)
    for baseline in ("plain", "raw"):
        yield compare.EXPERIMENT, compare.against_preset(recipe, model, baseline)
    yield ablate.EXPERIMENT, TrialSettings(recipe, model)
    yield search.EXPERIMENT, TrialSettings(recipe, model)
