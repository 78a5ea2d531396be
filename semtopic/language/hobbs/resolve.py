"""Resolving the third-person pronouns of a parse, text by text and from left to right."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semtopic.language.columns import Columns, Parse
from semtopic.language.hobbs.agreement import PRONOUNS, THEY
from semtopic.language.hobbs.dummy import is_dummy
from semtopic.language.hobbs.mentions import Discourse, Mention, Referent
from semtopic.language.hobbs.salience import Pronoun
from semtopic.language.hobbs.search import excluded, proposals
from semtopic.language.hobbs.tree import Tree
from semtopic.language.hobbs.weights import WEIGHTS

CANDIDATES = 8


class Candidate(NamedTuple):
    """An antecedent that was weighed; None stands for leaving the pronoun alone."""

    referent: Referent | None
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
    weight = defaultdict(float, weights).__getitem__
    entity, entity_start = parse.strings["entity"].tolist(), parse.numbers["entity_start"].tolist()
    for start, stop in zip(parse.bounds[:-1].tolist(), parse.bounds[1:].tolist(), strict=True):
        discourse = Discourse(tree, entity, entity_start)
        for token in sorted(tree.breadth_first(start, stop)):
            if tree.lower[token] not in PRONOUNS or not tree.tag[token].startswith("PRP"):
                if discourse.is_name(token):
                    discourse.pass_name(token)
            elif tree.lower[token] != "it" or not is_dummy(tree, token):
                candidates = _candidates(tree, discourse, Pronoun(tree, token, quoted), start)
                best = max(candidates, key=lambda each: sum(map(weight, each.cues)))
                discourse.pass_pronoun(token, best.referent)
                yield Resolution(token, best.antecedent, candidates)


def _candidates(
    tree: Tree, discourse: Discourse, pronoun: Pronoun, text_start: int
) -> list[Candidate]:
    """Nothing, then the first phrases that agree with the pronoun, one for each referent."""
    candidates = [Candidate(None, None, pronoun.cues_for_nothing())]
    barred = (p for p in excluded(tree, pronoun.token) if tree.is_phrase[p])
    met = {mention.referent for mention in map(discourse.mention, barred) if mention}
    for phrase in proposals(tree, pronoun.token, text_start):
        mention = discourse.mention(phrase)
        if mention is None or mention.referent in met:
            continue
        referent = mention.referent
        if referent.agreement.allows(pronoun.kind) or (
            pronoun.kind == THEY and tree.child(phrase, "conj")
        ):
            met.add(referent)
            # This follows a chain of pronouns back to the last name or noun.
            antecedent = referent.latest if phrase < pronoun.token else mention
            cues = pronoun.cues(phrase, mention, place=len(candidates) - 1)
            candidates.append(Candidate(referent, antecedent, cues))
            if len(candidates) > CANDIDATES:
                break
    return candidates


def _quoted(parse: Parse) -> list[bool]:
    """Which tokens lie within quotation marks. A quotation ends with its paragraph."""
    marks = np.cumsum(parse.strings["word"].isin({'"', "“", "”", "``", "''"}))
    before = np.concatenate([[0], marks])[:-1]
    at_start = np.maximum.accumulate(np.where(parse.numbers["paragraph_start"], before, 0))
    return ((marks - at_start) % 2 == 1).tolist()
