"""The layers that spaCy's pipeline provides. It is loaded only when one has to be computed."""

from semtopic.language.columns import Columns, Layer, Parse


def _syntax(parse: Parse) -> Columns:
    from semtopic.language.annotator import annotator

    return annotator().syntax(parse)


def _entities(parse: Parse) -> Columns:
    from semtopic.language.annotator import annotator

    return annotator().entities(parse)


SYNTAX = Layer("syntax", 1, (), _syntax)
ENTITIES = Layer("entities", 1, (SYNTAX,), _entities)
