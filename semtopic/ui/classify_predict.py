"""Predictions on the Classify page: for the corpus's unlabelled rows, and for new text."""

import numpy as np
import pandas as pd
import streamlit as st

from semtopic.corpus.corpus import Corpus
from semtopic.experiments import apply
from semtopic.experiments.classify_task import unlabelled_documents
from semtopic.language.parse import is_parsed
from semtopic.runtime import cache
from semtopic.runtime.records import content_key
from semtopic.ui.classify_results import ClassifyRun
from semtopic.ui.corpus_upload import new_documents
from semtopic.ui.session import Session
from semtopic.ui.widgets import table

_MARGIN = (
    "Margin is the label's lead over the runner-up: check those near 0 first. "
    "The other columns are the topics."
)


def show_unlabelled(run: ClassifyRun, corpus: Corpus, topic_labels: list[str]) -> None:
    """The rows without a label, the least certain first."""
    frame = apply.prediction_table(corpus, run.result.prediction, topic_labels)
    frame = frame.iloc[unlabelled_documents(corpus)].sort_values("margin", kind="stable")
    st.markdown("These documents helped to shape the topics, and now have a predicted label.")
    _show_predictions(frame, key="predicted_labels")


def show_new_text(
    session: Session, run: ClassifyRun, corpus: Corpus, topic_labels: list[str]
) -> None:
    if session.visitor.demo:
        st.info("This demo takes no text from visitors. Install semtopic to label your own.")
        return
    documents = new_documents("classify_new")
    if documents is None:
        return
    # Kept in the tab alone: new text is not stored, so no colleague sees it.
    wanted = (run.id, documents.key)
    if st.session_state.get("classify_new_for") != wanted:
        prediction = _predict(session, run, corpus, documents)
        if prediction is None:
            return
        st.session_state.update(classify_new_for=wanted, classify_new_prediction=prediction)
    prediction = st.session_state["classify_new_prediction"]
    _show_predictions(
        apply.prediction_table(documents, prediction, topic_labels), key="new_documents"
    )


def _predict(
    session: Session, run: ClassifyRun, corpus: Corpus, documents: Corpus
) -> apply.Prediction | None:
    """None while a job parses the documents."""
    texts, recipe = documents.passage_texts, run.settings.recipe
    if not is_parsed(texts, recipe):
        st.session_state["classify_new_parsed"] = documents.key
        session.result(apply.EXPERIMENT, apply.NewTexts(recipe, texts), slot="new documents")
        if not is_parsed(texts, recipe):
            return None
    with st.spinner("Labelling"):
        prediction = apply.predict(run.result.predictor, documents)
    if st.session_state.get("classify_new_parsed") == documents.key:
        # No corpus owns these parses, so deleting one would never remove them.
        cache.forget(map(content_key, set(texts) - set(corpus.passage_texts)))
    return prediction


def _show_predictions(frame: pd.DataFrame, *, key: str) -> None:
    figures = frame.select_dtypes("number").columns
    config = {name: st.column_config.NumberColumn(format="%.2f") for name in figures}
    table(frame, key=key, column_config=config)
    st.caption(_MARGIN)
    if blank := np.count_nonzero(frame["predicted"] == ""):
        st.info(f"Left without a label, having no term that the model knows: {blank:,}.")
