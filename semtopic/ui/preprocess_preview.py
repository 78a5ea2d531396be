"""One text before and after the recipe, and the vocabulary that the preview is made with."""

from dataclasses import replace

import streamlit as st

from semtopic.corpus.corpus import Corpus
from semtopic.experiments.vocabulary import (
    EXPERIMENT,
    Vocabulary,
    VocabularySettings,
    learn_vocabulary,
)
from semtopic.language.descriptions import NEUTRAL_STEPS
from semtopic.language.parse import parse
from semtopic.language.recipe import Recipe
from semtopic.language.terms import FrozenRecipe, learn_terms
from semtopic.language.trace import trace
from semtopic.ui import preprocess_markup as markup
from semtopic.ui.session import Session
from semtopic.ui.text import literal

_IN_PLACE = 8_000_000  # characters whose terms take about a second; more is left to a job
_SHOWN_TOKENS = 700
_PANE_HEIGHT = 340


def vocabulary_of(session: Session, corpus: Corpus) -> Vocabulary | None:
    """The recipe learned on the corpus, or None while a job works on it."""
    if sum(map(len, corpus.passage_texts)) > _IN_PLACE:
        run = session.result(EXPERIMENT, VocabularySettings(session.recipe), slot="vocabulary")
        return run.result if run else None
    if not session.parsed(session.recipe):
        return None
    return _learned(session.corpus_id, session.recipe, corpus)


@st.cache_resource(max_entries=8, show_spinner=False)
def _learned(corpus_id: str | None, recipe: Recipe, _corpus: Corpus) -> Vocabulary:
    return learn_vocabulary(_corpus, VocabularySettings(recipe))


def show_preview(corpus: Corpus, recipe: Recipe, frozen: FrozenRecipe | None) -> None:
    """Until the corpus has been read, the steps that need no parse stand in."""
    texts = corpus.passage_texts
    bar = st.container(horizontal=True, vertical_alignment="center")
    number = bar.number_input(
        "Text to preview", 1, len(texts), key=f"previewed_{len(texts)}", width=130,
        label_visibility="collapsed",
    )  # fmt: skip
    title = corpus.titles[corpus.passage_document[number - 1]]
    bar.caption(f"of {len(texts):,}: **{literal(title[:80])}**")

    text = texts[number - 1]
    if frozen is None:
        steps = tuple(step for step in recipe.steps if step in NEUTRAL_STEPS)
        quick = replace(recipe, steps=steps, min_documents=1, max_share=1.0)
        frozen = learn_terms(parse([text], quick), quick)[0]
    tokens = trace(parse([text], frozen.recipe), frozen).text(0)
    shown = tokens[:_SHOWN_TOKENS]
    for pane, name, draw in zip(
        st.columns([3, 2], gap="xsmall"),
        ("Before", "After"),
        (markup.before, markup.after),
        strict=True,
    ):
        with pane.container(height=_PANE_HEIGHT, key=f"preview_{name.lower()}", gap="xxsmall"):
            st.caption(f"**{name}**")
            st.html(draw(text, shown))
    st.html(markup.legend(shown))
    notes = ["Point at a marked word to see what happened to it."]
    if len(tokens) > len(shown):
        notes.append("Only the opening is shown; all of the text is modelled.")
    if waiting := [step for step in recipe.steps if step not in frozen.recipe.steps]:
        notes = [f"Still to come, once the corpus has been read: {', '.join(waiting)}."]
    st.caption(" ".join(notes))
