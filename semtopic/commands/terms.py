"""`semtopic terms`: each document's terms, and on request what became of every token."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby

from semtopic.commands.options import add_recipe_arguments, recipe_from
from semtopic.commands.output import Output
from semtopic.commands.reading import add_corpus_arguments, read_corpus
from semtopic.errors import SemtopicError
from semtopic.language.descriptions import language_notice
from semtopic.language.parse import parse
from semtopic.language.terms import learn_terms
from semtopic.language.trace import TracedToken, trace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    add_recipe_arguments(parser)
    parser.add_argument(
        "--trace", action="store_true", help="show what became of each token, and by which step"
    )
    parser.add_argument("--term", help="show only the documents and tokens that give this term")


def run(args: argparse.Namespace) -> Iterator[Output]:
    recipe, corpus = recipe_from(args), read_corpus(args)
    if notice := language_notice(corpus.passage_texts, recipe):
        print(notice, file=sys.stderr)
    parsed = parse(corpus.passage_texts, recipe)
    frozen, terms = learn_terms(parsed, recipe)
    if args.term is not None and args.term not in frozen.vocabulary:
        similar = get_close_matches(args.term, frozen.vocabulary, cutoff=0.4)
        raise SemtopicError(
            f"The vocabulary has no term {args.term!r}. "
            + (f"The nearest are {', '.join(map(repr, similar))}." if similar else "Try another.")
        )
    traced = trace(parsed, frozen) if args.trace else None
    for document, group in groupby(range(len(parsed)), corpus.passage_document.__getitem__):
        rows, name, text = list(group), corpus.ids[document], corpus.texts[document]
        found = [frozen.vocabulary[i] for row in rows for i in terms.sequence(row).tolist()]
        if args.term is not None and args.term not in found:
            continue
        if traced is None:
            yield Output({"id": name, "terms": found}, f"{name}\t{', '.join(found)}")
            continue
        tokens = [
            _moved(token, int(corpus.passages[row, 1]))
            for row in rows
            for token in traced.text(row)
            if args.term in (None, token.term)
        ]
        lines = [] if args.json else [_line(token, text) for token in tokens]
        yield Output({"id": name, "terms": found, "tokens": tokens}, "\n".join([name, *lines]))


def _moved(token: TracedToken, offset: int) -> TracedToken:
    """From the passage's offsets to the document's."""
    if offset == 0:
        return token
    span = token.antecedent and (token.antecedent[0] + offset, token.antecedent[1] + offset)
    return replace(token, start=token.start + offset, end=token.end + offset, antecedent=span)


def _line(token: TracedToken, text: str) -> str:
    def quoted(start: int, end: int) -> str:
        return " ".join(text[start:end].split())

    notes = [", ".join(token.steps)] if token.steps else []
    if token.antecedent:
        notes.append(f'stands for "{quoted(*token.antecedent)}"')
    if token.sense:
        notes.append(f"{token.sense}: {token.gloss}")
    words = quoted(token.start, token.end)
    return f"  {token.start:>6}  {words:<20}  {token.term or '-':<24}  {'; '.join(notes)}".rstrip()
