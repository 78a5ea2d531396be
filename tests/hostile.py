"""Stories whose text, labels, columns and file name look like code to a careless reader."""

import csv

from tests.stories import stories

SCRIPT = "<script>window.hacked=1</script>"
HOSTILE = f"=1+1 {SCRIPT} ![x](y) $5 and $6 <b>bold</b>"
FILE_NAME = "=1+1 ![x](y) $5 and $6.csv"


def write_hostile(folder):
    """Rows in no order of id. Every "space" story is hostile, and one row has no terms."""
    rows = stories(60)[::-1]
    for number, row in enumerate(rows):
        row |= {"title": f"Title of {row['id']}", "url": f"https://example.org/{row['id']}"}
        row["desk"] = ("north", "south")[number % 2]
        if row["label"] == "space":
            text = row["text"].replace(".", f" {HOSTILE}.")
            row |= {"label": HOSTILE, "title": f"{HOSTILE} {row['id']}", "text": text}
    rows[3]["url"] = "javascript:alert(1)"
    rows[7] |= {"text": "And then there were none of them.", "date": ""}
    with (folder / FILE_NAME).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, fieldnames=list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return folder / FILE_NAME, rows


def hostile_corpus(folder):
    from semtopic.corpus.load import load_corpus

    path, rows = write_hostile(folder)
    return load_corpus([path], text="text", label="label", keep_clutter=("markup",)), rows
