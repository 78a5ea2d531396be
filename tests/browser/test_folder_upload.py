from playwright.sync_api import expect

from semtopic.workspace.store import Workspace
from tests.stories import stories


def test_a_folder_gives_labels_and_goes_straight_to_topics(page, server, server_home, tmp_path):
    folder, rows = tmp_path / "folder of stories", stories(30)
    for row in rows:
        (folder / row["label"]).mkdir(parents=True, exist_ok=True)
        (folder / row["label"] / f"{row['id']}.txt").write_text(row["text"])
    (folder / "space" / "broken.pdf").write_text("no PDF")

    page.goto(server.url)
    page.get_by_text("Folder", exact=True).click()
    page.locator("input[webkitdirectory]").set_input_files(folder)
    expect(page.get_by_text("30 documents · 3 labels · 1 skipped")).to_be_visible()
    workspace = Workspace(server_home)
    [corpus] = [workspace.corpus(e.id) for e in workspace.corpora() if e.name == folder.name]
    labels = dict(zip(corpus.texts, corpus.labels, strict=True))
    assert labels == {row["text"]: row["label"] for row in rows}

    page.get_by_role("button", name="Show topics").click()
    expect(page.get_by_role("heading", name="Topics", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="Open topic 3")).to_be_visible()
