"""Who is looking at the page. The server's gate has checked already; this is the second lock."""

import html
import uuid
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from semtopic.runtime.settings import demo_mode, home_folder
from semtopic.ui.server import oidc, policy, token
from semtopic.ui.server.gate import BROWSER_COOKIE
from semtopic.ui.server.sign_in import route
from semtopic.ui.text import literal


@dataclass(frozen=True)
class Visitor:
    name: str
    demo: bool
    home: Path
    id: str = ""  # the browser: the same in each of its tabs, and after a refresh


def require_access() -> Visitor:
    """The visitor. The script ends here for anybody who may not come in."""
    headers, cookies = st.context.headers, st.context.cookies
    # Streamlit listens on every address unless it is given one. AppTest sends no headers.
    remote = bool(headers) and not st.get_option("server.address")
    name = policy.visitor_name(headers, cookies, remote=remote)
    if name is None or (headers and policy.is_foreign_host(headers, remote=remote)):
        st.error(
            "You are not signed in. Reload the page. If that does not help, the server has to be "
            "started with `semtopic serve` or `streamlit run app.py`.",
            icon=":material/lock:",
        )
        st.stop()
    browser = cookies.get(BROWSER_COOKIE) or st.session_state.setdefault(
        "browser", uuid.uuid4().hex
    )
    return Visitor(name, demo_mode(), home_folder(), browser)


def show_visitor(visitor: Visitor) -> None:
    """Who is signed in, and the way out. Nothing on a private server."""
    if visitor.demo:
        st.caption("A demo: the samples only, and others see your runs.")
        return
    if oidc.configured():
        links = {"Sign out": "sign-out"}
    elif token.cookie_name() in st.context.cookies:
        links = {"Change name" if visitor.name else "Add your name": "sign-in"}
        links["Sign out"] = "sign-out"
    else:
        return
    anchors = [
        f'<a href="{html.escape(route(path))}" target="_self">{label}</a>'
        for label, path in links.items()
    ]
    who = f"Signed in as {literal(visitor.name)}" if visitor.name else "Signed in"
    st.caption(f"{who}  \n{' · '.join(anchors)}", unsafe_allow_html=True)
