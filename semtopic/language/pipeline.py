"""Running a recipe's steps in order."""

from collections.abc import Iterator
from importlib import import_module

import numpy as np

from semtopic.language.columns import Parse
from semtopic.language.draft import Draft, Learned, Step
from semtopic.language.edits import undo_rejected
from semtopic.language.recipe import Recipe
from semtopic.language.steps.tokens import split_at_spaces

# Not the paper's order. Lemmas come early, so that "interest rate" and "interest rates" are one
# phrase, and pronouns last, so that each takes its antecedent's finished term.
ORDER = (
    "tokens", "lemmas", "entities", "collocations", "tags", "stopwords", "synonyms", "senses",
    "pronouns",
)  # fmt: skip


def steps_of(recipe: Recipe) -> dict[str, Step]:
    """The steps that are on, in the order in which they run."""
    return {
        name: import_module(f"{__package__}.steps.{name}").STEP
        for name in ORDER
        if name in recipe.steps
    }


def run_steps(
    parse: Parse, recipe: Recipe, learned: dict[str, Learned]
) -> Iterator[tuple[str, Draft]]:
    """The draft after each step. A step that is not in `learned` learns, and is added to it."""
    draft = Draft(parse, recipe, np.zeros(parse.n_tokens, np.int32))
    if "tokens" not in recipe.steps:
        draft = split_at_spaces(draft)
        yield "tokens", draft
    for name, step in steps_of(recipe).items():
        if name not in learned:
            learned[name] = step.learn(draft)
        draft = undo_rejected(name, draft, step.apply(draft, learned[name]))
        yield name, draft
