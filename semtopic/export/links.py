"""Which of users' values may become links."""

import re

from semtopic.corpus.corpus import Corpus

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#]\S*", re.IGNORECASE)


def web_link(value: str) -> str | None:
    """The value if it is an http or https address. Other schemes could run code or open files."""
    value = value.strip()
    return value if _WEB_ADDRESS.fullmatch(value) else None


def document_link(corpus: Corpus, document: int) -> str | None:
    """Where the document can be read on the web, if its link column says so."""
    return web_link(corpus.columns[corpus.roles.link][document]) if corpus.roles.link else None
