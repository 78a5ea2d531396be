"""Signing in with the server's access token, in exchange for a signed cookie."""

import secrets
import zlib
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock
from itsdangerous import BadData, URLSafeTimedSerializer

from semtopic.errors import SemtopicError
from semtopic.runtime.settings import home_folder, setting

COOKIE_SECONDS = 30 * 24 * 3600
_SHORTEST = 16


def token_file() -> Path:
    return home_folder() / "access-token"


def access_token() -> str:
    """`SEMTOPIC_TOKEN`, or else the workspace's own, which is generated on first use."""
    token = setting("TOKEN") or _stored_token()
    if len(token) < _SHORTEST:
        raise SemtopicError(
            f"The access token has {len(token)} characters, so it could be guessed. Use at least "
            f"{_SHORTEST}, or unset SEMTOPIC_TOKEN and delete the workspace's access-token file."
        )
    return token


def is_right(attempt: str) -> bool:
    return secrets.compare_digest(attempt.strip().encode(), access_token().encode())


def cookie_name() -> str:
    """Browsers share cookies between ports, so each workspace needs a name of its own."""
    return f"semtopic-{zlib.crc32(bytes(home_folder())):08x}"


def cookie_for(name: str) -> str:
    return _signer().dumps(name)


def signed_in_name(cookies: Mapping[str, str]) -> str | None:
    """The name in a valid cookie. A new token makes every cookie invalid."""
    try:
        return str(_signer().loads(cookies.get(cookie_name(), ""), max_age=COOKIE_SECONDS))
    except BadData:
        return None


def _signer() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(access_token(), salt="semtopic-sign-in")


def _stored_token() -> str:
    path = token_file()
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                staged = path.with_suffix(".partial")
                staged.touch(mode=0o600)
                staged.write_text(f"{secrets.token_urlsafe(24)}\n")
                staged.replace(path)
    return path.read_text().strip()
