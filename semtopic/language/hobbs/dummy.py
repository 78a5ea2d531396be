"""Telling the "it" that stands for nothing: "it is raining", "it is hard to say"."""

from semtopic.language.hobbs.tree import SUBJECTS, Tree

_WEATHER = frozenset({"rain", "snow", "hail", "drizzle", "pour", "thunder", "sleet"})
_AMBIENT = frozenset(
    """time late early dark sunny cloudy windy rainy foggy stormy raining snowing o'clock midnight
    noon morning night""".split()
)
_LINKING = frozenset({"be", "become", "remain", "seem", "appear", "look", "prove", "feel", "'s"})
_IMPERSONAL = frozenset({"seem", "appear", "turn", "emerge", "happen", "follow", "matter", "take"})
_DURATIONS = frozenset({"time", "while", "minute", "hour", "day", "week", "month", "year"})
_JUDGING = frozenset({"make", "find", "think", "consider", "deem"})
# "It is ready to talk" and "it is expected to grow" do have a referent.
_PERSONAL = frozenset(
    """able unable ready willing unwilling prepared likely unlikely due keen eager set about
    confident aware sure optimistic hopeful concerned pleased happy committed free""".split()
)


def is_dummy(tree: Tree, pronoun: int) -> bool:
    """Whether this "it" only fills a place in its clause."""
    verb = tree.parent[pronoun]
    lemma = tree.lemma[verb]
    if tree.dep[pronoun] not in SUBJECTS:
        return tree.dep[pronoun] == "dobj" and lemma == "make"
    if lemma in _WEATHER:
        return True
    if tree.dep[verb] == "ccomp" and tree.lemma[tree.parent[verb]] in _JUDGING:
        if not tree.tag[verb].startswith("VB"):  # "makes it hard to say"
            return True
    postponed = _postponed_clause(tree, verb)
    if tree.dep[pronoun] == "nsubjpass":  # "it is feared that", "it is not known if"
        return postponed is not None and tree.child(postponed, *SUBJECTS) is not None
    if lemma in _LINKING and (predicate := tree.child(verb, "acomp", "attr", "oprd")) is not None:
        if tree.lower[predicate] in _AMBIENT:
            return True
        postponed = postponed or _postponed_clause(tree, predicate)
        if postponed is None:  # "it was Ann who rang"
            return (
                tree.tag[predicate] in ("NNP", "PRP") and tree.child(predicate, "relcl") is not None
            )
        if tree.lower[predicate] in ("likely", "unlikely"):
            return tree.dep[postponed] == "ccomp"
        return tree.lower[predicate] not in _PERSONAL
    if lemma == "take" and (needed := tree.child(verb, "dobj", "npadvmod")) is not None:
        if tree.lemma[needed] in _DURATIONS:
            return True
    if postponed is None:
        return False
    return lemma in _IMPERSONAL and (tree.dep[postponed] == "ccomp" or lemma == "take")


def _postponed_clause(tree: Tree, node: int) -> int | None:
    """The clause after a word that may be the true subject."""
    for child in tree.children(node):
        if child > node and tree.dep[child] in ("ccomp", "xcomp"):
            return child
        if child > node and tree.dep[child] == "advcl" and tree.lower[tree.left[child]] == "for":
            return child
        if (
            child > node
            and tree.lemma[node] in ("know", "clear", "unclear")
            and tree.is_clause[child]
        ):
            return child
    return None
