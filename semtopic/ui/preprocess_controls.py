"""The Preprocess page's presets, toggles and options. Each is bound to the recipe."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from semtopic.corpus.readers.decoding import decode
from semtopic.language.accuracy import ACCURACY
from semtopic.language.descriptions import EXPLANATIONS, TITLES
from semtopic.language.recipe import (
    CATEGORIES,
    COLLOCATION_THRESHOLDS,
    PRESETS,
    STEPS,
    WORD_CLASSES,
    Recipe,
)
from semtopic.language.stopwords import stopword_languages
from semtopic.ui.session import Session
from semtopic.ui.shell import shown_errors

_EARLIER = "preprocess_earlier"
_PRESETS_HELP = (
    "**Raw** splits at spaces. **Plain** is what anyone would do, and so the fair baseline. "
    "**Recommended** adds base forms: on eight corpora no recipe clearly beat plain, and this one "
    "spares you topics like “award, awards”. **Semantic** has all nine steps."
)


def change(session: Session, **options: Any) -> None:
    """Change the recipe, remembering the one before for comparison."""
    with shown_errors():
        recipe = replace(session.recipe, **options)
        if recipe != session.recipe:
            st.session_state[_EARLIER] = (session.recipe, recipe)
            session.update(recipe=recipe)


def extend(session: Session, option: str, *values: object) -> None:
    """Add to one of the recipe's lists."""
    change(session, **{option: (*getattr(session.recipe, option), *values)})


def earlier_recipe(session: Session) -> Recipe:
    """The recipe before the last change on this page, or else a baseline."""
    before, after = st.session_state.get(_EARLIER, (None, None))
    if after == session.recipe:
        return before
    return session.recipe.with_steps("raw" if session.recipe.name == "plain" else "plain")


def show_presets(session: Session) -> None:
    def choose() -> None:
        if name := st.session_state["preset"]:
            change(session, steps=PRESETS[name])

    st.session_state["preset"] = session.recipe.name if session.recipe.name in PRESETS else None
    st.segmented_control(
        "Presets",
        PRESETS,
        format_func=str.title,
        key="preset",
        on_change=choose,
        help=_PRESETS_HELP,
    )


def show_steps(session: Session) -> None:
    def toggle(step: str) -> None:
        others = tuple(other for other in session.recipe.steps if other != step)
        change(session, steps=(*others, step) if st.session_state[f"step_{step}"] else others)

    rows = st.container(gap=None)
    for step in STEPS:
        st.session_state[f"step_{step}"] = step in session.recipe.steps
        row = rows.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", height=42, border=False
        )
        row.toggle(
            f"{TITLES[step]} :gray[:small[({step})]]",
            key=f"step_{step}",
            help="\n\n".join(filter(None, [EXPLANATIONS[step], ACCURACY.get(step)])),
            on_change=toggle,
            args=(step,),
            width="stretch",
        )
        if step in _OPTIONS:
            with row.popover(":material/tune:", type="tertiary", help=f"Options for {step}"):
                _OPTIONS[step](session)
    with rows.popover("Frequency filter", icon=":material/filter_alt:", type="tertiary"):
        _frequency_options(session)


def _option(
    session: Session, name: str, widget: Callable[..., Any], *args: Any, **more: Any
) -> None:
    """A widget for the recipe's field `name`."""

    def take() -> None:
        value = st.session_state[name]
        change(session, **{name: tuple(value) if isinstance(value, list) else value})

    value = getattr(session.recipe, name)
    st.session_state[name] = list(value) if isinstance(value, tuple) else value
    widget(*args, key=name, on_change=take, **more)


def _token_options(session: Session) -> None:
    _option(session, "keep_case", st.checkbox, "Keep upper and lower case apart")
    _option(session, "keep_numbers", st.checkbox, "Keep bare numbers")
    _option(session, "keep_urls", st.checkbox, "Keep web addresses")
    _option(session, "keep_emails", st.checkbox, "Keep e-mail addresses")


def _collocation_options(session: Session) -> None:
    def rescore() -> None:  # one score's threshold means nothing for the other
        score = st.session_state["collocation_score"]
        change(session, collocation_score=score, collocation_threshold=None)

    score = st.session_state["collocation_score"] = session.recipe.collocation_score
    names = {"npmi": "Normalised PMI, up to 1", "pmi": "PMI, in bits"}
    st.radio(
        "Score", names, format_func=names.__getitem__, key="collocation_score", on_change=rescore
    )
    _option(
        session, "collocation_threshold", st.number_input, "Lowest score", value=None,
        step=0.05 if score == "npmi" else 0.5, placeholder=f"{COLLOCATION_THRESHOLDS[score]}",
    )  # fmt: skip
    _scaled_option(session, "collocation_min_count", "Fewest occurrences")


def _entity_options(session: Session) -> None:
    _option(
        session, "entity_categories", st.pills, "Make one term of each", CATEGORIES,
        selection_mode="multi", help="The others stay ordinary words.",
    )  # fmt: skip
    _option(
        session, "dropped_categories", st.pills, "Remove altogether", CATEGORIES,
        selection_mode="multi",
    )  # fmt: skip


def _tag_options(session: Session) -> None:
    _option(session, "word_classes", st.pills, "Keep only", WORD_CLASSES, selection_mode="multi")


def _stopword_options(session: Session) -> None:
    def upload() -> None:
        if file := st.session_state["stopword_file"]:
            with shown_errors():
                lines = decode(file.getvalue(), None)[0].replace(",", "\n").splitlines()
                extend(session, "added_stopwords", *lines)

    _option(session, "keep_negation", st.checkbox, "Keep negations, as in “not good”")
    _option(
        session, "stopword_language", st.selectbox, "Language of the list", stopword_languages(),
        index=None, format_func=str.title, placeholder="Detected",
    )  # fmt: skip
    if session.visitor.demo:
        return
    for name, label in (("added_stopwords", "Also remove"), ("removed_stopwords", "Never remove")):
        _option(
            session, name, st.multiselect, label, getattr(session.recipe, name),
            accept_new_options=True, placeholder="Type a word",
        )  # fmt: skip
    st.file_uploader(
        "Add a list, with one word a line", ["txt", "csv"], key="stopword_file", on_change=upload,
        max_upload_size=1,
    )  # fmt: skip


def _frequency_options(session: Session) -> None:
    _scaled_option(session, "min_documents", "Fewest texts that a term must be in")
    _option(
        session, "max_share", st.slider, "Largest share of texts that it may be in", 0.01, 1.0,
        format="percent", help="Below 100%, this also removes filler words, whatever the steps.",
    )  # fmt: skip
    _option(session, "max_terms", st.number_input, "Most terms", min_value=1, step=1000)


def _scaled_option(session: Session, name: str, label: str) -> None:
    placeholder = "Scaled to the corpus"
    _option(session, name, st.number_input, label, min_value=1, value=None, placeholder=placeholder)


_OPTIONS = {
    "tokens": _token_options,
    "collocations": _collocation_options,
    "entities": _entity_options,
    "tags": _tag_options,
    "stopwords": _stopword_options,
}
