"""Streamlit's OpenID Connect login says who somebody is; the allow-list says who may come in.

`st.user` and `st.login` exist only in a page's script, and the gate must also guard downloads
and uploads, so this module calls the two functions that lie beneath them.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from streamlit.auth_util import get_secrets_auth_section
from streamlit.user_info import generate_login_redirect_url
from streamlit.web.server.starlette import starlette_websocket

from semtopic.runtime.settings import setting

ROUTES = ("auth/login", "auth/logout", "oauth2callback")


def configured() -> bool:
    """Whether secrets.toml has an `[auth]` section."""
    return bool(get_secrets_auth_section())


def login_links() -> dict[str, str]:
    """By provider; the one that is not named is "default"."""
    section = get_secrets_auth_section()
    named = [name for name, value in section.items() if "client_id" in _table(value)]
    providers = ["default", *named] if "client_id" in section else named
    return {provider: generate_login_redirect_url(provider) for provider in providers}


def allow_list() -> list[str]:
    return re.findall(r"[^,\s]+", setting("ALLOW"))


def claims(cookies: Mapping[str, str]) -> dict[str, Any]:
    """What the provider said about the visitor; nothing if they have not logged in."""
    cookie = starlette_websocket._get_signed_cookie_with_chunks(
        dict(cookies), starlette_websocket.USER_COOKIE_NAME
    )
    found = json.loads(cookie) if cookie else {}
    return found if found.get("is_logged_in") else {}


def is_allowed(user: Mapping[str, Any]) -> bool:
    """Entries are `ada@example.org`, `@example.org` or `sub:` and the provider's own id."""
    entries = allow_list()
    if user.get("sub") and f"sub:{user['sub']}" in entries:
        return True
    email = str(user.get("email") or "").lower()
    if "@" not in email or user.get("email_verified", True) not in (True, "true"):
        return False
    return not {email, email[email.rindex("@") :]}.isdisjoint(map(str.lower, entries))


def signed_in_name(cookies: Mapping[str, str]) -> str | None:
    user = claims(cookies)
    return str(user.get("name") or user.get("email") or user["sub"]) if is_allowed(user) else None


def _table(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}
