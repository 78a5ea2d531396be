import pytest

from semtopic.cli import main
from semtopic.export.report import report_bytes, run_section


def test_every_method_finds_the_three_themes_and_the_report_says_so(cli, corpus_file, workspace):
    words = ["choose-k", corpus_file, "--steps", "plain", "--max-k", 8]
    found = cli(*words)
    assert [found[name] for name in ("recommended", "eigenvalue", "perplexity")] == [3, 3, 3]
    assert cli(*words, "--threshold", 1000)["eigenvalue"] == 1
    run = workspace.load(found["run"])
    corpus = workspace.corpus(run.corpus_id)
    assert b"Recommended: 3 topics" in report_bytes(corpus, [(run, run_section(run, corpus))])


@pytest.mark.parametrize(("flag", "value"), [("--max-k", "1"), ("--threshold", "nan")])
def test_a_bad_option_is_named(corpus_file, capsys, flag, value):
    assert main(["choose-k", str(corpus_file), flag, value]) != 0
    assert f"is {value}" in capsys.readouterr().err
