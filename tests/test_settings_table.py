import re

from tests.conftest import ROOT


def test_the_deployment_page_lists_every_setting_and_no_other():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "semtopic").rglob("*.py"))
    read = re.findall(r'(?:setting|_folder)\(\s*"([A-Z_]+)"', source)
    page = (ROOT / "docs" / "deployment.md").read_text("utf-8")
    assert set(re.findall(r"^\| `SEMTOPIC_(\w+)`", page, re.MULTILINE)) == set(read)
