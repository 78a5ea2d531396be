"""Accuracy of the senses step: python -m benchmarks.senses DATA_FOLDER

Senseval-2 and SemEval-2007, as unified by Raganato, Camacho-Collados and Navigli (2017). The first
text of each is for development, and the other two are the test.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from benchmarks.table import print_header, print_row
from semtopic.language import wordnet
from semtopic.language.columns import Parse
from semtopic.language.lesk.choose import Targets, choose_senses, context_of
from semtopic.language.lesk.signatures import load_signatures
from semtopic.language.lexicon import load_lexicon
from semtopic.language.parse import parse_layers
from semtopic.language.steps.senses import SENSES
from semtopic.runtime.resources import use_nltk_data

PARTS = {"development": slice(0, 1), "test": slice(1, None)}


@dataclass(frozen=True)
class Case:
    """A word in one of the texts, and the senses that count as right."""

    row: int
    start: int
    end: int
    sentence: list[str]
    senses: list[int]


def read_cases(data_folder: Path, part: str) -> tuple[list[str], list[Case]]:
    """The texts as plain strings, and their tagged words."""
    sense_of = {sense.key: index for index, sense in enumerate(wordnet.read_senses())}
    texts, cases = [], []
    for name in ("senseval2", "semeval2007"):
        lines = (data_folder / "wsd" / f"{name}.gold.key.txt").read_text().splitlines()
        gold = {word: [sense_of[key] for key in keys] for word, *keys in map(str.split, lines)}
        for element in ElementTree.parse(data_folder / "wsd" / f"{name}.data.xml").getroot()[
            PARTS[part]
        ]:
            text = ""
            for sentence in element:
                words = [word.text or "" for word in sentence]
                for word, spelt in zip(sentence, words, strict=True):
                    if senses := gold.get(word.get("id", "")):
                        cases.append(
                            Case(len(texts), len(text), len(text) + len(spelt), words, senses)
                        )
                    text += f"{spelt} "
            texts.append(text)
    return texts, cases


def targets_of(parse: Parse, cases: list[Case]) -> Targets:
    """The cases' tokens, with the lemma and part of speech that the data gives."""
    offsets = (parse.row.astype(np.int64) << 32) + parse.numbers["start"]
    first = np.searchsorted(offsets, [(c.row << 32) + c.start for c in cases], side="right") - 1
    last = np.searchsorted(offsets, [(c.row << 32) + c.end for c in cases]) - 1
    return Targets(first, last, load_lexicon().entry_of(np.array([c.senses[0] for c in cases])))


def textbook_lesk(cases: list[Case]) -> np.ndarray:
    """NLTK's Lesk, given the lemma and part of speech."""
    from nltk.corpus import wordnet as reader
    from nltk.wsd import lesk

    use_nltk_data()
    lexicon, chosen = load_lexicon(), []
    for case in cases:
        lemma = lexicon.sense_lemma[case.senses[0]]
        senses = {lexicon.name(s): s for s in lexicon.senses(lemma, lexicon.pos(case.senses[0]))}
        synset = lesk(case.sentence, lemma, synsets=[*map(reader.synset, senses)])
        chosen.append(senses[synset.name()])
    return np.array(chosen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--part", choices=PARTS, default="test")
    args = parser.parse_args()
    texts, cases = read_cases(args.data_folder, args.part)
    parse, lexicon, signatures = parse_layers(texts, SENSES), load_lexicon(), load_signatures()
    targets = targets_of(parse, cases)
    nouns = np.array([lexicon.pos(case.senses[0]) == "n" for case in cases])

    def first_senses(senses: np.ndarray) -> np.ndarray:
        return np.where(senses < 0, -1, lexicon.entry_start[lexicon.entry_of(senses)])

    def right(senses: np.ndarray) -> np.ndarray:
        pairs = zip(senses.tolist(), cases, strict=True)
        synset = lexicon.sense_synset
        return np.array([sense >= 0 and synset[sense] in synset[c.senses] for sense, c in pairs])

    from_text = parse.numbers["sense"][targets.last]
    given = choose_senses(context_of(parse, signatures), targets, lexicon, signatures)
    methods = {
        "First sense, lemma given": first_senses(given),
        "Textbook Lesk (NLTK), lemma given": textbook_lesk(cases),
        "semtopic, lemma given": given,
        "First sense, from raw text": first_senses(from_text),
        "semtopic, from raw text": from_text,
    }
    columns = ("Right", "Nouns", "Not the first sense", "Then right", "Then the first was right")
    print_header(f"{len(cases):,} words", *columns)
    for method, senses in methods.items():
        departs, hit = senses != first_senses(senses), right(senses)
        shares = (hit, hit[nouns], departs, hit[departs], right(first_senses(senses))[departs])
        print_row(method, *(f"{share.mean():.1%}" if len(share) else None for share in shares))


if __name__ == "__main__":
    main()
