"""Accuracy of the pronouns step, from raw text: python -m benchmarks.pronouns DATA_FOLDER

GAP (Webster et al. 2018) has "he" and "she". Its two names are used only for scoring.
`news_pronouns.tsv` points to pronouns drawn at random from the Reuters and Lee samples.
They are model-labelled with the words that name the antecedent, or "-" if no noun phrase does.
"""

import argparse
import csv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.table import print_header, print_row
from semtopic.corpus.samples import load_sample
from semtopic.language.columns import Parse
from semtopic.language.hobbs.mentions import Mention
from semtopic.language.hobbs.resolve import Resolution, resolve
from semtopic.language.hobbs.weights import WEIGHTS
from semtopic.language.layers import ENTITIES
from semtopic.language.parse import parse_layers

GAP_FILES = {"development": "gap-development.tsv", "test": "gap-validation.tsv"}
# With these weights the first phrase that agrees always wins, as in Hobbs's paper.
FIRST_THAT_AGREES = {"first": 1.0, "nothing": -1.0, "other gender": -9.0, "doubtful": -9.0}


@dataclass(frozen=True)
class GapCase:
    """A pronoun and two names, each with its offset and whether the pronoun stands for it."""

    text: str
    offset: int
    names: tuple[tuple[str, int, bool], ...]

    def answers(self, parse: Parse, found: Mention | None) -> list[bool]:
        """For each name, whether the antecedent is that very mention of it."""
        if found is None:
            return [False] * len(self.names)
        start, end = parse.numbers["start"][found.first], parse.numbers["end"][found.last]
        return [start < offset + len(name) and offset < end for name, offset, _ in self.names]

    def is_right(self, parse: Parse, found: Mention | None) -> bool:
        """Whether both answers are right."""
        return self.answers(parse, found) == [truth for *_, truth in self.names]


@dataclass(frozen=True)
class NewsCase:
    """A pronoun and the words that may name its antecedent."""

    text: str
    offset: int
    words: frozenset[str]

    def is_right(self, parse: Parse, found: Mention | None) -> bool:
        """Whether the antecedent's head, or a word of its name, is one of the words."""
        if found is None:
            return not self.words
        span = (found.first, found.last) if found.kind == "name" else (found.head, found.head)
        return not self.words.isdisjoint(parse.lower.tolist(span[0], span[1] + 1))


def gap_cases(data_folder: Path, part: str) -> list[GapCase]:
    """GAP's development file, or its validation file as our test."""
    return [
        GapCase(
            row["Text"],
            int(row["Pronoun-offset"]),
            tuple((row[n], int(row[f"{n}-offset"]), row[f"{n}-coref"] == "TRUE") for n in "AB"),
        )
        for row in _rows(data_folder / "gap" / GAP_FILES[part])
    ]


def news_cases(part: str) -> list[NewsCase]:
    """The labelled news pronouns of one part."""
    samples = {name: load_sample(name) for name in ("reuters", "lee")}
    texts = {name: dict(zip(c.ids, c.texts, strict=True)) for name, c in samples.items()}
    return [
        NewsCase(
            texts[row["sample"]][row["document"]],
            int(row["offset"]),
            frozenset(row["antecedents"].split()) - {"-"},
        )
        for row in _rows(Path(__file__).with_name("news_pronouns.tsv"))
        if row["part"] == part
    ]


def parsed(cases: Sequence[GapCase | NewsCase]) -> Parse:
    """The cases' texts, as the step gets them."""
    return parse_layers([case.text for case in cases], ENTITIES)


def resolutions(
    parse: Parse, cases: Sequence[GapCase | NewsCase], weights: Mapping[str, float]
) -> list[Resolution]:
    """What became of each case's pronoun."""
    starts = parse.numbers["start"]
    found = {(parse.row[r.pronoun], starts[r.pronoun]): r for r in resolve(parse, weights)}
    untouched = Resolution(-1, None, [])
    return [found.get((row, case.offset), untouched) for row, case in enumerate(cases)]


def gap_f1(parse: Parse, cases: Sequence[GapCase], found: Sequence[Resolution]) -> float:
    """GAP's own score: F1 over both names of every case."""
    pairs = zip(cases, found, strict=True)
    said = np.array([case.answers(parse, result.antecedent) for case, result in pairs])
    true = np.array([[truth for *_, truth in case.names] for case in cases])
    return 200 * (said & true).sum() / (said.sum() + true.sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--part", choices=GAP_FILES, default="test")
    args = parser.parse_args()
    methods = {"First phrase that agrees (Hobbs)": FIRST_THAT_AGREES, "semtopic": WEIGHTS}

    gap = gap_cases(args.data_folder, args.part)
    parse = parsed(gap)
    male = np.array(
        [c.text[c.offset :].lower().startswith(("he ", "hi", "he,", "he.")) for c in gap]
    )
    print_header(f"GAP, {len(gap)} pronouns", "F1", "he", "she")
    for method, weights in methods.items():
        found = resolutions(parse, gap, weights)
        parts = (np.arange(len(gap)), np.flatnonzero(male), np.flatnonzero(~male))
        scores = (gap_f1(parse, [gap[i] for i in g], [found[i] for i in g]) for g in parts)
        print_row(method, *(f"{score:.1f}" for score in scores))

    news = news_cases(args.part)
    parse = parsed(news)
    initials = np.array([case.text[case.offset].lower() for case in news])
    groups = {"it": "i", "they": "t", "he, she": "hs"}
    print_header("News", "Pronoun", "Cases", "Handled rightly", "Replaced", "Of those, rightly")
    for method, weights in methods.items():
        found = resolutions(parse, news, weights)
        right = np.array(
            [c.is_right(parse, r.antecedent) for c, r in zip(news, found, strict=True)]
        )
        replaced = np.array([result.antecedent is not None for result in found])
        for pronoun, letters in groups.items():
            chosen = np.isin(initials, [*letters])
            shares = (right[chosen], replaced[chosen], right[chosen & replaced])
            print_row(method, pronoun, int(chosen.sum()), *(f"{s.mean():.0%}" for s in shares))


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


if __name__ == "__main__":
    main()
