"""One browser tab's choices, kept in its address, and its way to results."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import streamlit as st

from semtopic.corpus.corpus import Corpus
from semtopic.errors import SemtopicError
from semtopic.experiments.experiment import Experiment, Result, Settings
from semtopic.language.recipe import Recipe
from semtopic.topics.model import ModelSettings
from semtopic.ui import waiting
from semtopic.ui.access import Visitor
from semtopic.ui.journey import STOPS, Stop
from semtopic.ui.links import Choices, from_link, to_link
from semtopic.ui.widgets import page_link
from semtopic.workspace.run import Request, Run
from semtopic.workspace.store import Workspace

if TYPE_CHECKING:
    from semtopic.experiments.fit import Fit, FitSettings


class Session:
    """Nothing here is shared with another tab: only stored runs and their edits are."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.workspace = Workspace(visitor.home)
        self.owner = uuid.uuid4().hex
        self.choices = Choices()
        self._stop = STOPS["corpus"]
        self._link: dict[str, str] = {}
        self._opened_run_id: str | None = None
        self._shown_run_id: str | None = None
        self._first_look_for: str | None = None

    @property
    def author(self) -> str:
        return self.visitor.name

    @property
    def corpus_id(self) -> str | None:
        return self.choices.corpus_id

    @property
    def recipe(self) -> Recipe:
        return self.choices.recipe

    @property
    def model(self) -> ModelSettings:
        return self.choices.model

    def arrive(self, stop: Stop) -> None:
        """Begin a script run: follow the address if the visitor changed it."""
        if stop != self._stop:
            self._stop, self._shown_run_id = stop, None
        link = st.query_params.to_dict()
        try:
            if link != self._link and "corpus" in link:
                self._follow(link)
            if self.corpus_id and not self.workspace.has_corpus(self.corpus_id):
                self.choices = Choices()
                raise SemtopicError("The corpus that you had open was deleted.")
        finally:
            self._write_link()

    def update(self, *, recipe: Recipe | None = None, model: ModelSettings | None = None) -> None:
        """Change the recipe or the model settings for every page."""
        self._choose(replace(self.choices, recipe=recipe or self.recipe, model=model or self.model))

    def open_corpus(self, corpus: Corpus) -> None:
        """Store the corpus and work on it. The steps stay; k and word lists were the old one's."""
        corpus_id = self.workspace.add_corpus(corpus, author=self.author)
        if corpus_id != self.corpus_id:
            self._choose(Choices(corpus_id, Recipe(steps=self.recipe.steps)))

    def open_run(self, run: Run[Any, Any]) -> None:
        """Work on a stored run's corpus, recipe and model settings."""
        recipe = getattr(run.settings, "recipe", self.recipe)
        model = getattr(run.settings, "model", None)
        model = model if isinstance(model, ModelSettings) else self.model
        self._opened_run_id = run.id
        self._choose(Choices(run.corpus_id, recipe, model))

    def opened_settings(self, experiment: Experiment[Settings, Any]) -> Settings | None:
        """The settings of the run that a link or the Runs page opened: a page's widget defaults."""
        run = self._opened_run(experiment)
        return run.settings if run else None

    def require_corpus(self) -> Corpus:
        """The open corpus. Without one, the page ends on a link to the first step."""
        if self.corpus_id is None:
            st.info("There is no corpus yet. Upload your texts, or take a sample in one click.")
            page_link("corpus", "Choose a corpus")
            st.stop()
        return self.workspace.corpus(self.corpus_id)

    def stored(
        self, experiment: Experiment[Settings, Result], settings: Settings
    ) -> Run[Settings, Result] | None:
        """The run of the open corpus with these settings, if there is one. Starts nothing."""
        # An opened run may come from an earlier version, and so have another id.
        run = self._opened_run(experiment)
        if run is None or run.settings != settings:
            run = self.workspace.find(self.request(experiment, settings))
        if experiment.kind == self._stop.shows:
            self._shown_run_id = run.id if run else None
            self._write_link()
        return run

    def result(
        self,
        experiment: Experiment[Settings, Result],
        settings: Settings,
        *,
        slot: str,
        show_partial: Callable[[Result], None] | None = None,
        quiet: bool = False,
        behind: bool = False,
    ) -> Run[Settings, Result] | None:
        """The stored run; or None, with a job under way and its progress drawn.

        A newer request in the same `slot` replaces the older one. The page reruns when it ends.
        Say `behind` if the page has something to show meanwhile, and it is drawn without delay.
        """
        if run := self.stored(experiment, settings):
            waiting.leave_slot(owner=self.owner, slot=slot)
            return run
        waiting.wait_for(
            self.workspace, self.request(experiment, settings), owner=self.owner,
            author=self.author, slot=slot, show_partial=show_partial, quiet=quiet, behind=behind,
        )  # fmt: skip
        return self.stored(experiment, settings)

    def request(
        self, experiment: Experiment[Settings, Result], settings: Settings
    ) -> Request[Settings, Result]:
        assert self.corpus_id is not None, "call require_corpus first"
        return Request(experiment, self.corpus_id, settings)

    def parsed(self, recipe: Recipe) -> bool:
        """Whether the recipe can be applied at once. If not, a job parses, with progress drawn."""
        from semtopic.experiments.parse import EXPERIMENT

        if not self._is_parsed(recipe):
            self.result(EXPERIMENT, recipe, slot="parse")
        return self._is_parsed(recipe)

    def fit_run(self) -> "Run[FitSettings, Fit] | None":
        """The topics for the current choices; those of `plain` stand in during a long parse."""
        from semtopic.experiments.fit import EXPERIMENT, FitSettings

        settings = FitSettings(self.recipe, self.model)
        if run := self.stored(EXPERIMENT, settings):
            waiting.leave_slot(owner=self.owner, slot="fit")
            return run
        request_id = self.request(EXPERIMENT, settings).id
        plain = replace(settings, recipe=self.recipe.with_steps("plain"))
        needs_parse = set(self.recipe.steps) - set(plain.recipe.steps)
        if needs_parse and not self._is_parsed(self.recipe):
            self._first_look_for = request_id
        if self._first_look_for != request_id:
            return self.result(EXPERIMENT, settings, slot="fit")
        first_look = self.result(EXPERIMENT, plain, slot="first look")
        if first_look is None:
            return None
        if run := self.result(EXPERIMENT, settings, slot="fit", behind=True):
            return run
        st.info(
            "A first look, from plain words. The topics of your recipe replace it as soon as the "
            "text has been read.",
            icon=":material/hourglass_top:",
        )
        return first_look

    def _is_parsed(self, recipe: Recipe) -> bool:
        from semtopic.language.parse import is_parsed

        return is_parsed(self.require_corpus().passage_texts, recipe)

    def _opened_run(self, experiment: Experiment[Settings, Result]) -> Run[Settings, Result] | None:
        entry = self.workspace.entry(self._opened_run_id) if self._opened_run_id else None
        if entry and (entry.kind, entry.corpus_id) == (experiment.kind, self.corpus_id):
            return self.workspace.load(entry.id)
        return None

    def _follow(self, link: dict[str, str]) -> None:
        self.choices = from_link(self.workspace, link)
        self._opened_run_id = self._shown_run_id = link.get("run")
        if self._opened_run_id and not self.workspace.entry(self._opened_run_id):
            self._opened_run_id = self._shown_run_id = None
            raise SemtopicError("This link's run was deleted. Its corpus, recipe and k are open.")

    def _choose(self, choices: Choices) -> None:
        if choices != self.choices:
            self.choices, self._shown_run_id = choices, None
            self._write_link()

    def _write_link(self) -> None:
        self._link = to_link(self.workspace, self.choices)
        if self._link and self._shown_run_id:
            self._link["run"] = self._shown_run_id
        if st.query_params.to_dict() != self._link:
            st.query_params.from_dict(self._link)
