"""The layers that spaCy's pipeline provides. It is loaded only when one has to be computed."""

from collections.abc import Callable

from semtopic.language.columns import Columns, Layer, Parse, Strings, distinct
from semtopic.language.lexicon import load_lexicon

_UNIVERSAL = {
    "NOUN": "NN NNS", "PROPN": "NNP NNPS", "VERB": "VB VBD VBG VBN VBP VBZ", "AUX": "MD",
    "ADJ": "JJ JJR JJS AFX", "ADV": "RB RBR RBS WRB", "PRON": "PRP PRP$ WP WP$ EX",
    "DET": "DT PDT WDT", "ADP": "IN RP", "CCONJ": "CC", "NUM": "CD", "PART": "TO POS", "INTJ": "UH",
    "SYM": "$ SYM", "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
}  # fmt: skip
_POS = {tag: pos for pos, tags in _UNIVERSAL.items() for tag in tags.split()}


def _syntax(parse: Parse) -> Columns:
    from semtopic.language.annotator import annotator

    parse = parse.with_columns(columns := annotator().syntax(parse))
    form, tag, dep = (parse.strings[name] for name in ("form", "tag", "dep"))
    lemma = _derive(_lemma, parse.lower, form, tag)
    return {**columns, "lemma": lemma, "pos": _derive(_pos, tag, dep, _be(lemma))}


def _be(lemma: Strings) -> Strings:
    return lemma.map(lambda text: text * (text == "be"))


def _pos(tag: str, dep: str, be: str) -> str:
    pos = _POS.get(tag, "X")
    if pos == "VERB" and (be or dep in ("aux", "auxpass")):
        return "AUX"
    if pos == "DET" and dep not in ("det", "predet", "quantmod"):
        return "PRON"
    return "SCONJ" if tag == "IN" and dep == "mark" else pos


def _lemma(lower: str, form: str, tag: str) -> str:
    if lower == "'s" and tag == "VBZ":
        return "be"
    if form in ("better", "best") and tag in ("RBR", "RBS"):  # "well" would be a stop word
        return "good"
    return load_lexicon().lemma(form, tag) if form else lower


def _derive(find: Callable[..., str], *columns: Strings) -> Strings:
    codes, first = distinct(*(column.ids for column in columns))
    return Strings.of(map(find, *(column.take(first).tolist() for column in columns))).take(codes)


def _entities(parse: Parse) -> Columns:
    from semtopic.language.annotator import annotator

    return annotator().entities(parse)


SYNTAX = Layer("syntax", 1, (), _syntax)
ENTITIES = Layer("entities", 1, (SYNTAX,), _entities)
