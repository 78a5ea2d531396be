"""The Preprocess page's views of the whole vocabulary, of one term, and of the user's edits."""

import streamlit as st

from semtopic.charts.vocabulary import STAGE_TITLES, stages_chart, stages_reading
from semtopic.corpus.corpus import Corpus
from semtopic.experiments.vocabulary import Vocabulary, provenance
from semtopic.language.provenance import Source
from semtopic.language.steps.collocations import collocation_table
from semtopic.ui import preprocess_markup as markup
from semtopic.ui.preprocess_controls import change, extend
from semtopic.ui.session import Session
from semtopic.ui.text import literal
from semtopic.ui.widgets import chart, table

_SHOWN_SOURCES = 15


def show_vocabulary(session: Session, vocabulary: Vocabulary) -> None:
    frozen = vocabulary.frozen
    left, right = st.columns([3, 2], gap="large")
    with left:
        figure = stages_chart(vocabulary.stages, tokens_on="tokens" in frozen.recipe.steps)
        chart(figure, stages_reading(vocabulary.stages, frozen), key="vocabulary_steps")
    with right:
        share = st.column_config.ProgressColumn(format="percent", min_value=0, max_value=1)
        terms = vocabulary.table().round(3)
        table(terms, key="vocabulary", height=320, column_config={"Share of texts": share})
    _suggest_stopwords(session, vocabulary)


def show_phrases(vocabulary: Vocabulary) -> None:
    if "collocations" not in vocabulary.frozen.recipe.steps:
        st.info("Turn on **Join phrases** to see which words go together in this corpus.")
        return
    phrases = collocation_table(vocabulary.frozen.learned["collocations"])
    if phrases.empty:
        st.info("No phrase was found. Lower the score or the count in the step's options.")
        return
    table(phrases.round(2), key="phrases", height=320)
    st.caption(
        f"{len(phrases):,} phrases. NPMI is 0 for words that meet by chance and 1 for words that "
        "never appear apart."
    )


def show_provenance(session: Session, corpus: Corpus, vocabulary: Vocabulary) -> None:
    listed = vocabulary.table()
    terms, identities = listed["Term"].tolist(), vocabulary.frozen.identities
    # A name shows the most on first sight: its short forms and its pronouns.
    common = (identities[column] for column in listed.index[:300])
    people = (place for place, term in enumerate(common) if term.category == "person")
    if st.session_state.get("traced_term") not in terms:
        st.session_state["traced_term"] = terms[next(people, 0)]
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    term = bar.selectbox("Term", terms, key="traced_term", width=300)
    if not session.visitor.demo:
        with bar:
            _edit_term(session, term, terms)
    found = provenance(corpus, vocabulary, vocabulary.frozen.vocabulary.index(term), sampled=True)
    texts = [corpus.passage_texts[row] for row in found.rows.tolist()]
    for place, source in enumerate(found.sources[:_SHOWN_SOURCES]):
        _show_source(session, source, texts, key=f"reject_{place}")
    sampled = f"{len(texts):,} of " * (len(texts) < found.n_passages)
    more = len(found.sources) - _SHOWN_SOURCES
    st.caption(
        f"Counted in {sampled}the {found.n_passages:,} texts that have this term."
        + f" {more} rarer ways of writing it are not shown." * (more > 0)
    )


def show_edits(session: Session) -> None:
    recipe = session.recipe
    descriptions = {
        "dropped_terms": "Dropped **{}**",
        "added_stopwords": "Made **{}** a stop word",
        "merged_terms": "Merged **{}** into **{}**",
        "rejected_merges": "Kept **{1}** out of **{2}** ({0})",
    }
    edits = [(name, edit) for name in descriptions for edit in getattr(recipe, name)]
    if not edits:
        st.info("No edits yet. Under **Trace a term** you can drop, merge and unmerge terms.")
    for place, (name, edit) in enumerate(edits[:50]):
        row = st.container(horizontal=True, vertical_alignment="center")
        parts = [edit] if isinstance(edit, str) else edit
        row.markdown(descriptions[name].format(*map(literal, parts)))
        others = tuple(other for other in getattr(recipe, name) if other != edit)
        row.button(
            "Undo", key=f"undo_{place}", type="tertiary", icon=":material/undo:",
            on_click=change, args=(session,), kwargs={name: others},
        )  # fmt: skip
    if len(edits) > 1:
        st.button(
            f"Undo all {len(edits):,}", key="undo_all", on_click=change, args=(session,),
            kwargs=dict.fromkeys(descriptions, ()),
        )  # fmt: skip


def _suggest_stopwords(session: Session, vocabulary: Vocabulary) -> None:
    def add() -> None:
        extend(session, "added_stopwords", st.session_state["suggested_stopword"])

    words = vocabulary.suggested_stopwords()
    if words and "stopwords" in session.recipe.steps and not session.visitor.demo:
        st.session_state["suggested_stopword"] = None
        st.pills(
            "These are in many of your texts. Click one to make it a stop word.", words,
            format_func=literal, key="suggested_stopword", on_change=add, wrap=True,
        )  # fmt: skip


def _edit_term(session: Session, term: str, terms: list[str]) -> None:
    def merge() -> None:
        if (target := st.session_state["merge_target"]) not in (None, term):
            extend(session, "merged_terms", (term, target))
            st.session_state["traced_term"] = target

    st.session_state["merge_target"] = None
    st.selectbox(
        "Merge it into", terms, index=None, key="merge_target", on_change=merge, width=260,
        placeholder="Another term",
    )  # fmt: skip
    st.button(
        "Drop it", key="drop_term", icon=":material/delete:", on_click=extend,
        args=(session, "dropped_terms", term),
    )  # fmt: skip


def _show_source(session: Session, source: Source, texts: list[str], *, key: str) -> None:
    about, sentences = st.container(border=True).columns([1, 3])
    by = ", ".join(STAGE_TITLES[step] for step in source.steps) or "As written"
    about.markdown(f"**{literal(source.words)}** × {source.count:,}  \n:gray[:small[{by}]]")
    if source.rejection and not session.visitor.demo:
        about.button(
            "Reject", key=key, type="tertiary", icon=":material/call_split:", on_click=extend,
            args=(session, "rejected_merges", source.rejection),
            help="Keep these words out of this term, everywhere in the corpus.",
        )  # fmt: skip
    glosses = [example.token.gloss for example in source.examples]
    for place, example in enumerate(source.examples):
        is_new = glosses[place] not in (None, *glosses[:place])
        sentences.html(markup.in_sentence(texts[example.row], example, with_gloss=is_new))
