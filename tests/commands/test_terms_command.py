import json

import pytest

from semtopic.cli import main
from tests.texts import NEWS


@pytest.fixture
def file_of(tmp_path):
    def write(*texts):
        rows = (json.dumps({"id": f"d{i}", "text": text}) for i, text in enumerate(texts))
        (tmp_path / "texts.jsonl").write_text("\n".join(rows))
        return tmp_path / "texts.jsonl"

    return write


def test_a_line_for_each_document(cli, file_of):
    file = file_of("The cat is not good.", "It is 4 dogs.")
    assert cli("terms", file, "--steps", "plain", "--set", "keep_numbers=true") == [
        {"id": "d0", "terms": ["cat", "not good"]},
        {"id": "d1", "terms": ["4", "dogs"]},
    ]


def test_the_trace_has_every_token(cli, file_of):
    text = "Nazir was happy because he saw the show."
    found = cli("terms", file_of(text), "--steps", "semantic", "--trace")
    tokens = {text[token["start"] : token["end"]]: token for token in found["tokens"]}
    assert list(tokens) == [*text[:-1].split(), "."]
    assert (tokens["he"]["antecedent"], tokens["he"]["term"]) == ([0, 5], tokens["Nazir"]["term"])
    assert (tokens["the"]["term"], tokens["the"]["steps"]) == (None, ["stopwords"])
    assert tokens["happy"]["sense"] == "happy.a.01"


def test_offsets_are_the_documents_when_it_is_split(cli, file_of):
    text = "Some cats sat on the mat. " * 600 + "Zebra"
    last = cli("terms", file_of(text), "--steps", "plain", "--trace")["tokens"][-1]
    assert (last["start"], last["end"], last["term"]) == (len(text) - 5, len(text), "zebra")


def test_a_terms_sources_are_printed_in_their_sentences(capsys, file_of):
    main(["terms", str(file_of(*NEWS)), "--steps", "semantic", "--term", "tony blair (person)"])
    assert capsys.readouterr().out.splitlines()[2:5] == [
        "mr blair × 1  (entities)",
        "  d0: Mr Blair said he was campaigning for better bridges.",
        "he × 1  (pronouns)",
    ]


def test_an_unknown_term_gets_the_nearest(capsys, file_of):
    assert main(["terms", str(file_of(*NEWS)), "--steps", "semantic", "--term", "Tony Blair"]) == 1
    assert "nearest are 'tony blair (person)'" in capsys.readouterr().err


def test_html_entities_in_a_file_are_decoded_and_its_tags_set_aside(cli, tmp_path):
    file = tmp_path / "scraped.csv"
    file.write_text("text\nThe caf&#233; of <b>AT&amp;T</b> isn&#39;t good\nAnother row of text\n")
    assert cli("terms", file, "--steps", "plain")[0]["terms"] == ["café", "at&t", "not good"]
