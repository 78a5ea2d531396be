"""How much of each topic there is in each group of documents, and in each calendar period."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from scipy.special import stdtrit

from semtopic.corpus.corpus import Corpus
from semtopic.errors import SemtopicError
from semtopic.experiments.topic_view import TopicView

Period = Literal["day", "week", "month", "quarter", "year", "decade"]
PERIODS: tuple[Period, ...] = get_args(Period)

BLANK, OTHERS = "(blank)", "(all others)"
MOST_GROUPS = 40
MOST_PERIODS = 400
USUAL_PERIODS = 60


@dataclass(frozen=True, eq=False)
class GroupShares:
    """Mean topic shares with 95% intervals. Documents without terms are left out.

    A mean is NaN where a group is empty, and an interval where it has one distinct document.
    """

    groups: tuple[str, ...]
    counts: np.ndarray  # (n_groups,) documents
    mean: np.ndarray  # (n_groups, n_shown)
    low: np.ndarray
    high: np.ndarray


@dataclass(frozen=True, eq=False)
class Timeline:
    """Shares in every calendar period from the first dated document to the last."""

    period: Period
    starts: np.ndarray  # (n_periods,) datetime64[D]
    shares: GroupShares
    undated: int


def category_columns(corpus: Corpus) -> dict[str, np.ndarray]:
    """The label, and every other column whose values repeat, as arrays of text."""
    categories = {}
    if corpus.classes:
        labels = [BLANK if label is None else label for label in corpus.labels]
        categories[corpus.roles.label or "label"] = np.array(labels, dtype=object)
    for name, column in corpus.columns.items():
        if name not in categories and name not in (corpus.roles.id, corpus.roles.date):
            values = pd.Series(column).replace("", BLANK)
            if 2 <= values.nunique() <= max(2, 0.75 * (values != BLANK).sum()):
                categories[str(name)] = values.to_numpy(dtype=object)
    return categories


def shares_by_category(view: TopicView, corpus: Corpus, values: np.ndarray) -> GroupShares:
    """Shares for each value in alphabetical or numeric order. The rarest of many are pooled."""
    counts = pd.Series(values).value_counts()
    kept = counts.index if len(counts) <= MOST_GROUPS else counts.index[: MOST_GROUPS - 1]
    numbers = pd.to_numeric(kept, errors="coerce").fillna(np.inf)
    ordered = sorted(zip(kept == BLANK, numbers, kept.str.casefold(), kept, strict=True))
    groups = [group for *_, group in ordered]
    codes = pd.Index(groups).get_indexer(values)
    if len(kept) < len(counts):
        codes[codes < 0] = len(groups)
        groups.append(OTHERS)
    return _group_shares(view, corpus, codes, tuple(groups))


def usable_periods(corpus: Corpus) -> tuple[Period, ...]:
    """The periods that give a readable chart, finest first; none without dates."""
    dates = corpus.dates[~np.isnat(corpus.dates)]
    if not len(dates):
        return ()
    return tuple(
        period
        for period in PERIODS
        if period == PERIODS[-1] or np.ptp(_period_numbers(dates, period)) < MOST_PERIODS
    )


def usual_period(corpus: Corpus) -> Period:
    """The finest period that gives a chart neither crowded nor mostly empty."""
    dates = corpus.dates[~np.isnat(corpus.dates)]
    for period in usable_periods(corpus):
        numbers = _period_numbers(dates, period)
        span = np.ptp(numbers) + 1
        if span <= USUAL_PERIODS and len(np.unique(numbers)) >= span / 2:
            return period
    return PERIODS[-1]


def shares_over_time(view: TopicView, corpus: Corpus, period: Period | None = None) -> Timeline:
    """Shares by calendar period. Empty periods stay as gaps, and the last one is kept."""
    dated = ~np.isnat(corpus.dates)
    if not dated.any():
        raise SemtopicError(f"No document of {corpus.name} has a date. Choose a date column.")
    period = period or usual_period(corpus)
    numbers = _period_numbers(corpus.dates[dated], period)
    codes = np.full(len(corpus), -1)
    codes[dated] = numbers - numbers.min()
    starts = _period_starts(np.arange(numbers.min(), numbers.max() + 1), period)
    names = tuple(_period_name(str(start), period) for start in starts)
    return Timeline(period, starts, _group_shares(view, corpus, codes, names), int((~dated).sum()))


# Each period as a NumPy unit, how many of them it spans, and where one starts, counted from
# 1 January 1970. That day was a Thursday, and weeks start on Mondays.
_CALENDAR: dict[Period, tuple[str, int, int]] = {
    "day": ("D", 1, 0),
    "week": ("D", 7, 4),
    "month": ("M", 1, 0),
    "quarter": ("M", 3, 0),
    "year": ("Y", 1, 0),
    "decade": ("Y", 10, 0),
}


def _period_numbers(dates: np.ndarray, period: Period) -> np.ndarray:
    unit, length, offset = _CALENDAR[period]
    return (dates.astype(f"datetime64[{unit}]").astype(np.int64) - offset) // length


def _period_starts(numbers: np.ndarray, period: Period) -> np.ndarray:
    unit, length, offset = _CALENDAR[period]
    return (numbers * length + offset).astype(f"datetime64[{unit}]").astype("datetime64[D]")


def _period_name(start: str, period: Period) -> str:
    year, month, _ = start.rsplit("-", 2)
    return {
        "day": start,
        "week": f"week of {start}",
        "month": f"{year}-{month}",
        "quarter": f"{year} Q{(int(month) + 2) // 3}",
        "year": year,
        "decade": f"{year}s",
    }[period]


def _group_shares(
    view: TopicView, corpus: Corpus, codes: np.ndarray, groups: tuple[str, ...]
) -> GroupShares:
    """Student's intervals on each group's mean. Copies of a document count as one observation."""
    documents = np.flatnonzero((codes >= 0) & view.has_terms)
    codes = codes[documents]
    membership = csr_matrix(
        (np.ones(len(documents)), (codes, documents)), shape=(len(groups), len(corpus))
    )
    counts = np.bincount(codes, minlength=len(groups))
    originals = pd.DataFrame({"code": codes, "copy_of": corpus.groups[documents]}).drop_duplicates()
    distinct = np.bincount(originals["code"], minlength=len(groups))

    sizes = np.where(counts > 0, counts, np.nan)[:, None]
    freedom = np.where(distinct > 1, distinct - 1, np.nan)[:, None]
    mean = membership @ view.doc_topic / sizes
    variance = np.maximum(membership @ np.square(view.doc_topic) / sizes - mean**2, 0)
    margin = stdtrit(freedom, 0.975) * np.sqrt(variance / freedom)
    bounds = (-np.inf, np.inf) if view.signed else (0, 1)
    return GroupShares(
        groups, counts, mean, np.clip(mean - margin, *bounds), np.clip(mean + margin, *bounds)
    )
