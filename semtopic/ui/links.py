"""A visitor's choices as the parameters of an address, and back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import msgspec

from semtopic.errors import SemtopicError
from semtopic.language.recipe import Recipe
from semtopic.topics.model import ModelSettings
from semtopic.workspace.store import Workspace


@dataclass(frozen=True)
class Choices:
    """What every page works on."""

    corpus_id: str | None = None
    recipe: Recipe = field(default_factory=Recipe)
    model: ModelSettings = field(default_factory=ModelSettings)


def to_link(workspace: Workspace, choices: Choices) -> dict[str, str]:
    """Steps, model and k are spelled out; any other options are stored, and named by id."""
    if choices.corpus_id is None:
        return {}
    recipe, model = choices.recipe, choices.model
    # A preset's steps may change in a later version, and a link must not.
    link = {"corpus": choices.corpus_id, "steps": "-".join(recipe.steps) or "raw"}
    link["model"] = model.model
    if model.k is not None:
        link["k"] = str(model.k)
    if (recipe, model) != (Recipe(steps=recipe.steps), ModelSettings(model.model, model.k)):
        link["options"] = workspace.link_options(choices.corpus_id, choices)
    return link


def from_link(workspace: Workspace, link: Mapping[str, str]) -> Choices:
    """The choices that `to_link` wrote. A link that does not hold is refused, never guessed at."""
    if not workspace.has_corpus(link["corpus"]):
        raise SemtopicError(
            "This link's corpus is not in this workspace. It may have been deleted."
        )
    choices = Choices()
    try:
        if "options" in link:
            choices = msgspec.json.decode(
                workspace.linked_options(link["options"]) or "", type=Choices
            )
        spelled = {name: link[name] for name in ("model", "k") if name in link}
        model = msgspec.convert(
            msgspec.to_builtins(choices.model) | spelled, ModelSettings, strict=False
        )
    except msgspec.MsgspecError as error:
        raise SemtopicError("This link is incomplete or damaged. Ask for it again.") from error
    recipe = choices.recipe
    if "steps" in link:
        recipe = recipe.with_steps(link["steps"].replace("-", ","))
    return replace(choices, corpus_id=link["corpus"], recipe=recipe, model=model)
