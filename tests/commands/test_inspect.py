import subprocess
import sys

from semtopic.cli import main
from tests.corpus_forms import zipped


def test_json_names_the_columns(cli, corpus_file):
    found = cli("inspect", corpus_file)
    assert (found["documents"], found["text"], found["label"]) == (90, "text", "label")
    assert (found["skipped"], found["dates"]) == ([], ["2020-01-15", "2023-11-15"])
    found = cli("inspect", corpus_file, "--text", "label", "--text", "text", "--label", "")
    assert (found["text"], found["label"]) == (["label", "text"], None)


def test_documents_are_counted_before_splitting_and_bad_files_listed(cli, tmp_path):
    files = {"cats/a.txt": "The cat sat down. " * 2000, "dogs/b.txt": "A dog.", "dogs/c.pdf": "x"}
    (tmp_path / "a.zip").write_bytes(zipped(files))
    found = cli("inspect", tmp_path / "a.zip")
    assert (found["documents"], found["passages"], found["text"]) == (2, 21, None)
    assert found["labels"] == {"cats": 1, "dogs": 1}
    assert [entry["source"] for entry in found["skipped"]] == ["dogs/c.pdf"]


def test_a_finding_gives_the_flag_that_mends_it(cli, capsys, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("text\nA cat \x1b[2J sat down.\nA dog ran off.\nA cat \x1b[2J sat down.\n")
    assert main(["inspect", str(file)]) == 0
    printed = capsys.readouterr().out
    assert "Drop it: --drop duplicates" in printed and "\x1b" not in printed
    assert cli("inspect", file, "--drop", "duplicates")["skipped"] == [
        {"source": "document 3", "reason": "It repeats document 1."}
    ]


def test_filters_count_the_documents_that_would_be_emptied(cli, tmp_path):
    (tmp_path / "a.csv").write_text("text\nred cats\nred dogs\nblue fish\n")
    filters = cli("inspect", tmp_path / "a.csv", "--filters")["filters"]
    assert [row["empty"] for row in filters[:3]] == [0, 1, 3]


def test_a_missing_file_is_one_message(capsys, tmp_path):
    assert main(["inspect", str(tmp_path / "none.csv")]) == 1
    assert capsys.readouterr().err.startswith("semtopic: There is no file or folder at")


def test_reading_loads_no_slow_library(corpus_file):
    code = (
        f"import sys, semtopic.cli; semtopic.cli.main(['inspect', {str(corpus_file)!r}]);"
        "assert not {'pandas', 'scipy', 'numba', 'spacy', 'sklearn'} & sys.modules.keys()"
    )
    assert b"Documents  90" in subprocess.check_output([sys.executable, "-c", code])
