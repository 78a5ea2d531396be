"""A file's bytes as text."""

import re

from charset_normalizer import from_bytes

from semtopic.errors import SemtopicError

# Left to choose among all encodings, the detector misreads English saved on Windows.
_USUAL = ["utf_8", "utf_16", "cp1252"]
_HALF_ZEROS = re.compile(rb"(?P<utf_16_le>(?:[^\0]\0){4})|(?P<utf_16_be>(?:\0[^\0]){4})")


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with "\\n" for every line end, and the name of its encoding."""
    named = encoding or ((wide := _HALF_ZEROS.match(data)) and wide.lastgroup)
    matches = from_bytes(
        data, cp_isolation=[named] if named else _USUAL, threshold=100, preemptive_behaviour=False
    )
    # Valid UTF-8 is no accident, though the detector prefers cp1252 where there are many symbols.
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    # Fixed-width exports leave a few NULs; a file that is no text has many.
    if match is None or (text := str(match)).count("\0") > len(text) // 200 + 1:
        raise SemtopicError(
            f"It is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. If it is text, "
            "save it as UTF-8."
        )
    text = text.removeprefix("\ufeff").replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text, match.encoding.replace("_", "-")
