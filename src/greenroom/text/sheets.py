"""CSV, TSV and workbook files as rows of text with their line numbers."""

from __future__ import annotations

import csv
import datetime
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from greenroom.errors import Problem
from greenroom.text.decoding import check_size, read_text, refusal
from greenroom.text.extents import MAX_BYTES, check_extent

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", *WORKBOOKS)
TITLE_ROWS = 30
SEPARATORS = ",;\t|"

# A CSV cell that a spreadsheet would run as a formula is written behind an apostrophe.
FORMULA = re.compile(r"'*\s*[=+\-@]|'*\t")
# Where a spreadsheet expects semicolons, it also starts a cell after each one, and on each line.
INNER_FORMULA = re.compile(r"(?<=[;\n])(?='*(?:[=+@]|-\S))")
_GUARDED = re.compile(r"(?<=[;\n])'(?='*(?:[=+@]|-\S))")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F)_")


class Row(NamedTuple):
    """The cells of one row, as typed, and the line on which it starts."""

    line: int
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows that are not blank. A workbook's sheet has a `name`, a text file a `separator`."""

    file: str
    name: str
    rows: list[Row]
    separator: str = ""
    hidden: bool = False

    def warning(self, line: int | None, code: str, message: str, fix: str = "") -> Problem:
        """A warning about a row of this sheet."""
        return replace(self.problem(line, code, message, fix), severity="warning")

    def problem(self, line: int | None, code: str, message: str, fix: str = "") -> Problem:
        """An error at a row of this sheet."""
        if self.name:
            message = f"Sheet '{self.name}'{f', row {line}' if line else ''}: {message}"
        return Problem(self.file, line, code, message, fix)


def fold(name: str) -> str:
    """A column's name without the case, spaces and punctuation in which people differ."""
    return re.sub(r"[\W_]+", "", name.casefold())


def read_sheets(path: Path, names: Collection[str] = ()) -> list[Sheet]:
    """Every sheet of a file, hidden ones last. Likely column `names` settle the separator."""
    if path.suffix.lower() in WORKBOOKS:
        return sorted(_workbook(path), key=lambda sheet: sheet.hidden)
    text = read_text(path, limit=MAX_BYTES)
    if declared := re.match(r'"?sep=(.)"?\n', text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _separator(text, {fold(name) for name in names}, path.suffix.lower())
    return [Sheet(str(path), "", _delimited(path, text, separator), separator)]


def _separator(text: str, names: set[str], suffix: str) -> str:
    sample = text[:8000]
    top = [line for line in sample.split("\n") if line.strip()][:TITLE_ROWS]
    usual = "\t" if suffix == ".tsv" else ","
    for line in top:
        for separator in SEPARATORS:
            if len(names.intersection(map(fold, line.split(separator)))) > 1:
                return separator
    present = [separator for separator in SEPARATORS if separator in sample]
    if present in ([], [usual]) or (usual == "\t" and usual in present):
        return usual
    from clevercsv import Detector

    dialect = Detector().detect(sample.rpartition("\n")[0] or sample, delimiters=present)
    return str(dialect.delimiter) if dialect and dialect.delimiter else usual


def _delimited(path: Path, text: str, separator: str, *, quoted: bool = True) -> list[Row]:
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        # People who type `a, "b, c"` do so from the first row on.
        skipinitialspace=f"{separator} " in text[:200].lstrip().partition("\n")[0],
    )
    escaped = "'" in text or "_x00" in text
    rows, line = [], 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append(Row(line, list(map(_unescape, cells)) if escaped else cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if separator == "\t" and quoted:  # Most programs write quotation marks in TSV as they are.
            return _delimited(path, text, separator, quoted=False)
        message = "A quotation mark opens a cell here, but none closes it at the cell's end."
        fix = 'Put the whole cell in quotation marks, and double those inside it ("").'
        raise refusal(path, line, "bad-quote", message, fix) from error
    return rows


def _unescape(cell: str) -> str:
    if "'" in cell:
        cell = _GUARDED.sub("", cell[1:] if cell[0] == "'" and FORMULA.match(cell) else cell)
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), cell) if "_x00" in cell else cell


def _workbook(path: Path) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    check_size(path, path.stat().st_size, MAX_BYTES)
    if path.suffix.lower() != ".xls":
        check_extent(path)
    merges = path.suffix.lower() != ".ods"
    try:
        with CalamineWorkbook.from_path(path) as book:
            for about in book.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=merges)
                values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                grid = [list(map(_text, row)) for row in values]
                merged = (sheet.merged_cell_ranges if merges else None) or []
                for (top, left), (bottom, _) in merged:  # A merged cell holds for all its rows.
                    for cells in grid[top + 1 : bottom + 1]:
                        cells[left : left + 1] = grid[top][left : left + 1]
                rows = [Row(*row) for row in enumerate(grid, 1) if any(map(str.strip, row[1]))]
                hidden = about.visible != SheetVisibleEnum.Visible
                yield Sheet(str(path), about.name, rows, hidden=hidden)
    except CalamineError as error:
        message = f"The workbook cannot be read ({error})."
        fix = "Open it in a spreadsheet program and save it again as .xlsx."
        raise refusal(path, None, "damaged", message, fix) from error


def _text(value: Any) -> str:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case float():
            return repr(value).removesuffix(".0")
        case int() | datetime.date() | datetime.time() | datetime.timedelta():
            return str(value)
    return str(value.value)  # An error such as #N/A.
