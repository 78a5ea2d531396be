"""Real servers, a real proxy and a real provider. Every connection is to 127.0.0.1."""

import sys

import pytest
from playwright.sync_api import expect

from benchmarks.dashboard import LAPTOP, free_port, serving
from semtopic.workspace.store import Workspace
from tests.browser.front import nginx, openid_provider
from tests.chores import runs_held_back
from tests.conftest import ROOT

# `streamlit run`, stopping and logging any attempt to reach another host.
WATCHED_STREAMLIT = """
import sys
from streamlit.web.cli import main

def watch(event, args):
    address = {"socket.connect": args[-1:], "socket.getaddrinfo": [args]}.get(event)
    if address and isinstance(address[0], tuple) and address[0][0] != "127.0.0.1":
        print("Outside host:", address, flush=True)
        raise OSError

sys.addaudithook(watch)
main()
"""
SOCKET_OPENS = """() => new Promise(answer => {
    const socket = new WebSocket(location.origin.replace('http', 'ws') + '/_stcore/stream');
    socket.onopen = () => answer(true);
    socket.onerror = () => answer(false);
})"""


@pytest.fixture
def visit(browser):
    """Each call gives a page in a browser profile of its own. None may ask another host."""
    contexts, asked = [], []

    def visit(url):
        contexts.append(browser.new_context(viewport=LAPTOP, ignore_https_errors=True))
        contexts[-1].set_default_timeout(90_000)
        contexts[-1].on("request", lambda request: asked.append(request.url))
        page = contexts[-1].new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert [url for url in asked if "://127.0.0.1:" not in url] == []


def assert_shut_out(page, base):
    expect(page).to_have_title("Sign in · semtopic")
    assert not page.evaluate(SOCKET_OPENS)
    assert page.request.get(f"{base}/media/any.csv").status == 401
    assert page.request.put(f"{base}/_stcore/upload_file/any/any").status == 401


def test_a_token_guards_a_cold_deep_link_and_its_polling_under_streamlit_run(
    visit, tmp_path, corpus
):
    home, port = tmp_path / "home", free_port()
    link = f"topics?corpus={Workspace(home).add_corpus(corpus)}&steps=tokens&model=lda&k=3"
    command = (sys.executable, "-c", WATCHED_STREAMLIT, "run", str(ROOT / "app.py"))
    url = f"http://127.0.0.1:{port}"
    with serving(home, command=command, port=port, SEMTOPIC_PUBLIC_URL=url):
        page = visit(f"{url}/{link}")
        assert_shut_out(page, url)
        token = (home / "access-token").read_text().strip()
        with runs_held_back(home):
            page.goto(f"{url}/{link}&token={token}")
            expect(page.get_by_role("progressbar")).to_be_visible()
            expect(page.get_by_role("link", name="Sign out")).to_be_visible()
            assert page.url == f"{url}/{link}"
            (home / "access-token").unlink()  # a new token, which signs everybody out
            expect(page.get_by_text("You are not signed in").first).to_be_visible()
            expect(page.get_by_role("progressbar")).to_have_count(0)
        page.goto(f"{url}/{link}&token={token}")
        assert_shut_out(page, url)
    log = home.with_suffix(".log").read_text()
    assert token not in log
    assert "Outside host" not in log


def test_behind_nginx_a_loopback_server_asks_for_the_token(
    visit, tmp_path, server, server_home, corpus, corpus_file
):
    link = f"topics?corpus={Workspace(server_home).add_corpus(corpus)}&steps=tokens&k=3"
    with nginx(tmp_path, server.port) as base:
        page = visit(f"{base}/{link}")
        assert_shut_out(page, base)
        page.get_by_label("Your name").fill("<i>Ada</i>")
        page.get_by_label("Access token").fill("a guess")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not this server's access token")
        page.get_by_label("Access token").fill((server_home / "access-token").read_text().strip())
        page.keyboard.press("Enter")
        page.wait_for_url("**/topics?*run=*")
        expect(page.get_by_text("Signed in as <i>Ada</i>")).to_be_visible()

        page.get_by_test_id("stSidebarNav").get_by_text("Runs").click()
        with page.expect_download() as download:
            page.locator(".st-key-runs_csv button").first.click()
        assert "<i>Ada</i>" in download.value.path().read_text()
        assert visit(base).request.get(download.value.url).status == 401

        page.goto(base)
        page.locator("input[type=file]").first.set_input_files(corpus_file)
        expect(page.get_by_text("90 documents").first).to_be_visible()
        page.get_by_role("link", name="Sign out").click()
        assert_shut_out(page, base)


def test_openid_connect_lets_in_the_allow_list_alone(visit, tmp_path):
    port, secrets = free_port(), tmp_path / "secrets.toml"

    def log_in(email):
        page = visit(f"{server.url}/runs")
        assert_shut_out(page, server.url)
        page.get_by_role("link", name="Sign in").click()
        page.locator("[name=email]").fill(email)
        page.keyboard.press("Enter")
        return page

    with openid_provider() as provider:
        secrets.write_text(
            f"""[auth]
            redirect_uri = "http://127.0.0.1:{port}/oauth2callback"
            cookie_secret = "{"0123456789" * 4}"
            client_id = "semtopic"
            client_secret = "unused"
            server_metadata_url = "{provider}/.well-known/openid-configuration"
            """
        )
        flag = f"--secrets.files={secrets}"
        with serving(tmp_path / "home", flag, port=port, SEMTOPIC_ALLOW="@lab.test") as server:
            outsider = log_in("bob@other.test")
            expect(outsider.get_by_role("alert")).to_contain_text("not on this server's allow-list")
            assert_shut_out(outsider, server.url)
            member = log_in("ada@lab.test")
            expect(member.get_by_role("heading", name="Runs")).to_be_visible()
            expect(member.get_by_text("Signed in as ada")).to_be_visible()
            member.get_by_role("link", name="Sign out").click()
            assert_shut_out(member, server.url)


def test_a_demo_is_open_to_all_and_shows_nothing_of_the_teams(visit, tmp_path, corpus):
    home, port = tmp_path / "home", free_port()
    private = Workspace(home).add_corpus(corpus)
    url = f"http://127.0.0.1:{port}"
    with serving(home, "--demo", port=port, SEMTOPIC_PUBLIC_URL=url):
        page = visit(f"{url}/?corpus={private}")
        expect(page.get_by_text("not in this workspace")).to_be_visible()
        expect(page.locator(".st-key-sample_lee")).to_be_visible()
        expect(page.locator("input[type=file], textarea")).to_have_count(0)
        assert page.request.put(f"{url}/_stcore/upload_file/any/any").status == 403
        page.locator(".st-key-sample_lee button").click()
        expect(page.get_by_text("300 documents").first).to_be_visible()
    assert [entry.author for entry in Workspace(home / "demo").corpora()] == ["Guest"]
    assert [entry.id for entry in Workspace(home).corpora()] == [private]
