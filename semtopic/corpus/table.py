"""What every reader gives: rows of text under named columns, before any column has a role."""

from dataclasses import dataclass, field

from semtopic.corpus.corpus import Roles, Skipped


@dataclass(frozen=True)
class Table:
    """Every column is as long as `ids`, and a missing value is ""."""

    columns: dict[str, list[str]]
    ids: list[str]  # the rows' names when no column holds any: a row's number, or its file
    suggested: Roles = field(default_factory=Roles)  # what the format itself says
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.ids)


def numbered(count: int) -> list[str]:
    """Ids from 1."""
    return [str(number) for number in range(1, count + 1)]
