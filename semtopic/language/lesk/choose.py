"""Extended Lesk with a frequency prior: each word takes the sense with the most evidence.

Lesk (1986) counts the words that a gloss shares with the context. Glosses here are extended with
those of related synsets (Banerjee and Pedersen 2003), compared in a latent space as well (Basile,
Caputo and Semeraro 2014), and joined by tagged examples (Kilgarriff and Rosenzweig 2000).
"""

from dataclasses import dataclass

import numpy as np

from semtopic.language.columns import Columns, Parse, bounds_of, distinct, ranges
from semtopic.language.lesk import evidence
from semtopic.language.lesk.context import (
    CLASS_SLOTS,
    LONGEST_COMPOUND,
    UNKNOWN,
    WORD_SLOTS,
    Context,
    word_class,
)
from semtopic.language.lesk.signatures import Signatures, load_signatures
from semtopic.language.lexicon import Lexicon, load_lexicon, pos_of

# Fitted on SemCor by `python -m benchmarks.senses_fit`.
WEIGHTS = {
    "log of the sense's frequency": 0.35,
    "first sense": 0.7,
    "a name": -0.5,
    "gloss words near by": 0.28,
    "gloss words in the text": 0.37,
    "likeness to the phrase": 1.36,
    "likeness to the sentence": 1.48,
    "likeness to the passage": 1.1,
    "neighbours in tagged text": 0.3,
    "grammar in tagged text": 0.2,
    "neighbours in examples": 0.7,
}
_BLOCK = 2000  # tokens: a longer text is not all about one thing


@dataclass(frozen=True)
class Targets:
    """Words or compounds that are to be given a sense, in reading order."""

    first: np.ndarray
    last: np.ndarray
    entries: np.ndarray

    def take(self, chosen: np.ndarray) -> "Targets":
        """Only these targets."""
        return Targets(self.first[chosen], self.last[chosen], self.entries[chosen])


def find_senses(parse: Parse) -> Columns:
    """Each token's `sense`, a compound's if it is in one, and its own word's `sense_group`."""
    lexicon, signatures = load_lexicon(), load_signatures()
    context = context_of(parse, signatures)
    senses = np.full(parse.n_tokens, -1, np.int32)
    words = _words(parse, lexicon)
    senses[words.first] = choose_senses(context, words, lexicon, signatures)
    # A name is what WordNet lists under that name, or else nothing: Apple is no fruit.
    names = parse.strings["tag"].isin({"NNP", "NNPS"})
    groups = np.where((senses < 0) | names, -1, signatures.group[senses])
    for token in np.flatnonzero(names & (senses >= 0) & ~lexicon.sense_is_name[senses]).tolist():
        senses[token] = lexicon.as_name(senses[token])

    compounds = _compounds(parse, context, lexicon, signatures)
    lengths = compounds.last - compounds.first + 1
    chosen = choose_senses(context, compounds, lexicon, signatures)
    senses[ranges(compounds.first, lengths)] = np.repeat(chosen, lengths)
    return {"sense": senses, "sense_group": groups}


def context_of(parse: Parse, signatures: Signatures) -> Context:
    """The parse's tokens in the signatures' terms."""
    tags = parse.strings["tag"]
    forms, lemmas = (
        np.array([signatures.word_ids.get(w, UNKNOWN) for w in column.values], np.int64)[column.ids]
        for column in (parse.lower, parse.strings["lemma"])
    )
    classes = np.array([*map(word_class, tags.values)], np.int64)[tags.ids]
    return Context(np.where(forms == UNKNOWN, lemmas, forms), classes, parse.row)


def choose_senses(
    context: Context, targets: Targets, lexicon: Lexicon, signatures: Signatures
) -> np.ndarray:
    """The best sense of each target."""
    chosen = lexicon.entry_start[targets.entries]
    ambiguous = lexicon.entry_start[targets.entries + 1] - chosen > 1
    if ambiguous.any():
        senses, starts, clues = weigh(context, targets.take(ambiguous), lexicon, signatures)
        scores = sum(weight * clue for weight, clue in zip(WEIGHTS.values(), clues, strict=True))
        best = scores == np.repeat(np.maximum.reduceat(scores, starts[:-1]), np.diff(starts))
        chosen[ambiguous] = np.minimum.reduceat(np.where(best, senses, senses.max()), starts[:-1])
    return chosen


def weigh(
    context: Context, targets: Targets, lexicon: Lexicon, signatures: Signatures
) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """All candidate senses, where each target's begin, and their evidence in `WEIGHTS`' order."""
    first_senses = lexicon.entry_start[targets.entries]
    sizes = lexicon.entry_start[targets.entries + 1] - first_senses
    senses, starts = ranges(first_senses, sizes), bounds_of(sizes)
    blocks = _blocks(context.text)
    places = (context.words, blocks, np.searchsorted(targets.last, blocks), targets.last)
    candidates = (*places, starts, lexicon.sense_synset[senses])
    neighbours = context.neighbours(targets.first, targets.last, signatures.rarity)
    words, classes = (neighbours[:, slots].copy() for slots in (WORD_SLOTS, CLASS_SLOTS))
    vectors = (signatures.word_vectors, signatures.rarity, signatures.synset_vectors)
    clues = [
        signatures.log_prior[senses],
        senses == np.repeat(first_senses, sizes),
        lexicon.sense_is_name[senses],
        *evidence.overlaps(*candidates, signatures.glosses, len(signatures.rarity)).T,
        *evidence.likenesses(*candidates, *vectors).T,
        evidence.neighbour_weights(words, starts, senses, signatures.tagged_neighbours),
        evidence.neighbour_weights(classes, starts, senses, signatures.tagged_neighbours),
        evidence.neighbour_weights(words, starts, senses, signatures.example_neighbours),
    ]
    return senses, starts, clues


def _blocks(text: np.ndarray) -> np.ndarray:
    """The bounds of the texts, with each long one cut into equal parts."""
    lengths = np.bincount(text)
    within = ranges(np.zeros_like(lengths), lengths)
    part = within * -(-lengths // _BLOCK)[text] // lengths[text]
    return np.append(np.flatnonzero((within == 0) | (part != np.roll(part, 1))), len(text))


def _words(parse: Parse, lexicon: Lexicon) -> Targets:
    """The content words that WordNet lists."""
    columns = (parse.lower, parse.strings["lemma"], parse.strings["tag"])
    codes, examples = distinct(*(column.ids for column in columns))
    found = map(lexicon.entry, *(column.take(examples).tolist() for column in columns))
    entries = np.fromiter(found, np.int64, len(examples))[codes]
    tokens = np.flatnonzero((entries >= 0) & ~parse.strings["dep"].isin({"aux", "auxpass", "neg"}))
    return Targets(tokens, tokens, entries[tokens])


def _compounds(parse: Parse, context: Context, lexicon: Lexicon, signatures: Signatures) -> Targets:
    """The runs of words that WordNet lists as one, the leftmost and longest first."""
    kept = np.flatnonzero(~parse.lower.isin({"-"}))
    unhyphenated = Context(context.words[kept], context.classes[kept], context.text[kept])
    entries, lasts = np.full((2, len(kept)), -1)
    for length in range(2, LONGEST_COMPOUND + 1):
        keys = unhyphenated.runs(length)
        at = np.searchsorted(signatures.compound_keys[:-1], keys)
        starts = np.flatnonzero(signatures.compound_keys[at] == keys)
        entries[starts] = signatures.compound_entries[at[starts]]
        lasts[starts] = kept[starts + length - 1]

    tags, taken, free = parse.strings["tag"], [], 0
    listed = Targets(kept, lasts, entries).take(entries >= 0)
    for i, (first, last) in enumerate(
        zip(listed.first.tolist(), listed.last.tolist(), strict=True)
    ):
        pos = lexicon.pos(lexicon.entry_start[listed.entries[i]])
        head = {"n": last, "v": first}.get(pos)
        if first >= free and (head is None or pos_of(tags[head]) == pos):
            taken.append(i)
            free = last + 1
    return listed.take(np.array(taken, np.intp))
