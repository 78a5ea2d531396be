"""The choice of model and k, and the refits that show which topics are stable."""

from dataclasses import replace

import streamlit as st

from semtopic.experiments import topic_stability
from semtopic.topics.model import MAX_K
from semtopic.ui.explored import Explored
from semtopic.ui.model_options import model_options
from semtopic.ui.session import Session

# Matrix entries times topics. Below it the refits take seconds, so nobody need ask for them.
QUICK_REFITS = 10_000_000


def model_controls(session: Session, fitted_k: int | None) -> None:
    """LDA or LSA, and k. `fitted_k` is shown where k was left to us."""

    def choose_model() -> None:
        session.update(model=replace(session.model, model=st.session_state["topics_model"]))

    def choose_k() -> None:
        session.update(model=replace(session.model, k=st.session_state["topics_k"]))

    st.session_state["topics_model"] = session.model.model
    st.session_state["topics_k"] = session.model.k or fitted_k
    st.segmented_control(
        "Model",
        ["lda", "lsa"],
        format_func=str.upper,
        key="topics_model",
        required=True,
        on_change=choose_model,
        help="LDA finds themes that documents mix. LSA finds contrasts, each with two poles.",
    )
    st.number_input(
        "Topics (k)", 1, MAX_K, None, key="topics_k", on_change=choose_k, width=150,
        placeholder="automatic",
    )  # fmt: skip
    model_options(session)


def offer_refits(session: Session, explored: Explored) -> None:
    """Start the refits if they are quick or asked for, and show their progress."""
    if explored.refits or session.recipe != explored.run.settings.recipe:
        return
    fit = explored.fit
    quick = fit.doc_term.nnz * fit.model.k <= QUICK_REFITS and session.model.engine == "default"
    if quick or st.session_state.get("refits_for") == explored.run.id:
        settings = topic_stability.stability_settings(explored.run.settings, fit)
        if session.result(topic_stability.EXPERIMENT, settings, slot="refits", behind=True):
            st.rerun()
    else:
        st.button(
            "Check which topics come back on resampled documents",
            key="start_refits",
            icon=":material/replay:",
            on_click=st.session_state.update,
            kwargs={"refits_for": explored.run.id},
        )
