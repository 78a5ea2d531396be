"""The Classify page's controls."""

from collections import Counter
from dataclasses import replace

import streamlit as st

from semtopic.corpus.corpus import Corpus
from semtopic.evaluation.classification_svm import Kernel
from semtopic.experiments.classify import EXPERIMENT
from semtopic.experiments.classify_task import (
    FOLD_RANGE,
    ClassifySettings,
    label_counts,
    usual_test_value,
)
from semtopic.runtime.records import content_key
from semtopic.topics.model import MAX_K
from semtopic.ui.session import Session

_KERNELS: dict[Kernel, str] = {"linear": "Straight (linear)", "rbf": "Curved (RBF)"}
_MOST_SPLIT_VALUES = 20


def choose_settings(session: Session, corpus: Corpus) -> ClassifySettings:
    """Draw the controls in one row, and give what they say."""
    opened = session.opened_settings(EXPERIMENT) or ClassifySettings()
    # Another corpus, or a link to a run, starts the widgets afresh.
    scope = content_key(session.corpus_id, opened)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        target = _choose_target(corpus, opened, scope)
        _choose_model(session)
        with st.popover("Testing and kernel", icon=":material/tune:"):
            settings = _choose_testing(corpus, opened, scope)
            kernel = st.radio(
                "Boundary between classes",
                _KERNELS,
                index=list(_KERNELS).index(opened.kernel),
                format_func=_KERNELS.__getitem__,
                key=f"classify_kernel_{scope}",
                persist_state="session",
                help="The SVM's kernel. Its C is chosen inside the training documents.",
            )
    return replace(
        settings, recipe=session.recipe, model=session.model, target=target, kernel=kernel
    )


def _choose_target(corpus: Corpus, opened: ClassifySettings, scope: str) -> str | None:
    counts = label_counts(corpus)
    names = {"": "Every class"} | {
        name: f"{name} ({count:,}) against the rest" for name, count in counts.items()
    }
    # Where most documents have several labels, only one class against the rest makes sense.
    several = sum(len(labels) > 1 for labels in corpus.label_sets)
    target = opened.target or (next(iter(counts)) if several > len(corpus) / 2 else "")
    chosen = st.selectbox(
        "What to predict",
        names,
        index=list(names).index(target) if target in names else 0,
        format_func=names.__getitem__,
        key=f"classify_target_{scope}",
        persist_state="session",
        width=320,
    )
    return chosen or None


def _choose_model(session: Session) -> None:
    state = st.session_state

    def adopt() -> None:
        model = replace(session.model, model=state["classify_model"], k=state["classify_k"])
        session.update(model=model)

    state["classify_model"], state["classify_k"] = session.model.model, session.model.k
    st.segmented_control(
        "Topic model", ["lda", "lsa"], format_func=str.upper, key="classify_model", required=True,
        on_change=adopt,
    )  # fmt: skip
    st.number_input(
        "Topics (k)", 1, MAX_K, value=None, key="classify_k", placeholder="automatic", width=170,
        on_change=adopt, help="A classifier often gains from more topics than a reader wants.",
    )  # fmt: skip


def _choose_testing(corpus: Corpus, opened: ClassifySettings, scope: str) -> ClassifySettings:
    values = _split_values(corpus, opened.split_column)
    columns = ["", *values]
    column = st.selectbox(
        "Test by",
        columns,
        index=columns.index(opened.split_column or ""),
        format_func=lambda name: f"My own split in “{name}”" if name else "Cross-validation",
        key=f"classify_split_{scope}",
        persist_state="session",
    )
    if not column:
        folds = st.number_input(
            "Folds", *FOLD_RANGE, opened.folds, key=f"classify_folds_{scope}",
            persist_state="session", help="Each fold is tested by a model of the other folds.",
        )  # fmt: skip
        return ClassifySettings(folds=folds)
    usual = usual_test_value(values[column])
    wanted = opened.test_value if opened.test_value in values[column] else usual
    value = st.selectbox(
        "Test rows have the value",
        values[column],
        index=0 if wanted is None else values[column].index(wanted),
        format_func=lambda value: value or "(blank)",
        key=f"classify_test_value_{scope}_{column}",
        persist_state="session",
    )
    return ClassifySettings(split_column=column, test_value=None if value == usual else value)


def _split_values(corpus: Corpus, opened: str | None) -> dict[str, list[str]]:
    """The columns that could hold a split, with their values, the rarest first."""
    counts = {name: Counter(cells) for name, cells in corpus.columns.items()}
    return {
        name: sorted(found, key=found.__getitem__)
        for name, found in counts.items()
        if name == opened or (name != corpus.roles.label and 2 <= len(found) <= _MOST_SPLIT_VALUES)
    }
