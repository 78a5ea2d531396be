"""The examples in the README and in docs/ run, and their links lead somewhere."""

import re
import shlex

import pytest

from semtopic.cli import COMMANDS, main
from tests.conftest import ROOT
from tests.stories import write_stories

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    """Python blocks, and the `semtopic` lines of shell blocks that read articles.csv, in order."""
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        if language == "python":
            yield code
        elif language == "sh":
            lines = (
                shlex.split(line, comments=True) for line in code.replace("\\\n", "").split("\n")
            )
            yield from (
                words for words in lines if words[:1] == ["semtopic"] and "articles.csv" in words
            )


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_stories(tmp_path / "articles.csv")
    names = {}
    for example in examples(page):
        if isinstance(example, str):
            exec(compile(example, page.name, "exec"), names)
        else:
            assert main(example[1:]) == 0, capsys.readouterr().err


def headings(page):
    titles = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.S)
    broken = []
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        if not target.exists() or (heading and heading not in headings(target)):
            broken.append(f"{file}#{heading}")
    assert broken == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_reference_names_every_flag(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = set(re.findall(r"^  (--?[a-z][\w-]*)", capsys.readouterr().out, re.M)) - {"-h"}
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert flags - set(re.findall(r"--?[a-z][\w-]*", reference)) == set()
