"""A file's bytes as text."""

from charset_normalizer import from_bytes

from semtopic.errors import SemtopicError

# Left to choose among all encodings, the detector misreads English saved on Windows.
_USUAL = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with "\\n" for every line end, and the name of its encoding."""
    match = from_bytes(data, cp_isolation=[encoding] if encoding else _USUAL, threshold=10).best()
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
