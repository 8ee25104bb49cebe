"""Tables with named columns, read from and written to CSV, TSV and xlsx.

table = read_table(path, {"text": ["utterance"], "score": []}, optional=["score"])
for record in table:
    record.line, record["text"], record.number("score")
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from greenroom.errors import FileError, Problem
from greenroom.text.numbers import decimal_mark, parse_number
from greenroom.text.sheets import TITLE_ROWS, Row, Sheet, fold, read_sheets
from greenroom.text.spreadsheets import write_table

__all__ = ["Record", "Table", "find_table", "read_table", "read_tables", "write_table"]

Columns = Mapping[str, Sequence[str]]
"""Each column's name, with the other names that people give it, likeliest first."""


@dataclass(frozen=True, slots=True)
class Record:
    """A row under a header. A column goes by the name asked for, its heading, or its position."""

    table: Table
    line: int
    cells: list[str]

    def __getitem__(self, column: str | int) -> str:
        """The cell without spaces around it; empty if the table has no such column."""
        return self.raw(column).strip()

    def raw(self, column: str | int) -> str:
        """The cell exactly as typed."""
        index = column if isinstance(column, int) else self.table.columns.get(column)
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    def number(self, column: str | int) -> float | None:
        """The cell as a number, or None if it is empty or says NA."""
        if (text := self[column]).casefold() in ("", "na", "n/a", "#n/a", "nan", "null", "-"):
            return None
        index = column if isinstance(column, int) else self.table.columns[column]
        try:
            return parse_number(text, self.table.decimal_mark(index))
        except ValueError as error:
            message = f"In the column '{self.table.header[index]}', {error}"
            fix = "Write it like 1234.5, or leave the cell empty."
            raise FileError([self.problem("bad-number", message, fix)]) from None

    def problem(self, code: str, message: str, fix: str = "") -> Problem:
        """An error at this row."""
        return self.table.sheet.problem(self.line, code, message, fix)


@dataclass(frozen=True, slots=True)
class Table:
    """A header and the rows under it. `columns` has both the names asked for and the headings."""

    sheet: Sheet
    header: list[str]
    columns: dict[str, int]
    rows: list[Row]
    _marks: dict[int, str | None] = field(default_factory=dict, compare=False)

    def __iter__(self) -> Iterator[Record]:
        return (Record(self, line, cells) for line, cells in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def decimal_mark(self, index: int) -> str | None:
        """The decimal mark that a column's numbers show, or else that the separator implies."""
        if index not in self._marks:
            mark = decimal_mark(record[index] for record in self)
            if mark is None and self.sheet.separator == ";":
                mark = "," if any("," in record[index] for record in self) else None
            self._marks[index] = mark
        return self._marks[index]


def read_table(
    path: Path, columns: Columns | None = None, *, optional: Collection[str] = ()
) -> Table:
    """The first table in a file that has these columns. With none named, the first table."""
    return read_tables(path, columns, optional=optional)[0]


def read_tables(
    path: Path, columns: Columns | None = None, *, optional: Collection[str] = ()
) -> list[Table]:
    """The table of every sheet that has these columns; an error if no sheet does."""
    columns = columns or {}
    sheets = read_sheets(path, all_names(columns))
    found = [find_table(sheet, columns, optional=optional) for sheet in sheets]
    if tables := [table for table in found if table is not None]:
        return tables
    raise no_header(path, sheets, columns, optional)


def all_names(columns: Columns) -> list[str]:
    """Every name that one of the columns may have."""
    return [name for column, others in columns.items() for name in (column, *others)]


def no_header(
    path: Path, sheets: list[Sheet], columns: Columns, optional: Collection[str] = ()
) -> FileError:
    """The error for a file in which `find_table` found nothing."""
    tops = [(sheet, row) for sheet in sheets for row in sheet.rows[:TITLE_ROWS]]
    if not tops:
        return FileError([Problem(str(path), None, "empty", "The file has no rows.")])
    sheet, row = max(tops, key=lambda top: (len(_match(top[1], columns)), _filled(top[1]) > 1))
    missing = [
        name for name in columns if name not in optional and name not in _match(row, columns)
    ]
    seen = ", ".join(f"'{cell.strip()[:30]}'" for cell in row.cells[:12] if cell.strip())
    message = f"No column is headed {' or '.join(map(repr, missing))}. This row has {seen}."
    fix = f"Put the headings {', '.join(n for n in columns if n not in optional)} above the rows."
    return FileError([sheet.problem(row.line, "no-column", message, fix)])


def find_table(sheet: Sheet, columns: Columns, *, optional: Collection[str] = ()) -> Table | None:
    """The table whose header, under any title rows, has every column that is not optional."""
    top = sheet.rows[:TITLE_ROWS]
    required = columns.keys() - set(optional)
    fitting = [at for at, row in enumerate(top) if required <= _match(row, columns).keys()]
    if not fitting:
        return None
    if not required:
        # A title fills fewer cells than the rows of the table do.
        usual = sorted(map(_filled, top))[len(top) // 2]
        fitting = [at for at in fitting if _filled(top[at]) >= usual - (usual > 3)]
    at = max(fitting, key=lambda at: len(_match(top[at], columns)))
    header = [cell.strip() for cell in top[at].cells]
    # Pasted-together files repeat their header.
    rows = [row for row in sheet.rows[at + 1 :] if len(header) < 2 or row.cells != top[at].cells]
    named = _match(top[at], columns)
    problems = [
        sheet.problem(
            row.line,
            "extra-cells",
            "This row has more cells than there are headings.",
            f"Put text that has {sheet.separator!r} in it between quotation marks.",
        )
        for row in rows
        if len(row.cells) > len(header) and any(map(str.strip, row.cells[len(header) :]))
    ]
    if problems:
        raise FileError(problems[:20])
    headings = {name: index for index, name in reversed(list(enumerate(header))) if name}
    return Table(sheet, header, headings | named, rows)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _match(row: Row, columns: Columns) -> dict[str, int]:
    headings = [fold(cell) if len(cell) < 100 else "" for cell in row.cells]
    found: dict[str, int] = {}
    for column in columns:  # A column's own name outranks another's synonym.
        if fold(column) in headings:
            found[column] = headings.index(fold(column))
    for column, others in columns.items():
        for name in map(fold, others):
            if name in headings and headings.index(name) not in found.values():
                found.setdefault(column, headings.index(name))
    return found
