"""Trying several settings on the same folds and seeds, so that their scores can be paired.

An *arm* is one recipe with one model. On each fold its terms and topics are learned from the
training documents alone, and that one fit serves every metric.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product

import numpy as np
from scipy.sparse import vstack

from semtopic.corpus.corpus import Corpus
from semtopic.errors import SemtopicError
from semtopic.evaluation.agreement import label_agreement
from semtopic.evaluation.classification import (
    NO_CLASS,
    class_targets,
    macro_f1,
    predict_from_topics,
    stratified_folds,
)
from semtopic.evaluation.coherence import Reference, coherence_reference, diversity, topic_npmi
from semtopic.evaluation.effects import Effect, fold_shares, paired_effect
from semtopic.evaluation.metrics import METRICS
from semtopic.evaluation.resampling import resample_rows
from semtopic.evaluation.stability import matched_similarity
from semtopic.experiments.fit import Fit, FitSettings
from semtopic.experiments.topic_view import TopicView, view_topics
from semtopic.language.columns import Parse
from semtopic.language.parse import parse
from semtopic.language.recipe import Recipe
from semtopic.language.terms import apply_terms, learn_terms
from semtopic.runtime.parallel import parallel_map
from semtopic.topics.changes import SKETCHED_TERMS, Sketch, Topic
from semtopic.topics.fitting import first_k, fit_model, infer_topics
from semtopic.topics.model import MAX_SEED, ModelSettings
from semtopic.topics.ranking import top_terms

FOLDS = 10
FEWEST_DOCUMENTS = 5
_SMALLEST_CLASS = 5
_ALWAYS_TRAINS = -1


@dataclass(frozen=True, eq=False)
class Bench:
    """The folds, labels and reference text that all arms share."""

    corpus: Corpus
    folds: np.ndarray  # (repeats, n_documents) the fold that tests each document
    codes: np.ndarray | None  # (n_documents,) classes, if there are any to tell apart
    reference: Reference  # the text of the tested documents

    @property
    def shape(self) -> tuple[int, int]:
        """Repeats and folds."""
        return len(self.folds), int(self.folds.max()) + 1

    @property
    def tested(self) -> np.ndarray:
        return self.folds[0] != _ALWAYS_TRAINS

    @property
    def labelled(self) -> bool:
        return self.codes is not None


@dataclass(frozen=True, eq=False)
class Trial:
    """One arm's results on a bench."""

    scores: dict[str, np.ndarray]  # by metric, (repeats, folds)
    doc_topics: list[list[np.ndarray]]  # by repeat and fold, (n_documents, k)
    seconds: float  # of one fit with its preprocessing
    sketch: Sketch  # of the first fold's fit, like `term_counts`
    term_counts: dict[str, int]

    def mean(self, metric: str) -> float:
        return float(self.scores[metric].mean())


@dataclass(frozen=True, eq=False)
class _FoldResult:
    doc_topic: np.ndarray
    predicted: np.ndarray  # (n_documents,) NO_CLASS outside the fold
    scores: dict[str, float]
    seconds: float
    view: TopicView | None


def distinct_documents(corpus: Corpus) -> int:
    """How many documents with text there are, counting copies once."""
    return len(np.unique(corpus.groups[_with_text(corpus)]))


def trial_sample(corpus: Corpus, most: int, seed: int, *, fewest: int = FOLDS) -> Corpus:
    """The documents with text, or a random sample of about `most` passages of them."""
    if (found := distinct_documents(corpus)) < FEWEST_DOCUMENTS:
        raise SemtopicError(
            f"Telling an effect from noise takes {FEWEST_DOCUMENTS} distinct documents or more, "
            f"and this corpus has {found}. Add documents, or read each paragraph as one."
        )
    kept = _with_text(corpus)
    share = max(most / np.isin(corpus.passage_document, kept).sum(), fewest / found)
    if share < 1:
        kept = kept[resample_rows(corpus.groups[kept], seed, share)]
    return corpus if len(kept) == len(corpus) else corpus.take(kept)


def set_bench(
    corpus: Corpus,
    *,
    seed: int,
    folds: int = FOLDS,
    repeats: int = 1,
    tested: np.ndarray | None = None,
) -> Bench:
    """Deal the `tested` documents (by default all) into folds; the others always train."""
    tested = np.arange(len(corpus)) if tested is None else tested
    groups = corpus.groups[tested]
    targets = class_targets([corpus.labels[i] for i in tested], groups, least=_SMALLEST_CLASS)
    code_of: dict[str | None, int] = {label: code for code, label in enumerate(targets.classes)}
    codes = np.array([code_of.get(label, NO_CLASS) for label in corpus.labels])
    folds = min(folds, len(np.unique(groups)))
    dealt = np.full((repeats, len(corpus)), _ALWAYS_TRAINS)
    for repeat in range(repeats):
        dealt[repeat, tested] = stratified_folds(targets.codes, groups, folds, seed=seed + repeat)
    rows = np.flatnonzero(np.isin(corpus.passage_document, tested))
    reference = coherence_reference([corpus.passage_texts[row] for row in rows])
    return Bench(corpus, dealt, codes if targets.usable else None, reference)


def affordable_repeats(corpus: Corpus) -> int:
    """Small corpora are the noisiest and the cheapest, so their folds are dealt several times."""
    return int(np.clip(4_000_000 // sum(map(len, corpus.passage_texts)), 1, 3))


def with_settled_k(corpus: Corpus, recipe: Recipe, model: ModelSettings) -> ModelSettings:
    """The model with a number for k, which must not vary with an arm or a fold."""
    if model.k is not None:
        return model
    plain = recipe.with_steps("plain")
    _, terms = learn_terms(parse(corpus.passage_texts, plain), plain)
    return replace(model, k=first_k(terms.doc_term))


def run_trials(bench: Bench, arms: Sequence[FitSettings], *, stage: str) -> Iterator[Trial]:
    """Each arm's trial, in order and as it finishes."""
    if not arms:
        return
    parsed = parse(bench.corpus.passage_texts, *(arm.recipe for arm in arms))
    repeats, folds = bench.shape
    tasks = list(product(arms, range(repeats), range(folds)))
    results = parallel_map(partial(_fit_fold, bench, parsed), tasks, stage=stage, threads=True)
    while finished := list(islice(results, repeats * folds)):
        yield _gather(bench, finished)


def effects_between(
    bench: Bench, before: Trial, after: Trial, *, comparisons: int
) -> dict[str, Effect]:
    """The effect on each metric. `comparisons` is how many such pairs are judged together."""
    effects = {}
    for name, metric in METRICS.items():
        if name not in before.scores:
            continue
        least_margin = 0.0
        if name == "f1" and bench.codes is not None and not _same_fits(before, after):
            # Equal predictions for n documents leave room for about 3 in n to differ.
            labelled = bench.tested & (bench.codes != NO_CLASS)
            least_margin = 3 / len(np.unique(bench.corpus.groups[labelled]))
        effects[name] = paired_effect(
            before.scores[name], after.scores[name], smallest=metric.smallest,
            comparisons=comparisons, least_margin=least_margin,
        )  # fmt: skip
    return effects


def topic_shift(before: Trial, after: Trial, *, comparisons: int) -> Effect:
    """How alike two refits of one arm are (before), against a fit of each arm (after).

    "Hurt" thus means that the topics differ by more than refitting alone makes them differ.
    """
    within = (before.scores["stability"] + after.scores["stability"]) / 2
    across = np.array(list(map(_likeness, before.doc_topics, after.doc_topics)))
    smallest = METRICS["stability"].smallest
    return paired_effect(within, across, smallest=smallest, comparisons=comparisons)


def sketch_of(view: TopicView) -> Sketch:
    """The topics as the Topics page shows them."""
    topics = tuple(_topic(view, position) for position in range(len(view)))
    return Sketch(topics, view.doc_topic, view.main_topic)


def _topic(view: TopicView, position: int) -> Topic:
    index, label = view.topics[position], view.labels[position]
    named = bool(view.name_given(position))
    if not view.signed:
        return Topic(index, label, tuple(view.top_words(position, SKETCHED_TERMS)), named=named)
    # Both poles, since which of them is the positive one may change from fit to fit.
    weights = view.topic_term[position]
    leading = top_terms(np.abs(weights)[None], SKETCHED_TERMS)[0]
    terms, negative = (
        tuple(view.vocabulary[term] for term in ids)
        for ids in (leading, leading[weights[leading] < 0])
    )
    return Topic(index, label, terms, negative, named)


def _fit_fold(bench: Bench, parsed: Parse, task: tuple[FitSettings, int, int]) -> _FoldResult:
    arm, repeat, fold = task
    corpus, held_out = bench.corpus, bench.folds[repeat] == fold
    train_rows = np.flatnonzero(~held_out[corpus.passage_document])
    test_rows = np.flatnonzero(held_out[corpus.passage_document])
    # Mixed, so that arms that differ in seed alone share none.
    seed = int(np.random.default_rng([arm.model.seed, repeat, fold]).integers(MAX_SEED))
    training = parsed.take(train_rows)

    started = time.thread_time()
    frozen, terms = learn_terms(training, arm.recipe)
    model = fit_model(terms.doc_term, replace(arm.model, seed=seed), vocabulary=frozen.vocabulary)
    seconds = time.thread_time() - started

    unseen = apply_terms(parsed.take(test_rows), frozen).doc_term
    doc_term = vstack([terms.doc_term, unseen], format="csr")
    doc_term = doc_term[np.argsort(np.concatenate([train_rows, test_rows]))]
    model = replace(model, doc_topic=infer_topics(model, doc_term))
    doc_topic = corpus.roll_up(model.doc_topic, np.asarray(doc_term.sum(axis=1)))

    npmi = topic_npmi(model.topic_term, frozen.surface, bench.reference)
    scores = {"npmi": float(npmi.mean()), "diversity": diversity(model.topic_term, frozen.surface)}
    predicted = np.full(len(corpus), NO_CLASS)
    if bench.codes is not None:
        labels = [corpus.labels[i] for i in np.flatnonzero(bench.tested)]
        scores["label_agreement"] = label_agreement(doc_topic[bench.tested], labels)
        predicted[held_out] = predict_from_topics(
            doc_topic[~held_out], bench.codes[~held_out], doc_topic[held_out], signed=model.signed
        )
    shown = repeat == fold == 0
    view = view_topics(Fit(frozen, doc_term, model, doc_topic, npmi, scores)) if shown else None
    return _FoldResult(doc_topic, predicted, scores, seconds, view)


def _gather(bench: Bench, results: list[_FoldResult]) -> Trial:
    _, folds = bench.shape
    repeats = [results[start : start + folds] for start in range(0, len(results), folds)]
    scores = {
        name: np.reshape([result.scores[name] for result in results], bench.shape)
        for name in results[0].scores
    }
    doc_topics = [[result.doc_topic[bench.tested] for result in repeat] for repeat in repeats]
    scores["stability"] = np.array([_likeness(fits, fits) for fits in doc_topics])
    if bench.codes is not None:
        scores["f1"] = np.array([
            _pooled_f1(bench.codes, np.max([result.predicted for result in repeat], axis=0), dealt)
            for repeat, dealt in zip(repeats, bench.folds, strict=True)
        ])  # fmt: skip
    view = results[0].view
    assert view is not None
    return Trial(
        scores=scores,
        doc_topics=doc_topics,
        seconds=float(np.median([result.seconds for result in results])),
        sketch=sketch_of(view),
        term_counts=dict(zip(view.vocabulary, map(int, view.term_counts), strict=True)),
    )


def _pooled_f1(codes: np.ndarray, predicted: np.ndarray, dealt: np.ndarray) -> np.ndarray:
    """Macro-F1 is taken over all folds at once, since one fold may lack a small class."""

    def score(folds: np.ndarray) -> float:
        used = np.isin(dealt, folds)
        return macro_f1(codes[used], predicted[used])

    return fold_shares(score, int(dealt.max()) + 1)


def _likeness(fits: list[np.ndarray], others: list[np.ndarray]) -> np.ndarray:
    """Each fold's share of the mean similarity of matched topics between different folds."""
    n = len(fits)
    pairs = np.zeros((n, n))
    for a, b in product(range(n), repeat=2):
        if b < a and fits is others:
            pairs[a, b] = pairs[b, a]
        elif a != b:
            k = max(fits[a].shape[1], others[b].shape[1])
            pairs[a, b] = matched_similarity(fits[a], others[b]).sum() / k
    return fold_shares(lambda f: pairs[np.ix_(f, f)].sum() / (len(f) * (len(f) - 1)), n)


def _same_fits(before: Trial, after: Trial) -> bool:
    pairs = zip(before.doc_topics[0], after.doc_topics[0], strict=True)
    return all(np.array_equal(a, b) for a, b in pairs)


def _with_text(corpus: Corpus) -> np.ndarray:
    return np.flatnonzero([bool(text.strip()) for text in corpus.clean_texts])
