"""Coherence (NPMI; Bouma 2009, Lau et al. 2014) and diversity, comparable across recipes.

Recipes have different vocabularies, so a term is scored as its commonest surface form, counted
by document in the original text. A recipe gains nothing from repeating a word, from a phrase
beside its own parts, or from stop words.

Negative NPMI counts as 0, which is also what a stop word scores. On the textbook scale the words
of short texts, which seldom meet at all, score -1, and any filler beats them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from semtopic.language.stopwords import standard_stopwords
from semtopic.topics.ranking import top_terms

Entry = tuple[str, ...]  # the words of a surface form
_WORD = re.compile(r"[^\W_]+")
_INFLECTION = re.compile(r"(?<=...)s*[eiy]*(?:ing|ed|s)?$")


@dataclass(frozen=True, eq=False)
class Reference:
    """Where each word stands in the original texts."""

    ids: dict[str, int]
    words: np.ndarray  # (n_positions,) word ids; every text ends in a break
    texts: np.ndarray  # (n_positions,) the text that each position is in
    positions: np.ndarray  # (n_positions,) ordered by word
    starts: np.ndarray  # (n_words + 1,) each word's part of `positions`
    n_texts: int

    def holders(self, entry: Entry) -> np.ndarray:
        """Which texts hold these words in a row, (n_texts,) bool."""
        held = np.zeros(self.n_texts, dtype=bool)
        if entry and all(word in self.ids for word in entry):
            first, *rest = (self.ids[word] for word in entry)
            found = self.positions[self.starts[first] : self.starts[first + 1]]
            for offset, word in enumerate(rest, start=1):
                found = found[self.words[found + offset] == word]
            held[self.texts[found]] = True
        return held


def coherence_reference(texts: Sequence[str]) -> Reference:
    """Index the texts once for any number of models and recipes."""
    split = [[*_WORD.findall(text.lower()), ""] for text in texts]
    lengths = [len(words) for words in split]
    words, distinct = pd.factorize(np.fromiter(chain.from_iterable(split), object, sum(lengths)))
    # Transposing is a counting sort, several times quicker than argsort.
    by_word = csr_matrix(
        (np.ones(len(words), dtype=bool), words, np.arange(len(words) + 1)),
        shape=(len(words), len(distinct)),
    ).tocsc()
    return Reference(
        ids={word: number for number, word in enumerate(distinct)},
        words=words.astype(np.int32),
        texts=np.repeat(np.arange(len(texts), dtype=np.int32), lengths),
        positions=by_word.indices,
        starts=by_word.indptr,
        n_texts=len(texts),
    )


def topic_npmi(
    topic_term: np.ndarray, surface: Sequence[str], reference: Reference, n: int = 10
) -> np.ndarray:
    """Each topic's mean NPMI over pairs of its `n` leading distinct entries, (k,), 0 to 1."""
    topics = leading_entries(topic_term, surface, n)
    holders = {
        entry: np.packbits(reference.holders(entry if _stems(entry) else ()))
        for entry in set(chain.from_iterable(topics))
    }
    scores = np.zeros(len(topics))
    for topic, entries in enumerate(topics):
        stems = list(map(_stems, entries))
        pairs = [(a, b) for a, b in combinations(range(len(stems)), 2) if not stems[a] & stems[b]]
        if pairs:
            bits = np.array([holders[entry] for entry in entries])
            together = np.bitwise_count(bits[:, None] & bits).sum(axis=2) / reference.n_texts
            scores[topic] = np.maximum(_npmi(together, *np.transpose(pairs)), 0).mean()
    return scores


def textbook_npmi(topic_term: np.ndarray, doc_term: csr_matrix, n: int = 10) -> np.ndarray:
    """Each topic's mean NPMI over its `n` leading terms, (k,), -1 to 1. For one vocabulary only."""
    held = (doc_term > 0).astype(np.int32).tocsc()
    scores = []
    for terms in top_terms(topic_term, n):
        together = (held[:, terms].T @ held[:, terms]).toarray() / held.shape[0]
        scores.append(_npmi(together, *np.triu_indices(len(terms), 1)).mean())
    return np.array(scores)


def diversity(topic_term: np.ndarray, surface: Sequence[str], n: int = 10) -> float:
    """The share of all topics' leading entries that are distinct, 0 to 1."""
    entries = list(chain.from_iterable(leading_entries(topic_term, surface, n)))
    return len({_stems(entry) or entry for entry in entries}) / max(len(entries), 1)


def leading_entries(topic_term: np.ndarray, surface: Sequence[str], n: int) -> list[list[Entry]]:
    """Each topic's first `n` distinct surface forms, as words.

    "Films" after "film" is not distinct, nor is "Blair" after "Tony Blair" or the reverse.
    """
    topics = []
    for terms in top_terms(topic_term, 5 * n).tolist():
        entries: dict[Entry, frozenset[str]] = {}
        for term in terms:
            entry = tuple(_WORD.findall(surface[term].lower()))
            new = _stems(entry)
            if not (new and any(old and (new <= old or old <= new) for old in entries.values())):
                entries[entry] = new
            if len(entries) == n:
                break
        topics.append(list(entries))
    return topics


@lru_cache(maxsize=50_000)
def _stems(entry: Entry) -> frozenset[str]:
    """The entry's words less stop words and regular endings."""
    # Initials such as "u.s." are content, although each letter looks like a stop word.
    if len(entry) > 1 and all(len(word) == 1 for word in entry):
        return frozenset({"".join(entry)})
    return frozenset(_INFLECTION.sub("", word) for word in set(entry) - standard_stopwords())


def _npmi(together: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """From the shares of texts that hold both: -1 if a pair never meets, 0 if it is everywhere."""
    joint, independent = together[a, b], together[a, a] * together[b, b]
    scores = np.where(joint > 0, 0.0, -1.0)
    met = (joint > 0) & (joint < 1)
    scores[met] = np.log(joint[met] / independent[met]) / -np.log(joint[met])
    return scores
