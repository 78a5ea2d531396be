"""Real servers, a real proxy and a real provider. Every connection is to 127.0.0.1."""

import sys

import pytest
from playwright.sync_api import expect

from benchmarks.dashboard import LAPTOP, free_port, serving
from semtopic.workspace.store import Workspace
from tests.browser.front import nginx, openid_provider
from tests.conftest import ROOT

STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run")
SOCKET_OPENS = """() => new Promise(answer => {
    const socket = new WebSocket(location.origin.replace('http', 'ws') + '/_stcore/stream');
    socket.onopen = () => answer(true);
    socket.onerror = () => answer(false);
})"""


@pytest.fixture
def visit(browser):
    """Each call gives a page in a browser profile of its own."""
    contexts = []

    def visit(url):
        contexts.append(browser.new_context(viewport=LAPTOP, ignore_https_errors=True))
        contexts[-1].set_default_timeout(90_000)
        page = contexts[-1].new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()


def assert_shut_out(page, base):
    expect(page).to_have_title("Sign in · semtopic")
    assert not page.evaluate(SOCKET_OPENS)
    assert page.request.get(f"{base}/media/any.csv").status == 401
    assert page.request.put(f"{base}/_stcore/upload_file/any/any").status == 401


def test_a_token_guards_a_cold_deep_link_under_plain_streamlit_run(visit, tmp_path, corpus):
    home = tmp_path / "home"
    link = f"runs?corpus={Workspace(home).add_corpus(corpus)}"
    command = (*STREAMLIT_RUN, str(ROOT / "app.py"))
    with serving(home, "--server.address=0.0.0.0", command=command) as server:
        page = visit(f"{server.url}/{link}")
        assert_shut_out(page, server.url)
        token = (home / "access-token").read_text().strip()
        page.goto(f"{server.url}/{link}&token={token}")
        expect(page.get_by_role("heading", name="Runs")).to_be_visible()
        assert link in page.url
        assert token not in page.url
        page.get_by_role("link", name="Add your name").click()
        page.get_by_label("Your name").fill("<i>Ada</i>")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Signed in as <i>Ada</i>")).to_be_visible()
        page.get_by_role("link", name="Sign out").click()
        assert_shut_out(page, server.url)
    assert token not in home.with_suffix(".log").read_text()


def test_behind_nginx_a_loopback_server_asks_for_the_token(
    visit, tmp_path, server, server_home, corpus, corpus_file
):
    link = f"topics?corpus={Workspace(server_home).add_corpus(corpus)}&steps=tokens&k=3"
    with nginx(tmp_path, server.port) as base:
        page = visit(f"{base}/{link}")
        assert_shut_out(page, base)
        page.get_by_label("Your name").fill("Ada")
        page.get_by_label("Access token").fill("a guess")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not this server's access token")
        page.get_by_label("Access token").fill((server_home / "access-token").read_text().strip())
        page.keyboard.press("Enter")
        page.wait_for_url("**/topics?*run=*")
        assert "Ada" in {run.author for run in Workspace(server_home).runs()}

        page.goto(f"{base}/runs")
        with page.expect_download() as download:
            page.get_by_role("button", name="CSV").first.click()
        assert "Ada" in download.value.path().read_text()
        stranger = visit(base)
        assert stranger.request.get(download.value.url).status == 401

        page.goto(base)
        page.locator("input[type=file]").first.set_input_files(corpus_file)
        expect(page.get_by_text("90 documents").first).to_be_visible()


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


def test_a_page_that_is_served_without_the_gate_shows_nothing(visit, tmp_path):
    command = (*STREAMLIT_RUN, str(ROOT / "pages" / "runs.py"))
    flags = ("--server.address=0.0.0.0", "--logger.hideWelcomeMessage=true")
    with serving(tmp_path / "home", *flags, command=command) as server:
        page = visit(server.url)
        expect(page.get_by_test_id("stAlert").or_(page.get_by_test_id("stException"))).to_be_visible()
        expect(page.get_by_role("heading", name="Runs")).to_have_count(0)
