import subprocess
import sys

import pytest

from semtopic.cli import COMMANDS, main


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: semtopic {command}" in capsys.readouterr().out


def test_importing_and_help_load_no_numerical_library():
    code = "import sys, semtopic.cli; print({'numpy', 'streamlit', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--steps", "stems"], "no step or preset called 'stems'"),
        (["--set", "colour=red"], "no option 'colour'"),
        (["--set", "dropped_terms=3"], "does not fit"),
        (["--text", "body"], "body"),
    ],
)
def test_an_error_is_one_plain_message(corpus_file, capsys, flags, message):
    assert main(["terms", str(corpus_file), *flags]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert message in printed.err.splitlines()[-1]
