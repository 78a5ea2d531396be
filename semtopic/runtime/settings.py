"""The operator's settings, read from `SEMTOPIC_*` environment variables."""

import os
from pathlib import Path

import platformdirs

from semtopic.errors import SemtopicError


def setting(name: str, default: str = "") -> str:
    """The value of `SEMTOPIC_<name>`."""
    return os.environ.get(f"SEMTOPIC_{name}", "").strip() or default


def number_setting(name: str, default: int) -> int:
    """The positive whole number in `SEMTOPIC_<name>`."""
    value = setting(name, str(default))
    if not value.isdecimal() or int(value) == 0:
        raise SemtopicError(f"SEMTOPIC_{name} is {value!r}. Set it to a whole number above zero.")
    return int(value)


def demo_mode() -> bool:
    """Whether `SEMTOPIC_DEMO` opens the server to all."""
    value = setting("DEMO", "0")
    if value.lower() not in ("0", "1", "false", "true"):
        raise SemtopicError(f"SEMTOPIC_DEMO is {value!r}. Set it to 1 or 0.")
    return value.lower() in ("1", "true")


def home_folder() -> Path:
    """The workspace: corpora, runs, jobs and the cache. A demo has one of its own inside it."""
    home = _folder("HOME", "workspace")
    return home / "demo" if demo_mode() else home


def resources_folder() -> Path:
    """Downloaded language data and samples."""
    return _folder("RESOURCES", "resources")


def _folder(name: str, default: str) -> Path:
    fallback = platformdirs.user_data_path("semtopic", appauthor=False) / default
    return Path(setting(name, str(fallback))).expanduser().resolve()
