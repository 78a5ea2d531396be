"""Random splits that keep duplicates, and the passages of one document, on the same side."""

import numpy as np

from semtopic.corpus.corpus import Corpus


def passage_groups(corpus: Corpus) -> np.ndarray:
    """Each passage's group, (n_passages,): what to pass as `groups` for a matrix's rows."""
    return corpus.groups[corpus.passage_document]


def split_rows(groups: np.ndarray, share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The sorted rows of `share` of the groups, and the other rows.

    Each side has a group, unless there is only one: the first side then has it.
    """
    place = _shuffled_places(groups, seed)
    n_groups = int(place.max(initial=0)) + 1
    chosen = place < max(1, min(round(share * n_groups), n_groups - 1))
    return np.flatnonzero(chosen), np.flatnonzero(~chosen)


def resample_rows(groups: np.ndarray, seed: int, share: float = 0.8) -> np.ndarray:
    """The sorted rows of a random `share` of the groups, drawn without replacement."""
    return split_rows(groups, share, seed)[0]


def fold_rows(groups: np.ndarray, folds: int, seed: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """The training and held-out rows of each fold; fewer folds if there are fewer groups."""
    fold_of = _shuffled_places(groups, seed) % folds
    return [
        (np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold))
        for fold in np.unique(fold_of)
    ]


def _shuffled_places(groups: np.ndarray, seed: int) -> np.ndarray:
    distinct, group_of = np.unique(groups, return_inverse=True)
    return np.random.default_rng(seed).permutation(len(distinct))[group_of]
