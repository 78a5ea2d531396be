"""One name for all the mentions of an entity in a document: "Mr Blair" is "Tony Blair"."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from semtopic.language.columns import Columns, Layer, Parse, Strings
from semtopic.language.layers import ENTITIES
from semtopic.language.tokeniser import Kind

_CATEGORIES = {
    "PERSON": "person", "GPE": "place", "LOC": "place", "FAC": "place", "ORG": "organisation",
    "DATE": "date", "TIME": "time", "NORP": "group", "EVENT": "event", "PRODUCT": "product",
    "WORK_OF_ART": "work", "LAW": "law", "MONEY": "money",
}  # fmt: skip
AMOUNTS = ("date", "time", "money")  # the categories that are not proper names
_TITLES = {
    "mr", "mrs", "ms", "miss", "dr", "prof", "professor", "sir", "dame", "lord", "lady", "sen",
    "rep", "gov", "gen", "rev",
}  # fmt: skip
_SURNAME_MONTHS = {"March", "April", "May", "June", "August"}
_ARTICLES = {"the", "a", "an"}
_MINOR_WORDS = {*_ARTICLES, "of", "and", "for", "&", "-"}
_COMPANY_FORMS = {"inc", "corp", "co", "ltd", "plc", "llc", "ag", "sa", "nv"}
_ALIASES = {
    "u.s.": "united states", "usa": "united states", "u.s.a.": "united states",
    "united states of america": "united states", "uk": "united kingdom",
}  # fmt: skip

_Entities = dict[tuple[str, ...], tuple[str, str]]  # name and category, by a mention's words


class _Mention(NamedTuple):
    start: int
    stop: int
    words: tuple[str, ...]  # in lower case, without title, article or legal form
    name: str
    category: str


def find_names(parse: Parse) -> Columns:
    """At the first token of each mention: its entity's name and category, and its length."""
    names, categories = [""] * parse.n_tokens, [""] * parse.n_tokens
    lengths = np.zeros(parse.n_tokens, np.int16)
    reader = _Reader(parse)
    for start, stop in pairwise(parse.bounds.tolist()):
        mentions = reader.recognised(start, stop)
        entities = _link(mentions)
        for mention in (*mentions, *reader.overlooked(start, stop, entities)):
            names[mention.start], categories[mention.start] = entities[mention.words]
            lengths[mention.start] = mention.stop - mention.start
    return {"name": Strings.of(names), "category": Strings.of(categories), "name_length": lengths}


class _Reader:
    """Finds the mentions in one document at a time."""

    def __init__(self, parse: Parse) -> None:
        self.words = parse.strings["word"].tolist()
        self.lower = parse.lower.tolist()
        self.forms = parse.strings["form"].tolist()
        self.spaced = parse.numbers["after_space"].tolist()
        self.marks = (parse.numbers["kind"] == Kind.MARK).tolist()
        capital = parse.strings["word"].where(lambda word: word[:1].isupper())
        proper = parse.strings["pos"].isin({"PROPN"})
        self.proper = (proper | capital).tolist()
        labels, opens = _repaired(parse, proper & capital)
        self.labels, inside = labels.tolist(), labels.where(bool)
        self.starts = np.flatnonzero(opens)
        ends = np.append(np.flatnonzero(opens | ~inside), parse.n_tokens)
        self.stops = ends[np.searchsorted(ends, self.starts, side="right")]
        self.loose = np.flatnonzero(proper & capital & ~inside)

    def recognised(self, start: int, stop: int) -> list[_Mention]:
        """The recogniser's entities, trimmed."""
        i, j = np.searchsorted(self.starts, [start, stop])
        spans = zip(self.starts[i:j].tolist(), self.stops[i:j].tolist(), strict=True)
        return [m for first, last in spans if (m := self._mention(first, last, start))]

    def overlooked(self, start: int, stop: int, known: _Entities) -> list[_Mention]:
        """Proper nouns that the recogniser missed here, though it found them elsewhere."""
        i, j = np.searchsorted(self.loose, [start, stop])
        found = (self._mention(token, token + 1, start) for token in self.loose[i:j].tolist())
        return [mention for mention in found if mention and mention.words in known]

    def _mention(self, start: int, stop: int, text_start: int) -> _Mention | None:
        category = _CATEGORIES.get(self.labels[start], "") if self.labels[start] else "person"
        while stop > start and self.marks[stop - 1]:
            stop -= 1
        while start < stop and (
            self.lower[start] in _ARTICLES or (self.marks[start] and category != "money")
        ):
            start += 1
        first, last = start, stop
        if category not in AMOUNTS:
            if start > text_start and self._is_title(start - 1) and not self.labels[start - 1]:
                start, category = start - 1, "person"
            while first < last - 1 and self._is_title(first) and category == "person":
                first += 1
            while last > first + 1 and (
                self.marks[last - 1] or self.lower[last - 1].rstrip(".") in _COMPANY_FORMS
            ):
                last -= 1
            if not any(self.proper[first:last]) or (last - first == 1 and self._is_title(first)):
                return None
        if first == last or not category:
            return None
        words = tuple(self.forms[t] or self.lower[t] for t in range(first, last))
        name = "".join(" " * self.spaced[t] + w for t, w in enumerate(words, first)).lstrip()
        return _Mention(start, stop, words, _ALIASES.get(name, name), category)

    def _is_title(self, token: int) -> bool:
        return self.lower[token].rstrip(".") in _TITLES and self.words[token][0].isupper()


def _repaired(parse: Parse, proper: np.ndarray) -> tuple[Strings, np.ndarray]:
    """Entity labels and starts, with the people whom a title or a first name gives away.

    The recogniser reads "Theresa May" as a word and a date, and overlooks some of "Dr Okafor".
    """
    entity, opens = parse.strings["entity"], parse.numbers["entity_start"].copy()
    unlabelled, person = ~entity.where(bool), entity.isin({"PERSON"})
    title = parse.lower.where(lambda word: word.rstrip(".") in _TITLES) & proper
    follows = ~parse.numbers["sentence_start"]
    alone = opens & (np.roll(opens | unlabelled, -1))
    month = parse.strings["word"].isin(_SURNAME_MONTHS) & alone & entity.isin({"DATE"}) & follows
    surname = month & np.roll(title | person | (proper & unlabelled), 1)
    titled = proper & unlabelled & ~title & np.roll(title, 1) & follows
    first_name = np.roll(surname, -1) & unlabelled & ~title
    opens |= titled | first_name
    opens[surname & np.roll(first_name | person, 1)] = False
    table = Strings.of([*entity.values, "PERSON"])
    return table.take(
        np.where(surname | titled | first_name, len(entity.values), entity.ids)
    ), opens


def _link(mentions: list[_Mention]) -> _Entities:
    """The full name and the category for each way in which a document names something."""
    votes: dict[tuple[str, ...], Counter[str]] = {}
    for mention in mentions:
        votes.setdefault(mention.words, Counter())[mention.category] += 1
    names = {mention.words: mention.name for mention in mentions}
    entities = {words: (names[words], max(v, key=v.__getitem__)) for words, v in votes.items()}

    short_forms: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for words, (_, category) in entities.items():
        for short in _short_forms(words, category):
            short_forms.setdefault(short, []).append(words)
    for short in sorted(short_forms, key=len, reverse=True):
        full = {entities[words] for words in short_forms[short]}
        # With Bill and Hillary Clinton about, "Clinton" stays as it is. So does the city of
        # Washington beside George Washington, unless it is somewhere taken for a person.
        if len(full) == 1 and (short not in votes or _may_be(votes[short], min(full)[1])):
            entities[short] = full.pop()
    return entities


def _short_forms(words: tuple[str, ...], category: str) -> set[tuple[str, ...]]:
    if len(words) < 2:
        return set()
    if category == "person":
        return {words[-1:], words[:1], words[-2:], words[-3:], (words[0], words[-1])} - {words}
    if category == "organisation":
        initials = "".join(word[0] for word in words if word not in _MINOR_WORDS)
        return {(initials,)} if len(initials) > 1 else set()
    return set()


def _may_be(votes: Counter[str], category: str) -> bool:
    """The recogniser often takes a bare surname for an organisation."""
    return votes[category] > 0 or votes["organisation"] > 0


NAMES = Layer("names", 1, (ENTITIES,), find_names)
