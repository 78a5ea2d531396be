"""A recipe: which steps are on, with their options and the user's edits."""

from dataclasses import dataclass, replace
from typing import Self

from semtopic.errors import SemtopicError

STEPS = (
    "tokens", "pronouns", "collocations", "synonyms", "entities", "tags", "stopwords", "lemmas",
    "senses",
)  # fmt: skip
PRESETS: dict[str, tuple[str, ...]] = {
    "raw": (),
    "plain": ("tokens", "stopwords"),
    "recommended": ("tokens", "stopwords", "lemmas"),
    "semantic": STEPS,
}


@dataclass(frozen=True)
class Recipe:
    """All that decides how texts become terms. It holds plain values only, so a link can too."""

    steps: tuple[str, ...] = PRESETS["recommended"]
    dropped_terms: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for step in self.steps:
            if step not in STEPS:
                raise SemtopicError(
                    f"There is no step or preset called {step!r}. "
                    f"Use one of {', '.join(PRESETS)}, or steps from {', '.join(STEPS)}."
                )
        # One spelling for one recipe, so that equal requests find the same run.
        object.__setattr__(self, "steps", tuple(step for step in STEPS if step in self.steps))

    @property
    def name(self) -> str:
        """The preset with these steps, or else the steps."""
        presets = (name for name, steps in PRESETS.items() if steps == self.steps)
        return next(presets, ",".join(self.steps))

    def with_steps(self, steps: str | tuple[str, ...]) -> Self:
        """The same options and edits with other steps: a preset, "a,b,c" or a tuple."""
        if isinstance(steps, str):
            listed = tuple(step.strip() for step in steps.lower().split(",") if step.strip())
            steps = PRESETS.get(steps.strip().lower(), listed)
        return replace(self, steps=steps)
