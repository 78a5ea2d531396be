"""Parsing as a job: it fills the cache, after which any recipe of those layers is quick."""

from semtopic.corpus.corpus import Corpus
from semtopic.experiments.experiment import Experiment
from semtopic.language.parse import parse
from semtopic.language.recipe import Recipe


def parse_corpus(corpus: Corpus, recipe: Recipe) -> int:
    """Parse what the recipe needs, and give the number of tokens."""
    return parse(corpus.passage_texts, recipe).n_tokens


EXPERIMENT = Experiment("parse", "Reading the grammar", Recipe, int, parse_corpus, stored=False)
