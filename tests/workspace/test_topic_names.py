from dataclasses import replace

import pytest

from semtopic.experiments.fit import EXPERIMENT, FitSettings
from semtopic.experiments.topic_view import TopicEdits
from semtopic.language.recipe import Recipe
from semtopic.topics.model import ModelSettings
from semtopic.workspace.run import Request
from semtopic.workspace.topic_names import current_edits, edits_for

COOKING, FOOTBALL, SPACE = range(3)  # the first document of each theme
# Without these the largest topic is the smallest, so a refit numbers its topics otherwise.
DROPPED = ("bread", "onions", "soup", "butter", "pastry", "garlic", "kitchen", "oven")


@pytest.fixture
def fitted(workspace, corpus):
    def fitted(k=3, model="lda", **options):
        settings = FitSettings(Recipe(**options).with_steps("plain"), ModelSettings(model, k))
        return workspace.run(Request(EXPERIMENT, workspace.add_corpus(corpus), settings))

    return fitted


def topic(run, theme):
    return int(run.result.doc_topic[theme].argmax())


def save(workspace, run, edits):
    workspace.save_topic_edits(run.id, edits, seen=workspace.topic_edits(run.id))


def test_edits_follow_their_themes_into_a_refit(workspace, fitted):
    first, second = (
        fitted(dropped_terms=("goals", "ball", "planet", "moon")),
        fitted(dropped_terms=DROPPED),
    )
    assert topic(first, COOKING) != topic(second, COOKING)

    def edits(run):
        food, games, stars = (topic(run, theme) for theme in (COOKING, FOOTBALL, SPACE))
        return TopicEdits().renamed(food, "Food").with_hidden(food).merged(games, stars)

    save(workspace, first, edits(first))
    assert current_edits(workspace, second) == edits(second)


def test_a_name_given_later_arrives_but_replaces_none(workspace, fitted):
    first, second = fitted(), fitted(dropped_terms=DROPPED)
    own = {topic(second, COOKING): "Mine", topic(second, SPACE): ""}
    save(workspace, second, TopicEdits(own))
    names = {topic(first, theme): name for theme, name in enumerate(["Food", "Games", "Stars"])}
    save(workspace, first, TopicEdits(names, hidden=(0,)))
    assert current_edits(workspace, second) == TopicEdits(own | {topic(second, FOOTBALL): "Games"})


def test_another_k_takes_only_names_and_another_model_nothing(workspace, fitted):
    first, second = fitted(), fitted(k=4)
    save(workspace, first, TopicEdits({0: "A", 1: "B", 2: "C"}, hidden=(0,)))
    carried = current_edits(workspace, second)
    assert (carried.hidden, len(carried.names) >= 2) == ((), True)
    assert current_edits(workspace, fitted(model="lsa")) == TopicEdits()


def test_a_fit_with_automatic_k_is_found_by_the_k_that_it_settled_on(workspace, fitted):
    run = fitted(k=None)
    save(workspace, run, TopicEdits({1: "Mine"}))
    for k, names in ((run.result.model.k, {1: "Mine"}), (run.result.model.k + 1, {})):
        settings = replace(run.settings, model=ModelSettings(k=k))
        assert edits_for(workspace, run.corpus_id, settings).names == names
