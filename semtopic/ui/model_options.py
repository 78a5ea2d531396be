"""The model settings that most people never need, in a popover."""

from dataclasses import replace
from typing import Any, get_args

import streamlit as st

from semtopic.topics.model import MAX_SEED, PRIOR_RANGE, Engine, Weighting
from semtopic.ui.session import Session

ENGINE_NAMES = {
    "default": "semtopic's own (the default)",
    "argmax": "The paper's rule (argmax)",
    "gensim": "gensim (online LDA)",
}
WEIGHTING_NAMES = {"counts": "Counts", "tfidf": "tf-idf", "log-entropy": "Log-entropy"}


def model_options(session: Session) -> None:
    """Engine and priors for LDA, weighting for LSA, and the seed. They hold for every page."""

    def bound(name: str) -> dict[str, Any]:
        key = f"model_{name}"

        def choose() -> None:
            session.update(model=replace(session.model, **{name: st.session_state[key]}))

        st.session_state[key] = getattr(session.model, name)
        return {"key": key, "on_change": choose}

    with st.popover("Options", icon=":material/tune:"):
        if session.model.model == "lsa":
            st.radio(
                "Term weights", get_args(Weighting), format_func=WEIGHTING_NAMES.__getitem__,
                help="With counts, the commonest terms and the longest documents lead. The other "
                "two favour terms that tell documents apart.",
                **bound("weighting"),
            )  # fmt: skip
        else:
            st.radio(
                "Engine", get_args(Engine), format_func=ENGINE_NAMES.__getitem__, **bound("engine")
            )
            for name, label, meaning in (
                ("alpha", "Mixing of topics (prior α)", "each document keeps to fewer topics"),
                ("beta", "Breadth of topics (prior β)", "each topic keeps to fewer terms"),
            ):
                st.number_input(
                    label, *PRIOR_RANGE, None, 0.01, "%g", placeholder="automatic",
                    help=f"With a lower value, {meaning}. Empty leaves it to the engine.",
                    **bound(name),
                )  # fmt: skip
        st.number_input(
            "Seed", 0, MAX_SEED, help="The same seed gives the same topics.", **bound("seed")
        )
