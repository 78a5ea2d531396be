"""Pronouns: "he", "she", "it" and "they" count as what they stand for."""

import numpy as np

from semtopic.language.columns import Layer
from semtopic.language.draft import REMOVED, Draft, Learned, Step
from semtopic.language.hobbs.resolve import find_antecedents
from semtopic.language.layers import ENTITIES, SYNTAX

ANTECEDENTS = Layer("antecedents", 1, (SYNTAX, ENTITIES), find_antecedents)


def _apply(draft: Draft, learned: Learned) -> Draft:
    distance = draft.parse.numbers["antecedent"]
    # A pronoun inside a longer term, such as a title, is left to that term.
    alone = draft.single | (draft.ids == REMOVED)
    pronouns = np.flatnonzero((distance != 0) & alone)
    terms = draft.ids[draft.first[pronouns + distance[pronouns]]]
    return draft.assign(pronouns[terms >= 0], terms[terms >= 0])


STEP = Step(_apply, layers=(ANTECEDENTS,))
