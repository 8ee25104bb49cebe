"""Writing CSV, TSV and xlsx whole or not at all, with text that no spreadsheet will run."""

from __future__ import annotations

import csv
import math
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from greenroom.errors import GreenroomError
from greenroom.files import replacing
from greenroom.text.sheets import FORMULA, INNER_FORMULA

Cell = str | int | float | bool | None
MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
LINE_HEIGHT = 15
MAX_HEIGHT = 409

# Excel's own escape, _x000D_, keeps the characters that XML or a line end would lose.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f]|_(?=x00[0-9A-Fa-f]{2})")
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Page:
    """A sheet to write. `widths` and `choices` go by heading; `notes` pop up over headings."""

    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    title: str = ""
    notes: Mapping[str, str] = field(default_factory=dict)
    widths: Mapping[str, int] = field(default_factory=dict)
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    pinned: int = 0
    """How many columns stay in view."""


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write a .csv, .tsv or .xlsx file that `read_table` reads back cell for cell."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        write_workbook(path, [Page("Sheet1", header, rows)])
        return
    if suffix not in (".csv", ".tsv"):
        raise GreenroomError(f"{path}: a table's name must end in .csv, .tsv or .xlsx.")
    # Without the byte order mark, Excel misreads accents.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if suffix == ".tsv" else ",")
        writer.writerow(map(csv_cell, header))
        writer.writerows(map(csv_cell, row) for row in rows)


def csv_cell(value: Cell) -> Cell:
    """A value as it is safe to put in a CSV file."""
    if not isinstance(value, str):
        return str(value).upper() if isinstance(value, bool) else value
    value = INNER_FORMULA.sub("'", _escape(value))
    return f"'{value}" if FORMULA.match(value) else value


def _escape(text: str) -> str:
    text = _NOT_CHARACTERS.sub("\ufffd", text)
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def write_workbook(path: Path, pages: Iterable[Page]) -> None:
    """Write an .xlsx file with a sheet for each page."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    try:
        for page in pages:
            _write_page(book.create_sheet(page.name), page, path)
    except BaseException:
        for sheet in book:  # Their open streams would complain as they are collected.
            sheet.close()
        raise
    with replacing(path) as scratch:
        book.save(scratch)


def _write_page(sheet: Any, page: Page, path: Path) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.comments import Comment
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation
    from openpyxl.worksheet.dimensions import RowDimension

    class GrowingRow(RowDimension):  # type: ignore[misc]
        customHeight = False  # Or the row would keep its height as an author adds lines.

    wrapped = Alignment(wrap_text=True, vertical="top")
    first = 3 if page.title else 2

    def cell(value: Cell, line: int) -> Any:
        if isinstance(value, float) and not math.isfinite(value):
            value = str(value)
        if isinstance(value, str):
            value = _escape(value)
            if len(value) > MAX_CELL_LENGTH:
                raise GreenroomError(
                    f"{path}: a cell in row {line} of '{page.name}' is longer than the "
                    f"{MAX_CELL_LENGTH:,} characters that a workbook allows. Shorten the text."
                )
        made = WriteOnlyCell(sheet, value)
        if isinstance(value, str):
            made.data_type = "s"
        elif isinstance(value, float):  # openpyxl would round to 16 digits.
            made.value, made.data_type = repr(float(value)), "n"
        if page.widths:
            made.alignment, made.number_format = wrapped, "@"
        return made

    def fit(row: Sequence[Cell], line: int) -> None:
        if page.widths:
            widths = [page.widths.get(heading, 14) for heading in page.header]
            sheet.row_dimensions[line] = GrowingRow(sheet, line, ht=_height(row, widths))

    for index, heading in enumerate(page.header, 1):
        letter = get_column_letter(index)
        column = sheet.column_dimensions[letter]
        column.width = page.widths.get(heading, max(14, len(heading) + 3))
        if page.widths:  # What is typed in later, such as +1 or 3/4, stays text too.
            column.number_format, column.alignment = "@", wrapped
        if choices := page.choices.get(heading):
            rule = DataValidation("list", formula1=f'"{",".join(choices)}"', allow_blank=True)
            rule.add(f"{letter}{first}:{letter}{MAX_ROWS}")
            sheet.data_validations.append(rule)
    sheet.freeze_panes = f"{get_column_letter(page.pinned + 1)}{first}"
    if page.title:
        title = WriteOnlyCell(sheet, page.title)
        title.data_type = "s"
        title.font = Font("Calibri", 11, italic=True, color="555555")
        sheet.append([title])
    headings = [cell(heading, first - 1) for heading in page.header]
    for heading, made in zip(page.header, headings, strict=True):
        made.font = Font("Calibri", 11, bold=True)
        made.fill = PatternFill("solid", fgColor="DDEBE0")
        if note := page.notes.get(heading):
            made.comment = Comment(note, "greenroom", height=140, width=340)
    fit(page.header, first - 1)
    sheet.append(headings)
    for line, row in enumerate(page.rows, first):
        if line > MAX_ROWS:
            raise GreenroomError(f"{path}: a workbook holds {MAX_ROWS:,} rows. Write .csv instead.")
        fit(row, line)
        sheet.append([None if value in (None, "") else cell(value, line) for value in row])


def _height(row: Sequence[Cell], widths: Sequence[int]) -> int:
    """Points enough to show every cell. Not every program fits rows as it opens a file."""
    counts = (
        sum(len(textwrap.wrap(p, width - 2)) if len(p) > width - 2 else 1 for p in text.split("\n"))
        for text, width in zip((str(value or "")[:3000] for value in row), widths, strict=False)
    )
    return min(MAX_HEIGHT, LINE_HEIGHT * max(counts, default=1) + 4)
