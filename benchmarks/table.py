"""Markdown tables, printed a row at a time so that a long benchmark shows its progress."""


def print_header(*columns: str) -> None:
    """Start a table."""
    print()
    print_row(*columns)
    print("|" + "---|" * len(columns), flush=True)


def print_row(*cells: object) -> None:
    """Print a row. Floats get three decimals; pass a string for any other form."""
    print("| " + " | ".join(map(_shown, cells)) + " |", flush=True)


def _shown(cell: object) -> str:
    if isinstance(cell, int):
        return f"{cell:,}"
    if isinstance(cell, float) or getattr(cell, "dtype", None) == "float32":
        return f"{cell:,.3f}"
    return "–" if cell is None else str(cell).replace("|", "\\|")
