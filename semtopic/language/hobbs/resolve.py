"""Resolving the third-person pronouns of a parse, text by text and from left to right."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from semtopic.language.columns import Columns, Parse
from semtopic.language.hobbs.agreement import PERSON, PRONOUNS, THEY
from semtopic.language.hobbs.dummy import is_dummy
from semtopic.language.hobbs.mentions import Discourse, Mention
from semtopic.language.hobbs.salience import Pronoun
from semtopic.language.hobbs.search import proposals
from semtopic.language.hobbs.tree import Tree
from semtopic.language.hobbs.weights import WEIGHTS

CANDIDATES = 8


@dataclass(frozen=True)
class Candidate:
    """An antecedent that was weighed; None stands for leaving the pronoun alone."""

    antecedent: Mention | None
    cues: list[str]


@dataclass(frozen=True)
class Resolution:
    """A pronoun's token, what it was taken to stand for, and all that was weighed."""

    pronoun: int
    antecedent: Mention | None
    candidates: list[Candidate]


def find_antecedents(parse: Parse) -> Columns:
    """The distance from each pronoun to its antecedent's head and ends; 0 for other tokens."""
    distances = np.zeros((3, parse.n_tokens), np.int32)
    for resolution in resolve(parse):
        if found := resolution.antecedent:
            tokens = np.array([found.head, found.first, found.last])
            distances[:, resolution.pronoun] = tokens - resolution.pronoun
    return dict(zip(("antecedent", "antecedent_first", "antecedent_last"), distances, strict=True))


def resolve(parse: Parse, weights: Mapping[str, float] = WEIGHTS) -> Iterator[Resolution]:
    """Resolve each pronoun that stands for something."""
    tree, quoted = Tree(parse), _quoted(parse)
    entity, entity_start = parse.strings["entity"].tolist(), parse.numbers["entity_start"].tolist()
    for start, stop in zip(parse.bounds[:-1].tolist(), parse.bounds[1:].tolist(), strict=True):
        discourse = Discourse(tree, entity, entity_start)
        for token in sorted(tree.breadth_first(start, stop)):
            if tree.lower[token] not in PRONOUNS or not tree.tag[token].startswith("PRP"):
                if discourse.is_name(token):
                    discourse.pass_name(token)
            elif tree.lower[token] != "it" or not is_dummy(tree, token):
                pronoun = Pronoun(tree, token, quoted)
                agreeing = _agreeing(tree, discourse, pronoun.kind, proposals(tree, token, start))
                mentions: list[Mention | None] = [None]
                candidates = [Candidate(None, pronoun.cues_for_nothing())]
                for place, (phrase, mention) in enumerate(agreeing):
                    named = mention.referent.latest if mention.kind == "pronoun" else mention
                    if phrase < token and mention.kind == "name":
                        named = mention.referent.latest or mention
                    mentions.append(mention)
                    candidates.append(Candidate(named, pronoun.cues(phrase, mention, place)))
                scores = [sum(weights.get(cue, 0.0) for cue in c.cues) for c in candidates]
                best = scores.index(max(scores))
                chosen = mentions[best]
                discourse.pass_pronoun(token, chosen.referent if chosen else None)
                yield Resolution(token, candidates[best].antecedent, candidates)


def _agreeing(
    tree: Tree, discourse: Discourse, kind: int, phrases: Iterator[int]
) -> Iterator[tuple[int, Mention]]:
    """The first phrases that the pronoun can stand for, one for each referent."""
    met = set()
    for phrase in phrases:
        mention = discourse.mention(phrase)
        if mention is None or mention.referent in met:
            continue
        referent = mention.referent
        allowed = referent.agreement.likely | referent.agreement.possible
        if allowed & kind or (kind == THEY and tree.child(phrase, "conj")):
            met.add(referent)
            yield phrase, mention
            if len(met) == CANDIDATES:
                return


def _quoted(parse: Parse) -> list[bool]:
    """Which tokens lie within quotation marks. A quotation ends with its paragraph."""
    marks = np.cumsum(parse.strings["word"].isin({'"', "“", "”", "``", "''"}))
    before = np.concatenate([[0], marks])[:-1]
    at_start = np.maximum.accumulate(np.where(parse.numbers["paragraph_start"], before, 0))
    return ((marks - at_start) % 2 == 1).tolist()
