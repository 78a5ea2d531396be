"""A text as the sense chooser sees it, the same for tagged examples and for users' documents."""

from dataclasses import dataclass

import numpy as np

UNKNOWN = 0  # the id of a word that no gloss holds, and of the edge of a text
LONGEST_COMPOUND = 3
_WORD_BITS = 20
_CLASSES = ("", "NNP", "NN", "VB", "JJ", "RB", "DT", "IN", "TO", "CD", "MD", "CC", "PRP$", "PRP")
_REACH = 4  # how far to look for the nearest content word
WORD_SLOTS, CLASS_SLOTS = slice(0, 4), slice(4, 6)


@dataclass(frozen=True)
class Context:
    """Tokens of several texts, end to end."""

    words: np.ndarray  # (n_tokens,) the id of each token's base form
    classes: np.ndarray  # (n_tokens,) from `word_class`
    text: np.ndarray  # (n_tokens,) which text each is in

    def neighbours(self, first: np.ndarray, last: np.ndarray, rarity: np.ndarray) -> np.ndarray:
        """What stands beside these spans, as (n, 6) ids that tell the slots apart; -1 for nothing.

        The slots: the word, the nearest content word and the word class, each before and after.
        """
        slots = [self._at(self.words, first, -1), self._at(self.words, last, 1)]
        for tokens, side in ((first, -1), (last, 1)):
            nearest = np.zeros_like(tokens)
            for distance in range(_REACH, 0, -1):
                words = self._at(self.words, tokens, side * distance)
                nearest = np.where(rarity[words] > 0, words, nearest)
            slots.append(nearest)
        slots += [self._at(self.classes, first, -1) + 1, self._at(self.classes, last, 1) + 1]
        found = np.stack(slots, axis=1)
        return np.where(found == UNKNOWN, -1, found * len(slots) + np.arange(len(slots)))

    def runs(self, length: int) -> np.ndarray:
        """The `compound_key` of the words from each token on; -1 where one of them is unknown."""
        tokens = np.arange(len(self.words))
        words = np.stack([self._at(self.words, tokens, step) for step in range(length)])
        return np.where((words == UNKNOWN).any(axis=0), -1, compound_key(words))

    def _at(self, column: np.ndarray, tokens: np.ndarray, step: int) -> np.ndarray:
        there = np.clip(tokens + step, 0, len(column) - 1)
        inside = (there == tokens + step) & (self.text[there] == self.text[tokens])
        return np.where(inside, column[there], UNKNOWN)


def word_class(tag: str) -> int:
    """A number for the Penn tag, without its inflection."""
    return next((i for i, name in enumerate(_CLASSES) if name and tag.startswith(name)), 0)


def compound_key(words: np.ndarray) -> np.ndarray:
    """One number for each column of word ids."""
    return (words.T.astype(np.int64) << (_WORD_BITS * np.arange(len(words)))).sum(axis=-1)
