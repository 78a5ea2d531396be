"""A small labelled, dated corpus of made-up sentences, with three clear themes."""

import csv
import random

THEMES = {
    "cooking": (
        "cook baker chef waiter",
        "baked roasted stirred tasted sliced",
        "bread onions soup butter pastry garlic sauce cheese tomatoes noodles",
        "kitchen oven bakery restaurant",
    ),
    "football": (
        "striker goalkeeper referee coach",
        "kicked scored defended tackled cheered",
        "goals penalty ball trophy match league corner whistle tournament defenders",
        "stadium pitch club arena",
    ),
    "space": (
        "astronaut astronomer engineer pilot",
        "launched orbited observed photographed tracked",
        "rockets planet comet satellite galaxy moon telescope asteroid capsule stars",
        "observatory spacecraft laboratory sky",
    ),
}


def stories(count=90, *, sentences=8, seed=0):
    """Rows of id, text, label and date; the themes take turns."""
    chance = random.Random(seed)
    rows = []
    for number in range(count):
        label = list(THEMES)[number % len(THEMES)]
        people, actions, things, places = (words.split() for words in THEMES[label])
        text = " ".join(
            f"{chance.choice([f'The {chance.choice(people)}'] * 3 + ['Then she'])} "
            f"{chance.choice(actions)} the {chance.choice(things)} and the "
            f"{chance.choice(things)} in the {chance.choice(places)}."
            for _ in range(sentences)
        )
        date = f"{2020 + number % 4}-{1 + number % 11:02}-15"
        rows.append({"id": f"story-{number:03}", "text": text, "label": label, "date": date})
    return rows


def story_corpus(count=90, *, labelled=True, **options):
    from semtopic.corpus.build import corpus_from_texts

    rows = stories(count, **options)
    ids, texts, labels, dates = ([row[key] for row in rows] for key in rows[0])
    return corpus_from_texts(
        texts, labels=labels if labelled else None, dates=dates, ids=ids, name="stories"
    )


def write_stories(path, count=90, **options):
    rows = stories(count, **options)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, fieldnames=list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path
