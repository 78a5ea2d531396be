"""Numbers and lists as they read in a sentence."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """As in "1 document" and "2,000 documents"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def percent(share: float) -> str:
    """A share as "23%", or "0.4%" where rounding would hide a difference."""
    return f"{share:.0%}" if share >= 0.0995 else f"{share:.1%}"
