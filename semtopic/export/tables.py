"""Tables as CSV and Excel files in which users' text can never run as a formula."""

import io
import re
from typing import TYPE_CHECKING

import pandas as pd

from semtopic.errors import SemtopicError

if TYPE_CHECKING:
    from xlsxwriter.worksheet import Worksheet

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL = 1_048_575, 16_384, 32_767

# A signed number is left alone: it is no formula, and it may be an id to join on.
_FORMULA = re.compile(r"(?![+-]\d*\.?\d+(?:[eE][+-]?\d+)?\Z)(?:[\t\r]|\s*[=+@-])")


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """UTF-8 CSV without the index. Text that a spreadsheet would run gets an apostrophe first."""
    safe = frame.set_axis([_defused(name) for name in frame.columns], axis="columns")
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind == "O":
            safe.isetitem(position, frame.iloc[:, position].astype(object).map(_defused))
    return safe.to_csv(index=False, lineterminator="\r\n").encode()


def excel_bytes(frame: pd.DataFrame) -> bytes:
    """A workbook of one sheet, without the index, in which all text is stored as text."""
    if len(frame) > EXCEL_ROWS or len(frame.columns) > EXCEL_COLUMNS:
        raise SemtopicError(
            f"A table of {len(frame):,} rows and {len(frame.columns):,} columns does not fit in "
            "an Excel sheet. Download it as CSV."
        )
    workbook = io.BytesIO()
    with pd.ExcelWriter(workbook, engine="xlsxwriter") as writer:
        sheet = writer.book.add_worksheet("Table")
        # Left to itself the writer turns "=1+1" and "{=1+1}" into formulas, and URLs into links.
        sheet.add_write_handler(str, _write_text)
        frame.to_excel(writer, sheet_name="Table", index=False, freeze_panes=(1, 0))
    return workbook.getvalue()


def _defused(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _write_text(sheet: "Worksheet", row: int, column: int, text: str, *style: object) -> int:
    write = sheet.write_string if text else sheet.write_blank
    return int(write(row, column, text[:EXCEL_CELL], *style))
