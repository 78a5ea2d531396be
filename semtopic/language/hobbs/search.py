"""The order in which noun phrases are proposed as a pronoun's antecedent.

Hobbs, "Resolving pronoun references", Lingua 44 (1978). Comments number the steps as he does.
"""

from collections.abc import Iterator

from semtopic.language.hobbs.tree import SUBJECTS, Tree

SENTENCES_BACK = 6
# "Ann took a coat with her": after these a plain pronoun may stand for its own clause's subject.
_OF_PLACE = frozenset({"with", "behind", "around", "before", "beside", "near", "among", "between"})


def proposals(tree: Tree, pronoun: int, text_start: int) -> Iterator[int]:
    """The heads of the noun phrases that a pronoun may stand for, the likeliest first."""
    reflexive = tree.lower[pronoun].endswith(("self", "selves"))
    may_be_local = (
        reflexive or tree.dep[pronoun] == "poss" or tree.lower[tree.parent[pronoun]] in _OF_PLACE
    )
    if reflexive and tree.dep[pronoun] == "appos":
        yield tree.parent[pronoun]  # "Ann herself"

    path, node = pronoun, tree.above(pronoun)  # 1, 2
    searched_from = tree.left[pronoun]
    while node is not None:
        for phrase in tree.breadth_first(tree.left[node], searched_from):
            # 3: in the lowest node, only what another NP or S shields. 7: higher up, any NP.
            shielded = tree.above(phrase) != node or tree.dep[pronoun] in SUBJECTS
            if phrase != node and (path != pronoun or may_be_local or shielded):
                yield phrase
        # 6: "a driver in his truck", but not "his truck" itself, nor "the owner of it".
        if tree.is_phrase[node] and node < pronoun and (path != pronoun or may_be_local):
            yield node
        if tree.is_clause[node] and (path != pronoun or may_be_local):  # 8: "In her talk, Ann"
            subject = tree.child(node, *SUBJECTS)
            if subject is not None and tree.left[subject] > pronoun and tree.is_phrase[subject]:
                yield subject
        if reflexive and tree.is_clause[node] and tree.dep[node] != "relcl":
            subject = tree.child(node, *SUBJECTS)
            if subject is not None and tree.is_phrase[subject]:
                return
        path, node, searched_from = node, tree.above(node), tree.left[node]  # 5, 9

    sentence = tree.sentence(pronoun)  # 4
    for earlier in range(
        sentence, max(sentence - SENTENCES_BACK, tree.sentence(text_start)) - 1, -1
    ):
        start = tree.sentence_start(earlier)
        yield from tree.breadth_first(start, searched_from)
        searched_from = start
