"""Read a character from a workbook, reporting mistakes by sheet and row.

Nothing that an author typed is passed over: a misspelt heading could drop a secret's condition.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from greenroom.domain.source import Keys
from greenroom.errors import FileError, Problem, closest, suggest
from greenroom.importers.draft import Draft
from greenroom.importers.workbook.layout import (
    CONTINUED,
    FOLDER,
    HELP,
    NOTES,
    SETTINGS,
    Column,
    Kind,
    kinds,
    settings,
)
from greenroom.importers.workbook.paths import named_files, rebase
from greenroom.text.sheets import Sheet, fold
from greenroom.text.tables import Record, Table, find_table, no_header

_SETTING_COLUMNS: dict[str, list[str]] = {"setting": [], "value": []}
_CONTINUED = (CONTINUED, "…")


def is_character_workbook(sheets: list[Sheet]) -> bool:
    """Whether these sheets are laid out as `greenroom export` lays them out."""
    facts: dict[str, list[str]] = {"topic": [], "fact": []}
    signs = {fold(SETTINGS): _SETTING_COLUMNS, "facts": facts}
    return any(
        fold(sheet.name) in signs and find_table(sheet, signs[fold(sheet.name)]) is not None
        for sheet in sheets
    )


def read_workbook(path: Path, sheets: list[Sheet], folder: Path) -> Draft:
    """The character, for a file that will stand in `folder`. Its notes may include errors."""
    reader = _Reader()
    unread = {fold(sheet.name): sheet for sheet in sheets if sheet.rows}
    try:
        if sheet := unread.pop(fold(SETTINGS), None):
            reader.read_settings(sheet)
        for kind in kinds():
            if sheet := unread.pop(fold(kind.name), None):
                reader.read_kind(kind, sheet)
    except FileError as error:
        raise FileError([*reader.problems, *error.problems]) from None
    for name, sheet in unread.items():
        if name != fold(HELP) and not name.startswith(NOTES):
            reader.problems.append(_unknown_sheet(sheet))
    for keys, holder in named_files(reader.document):
        rebase(holder, keys[-1], path.parent / reader.folder, folder)
    return Draft("a greenroom workbook", reader.document, reader.problems, reader.rows)


def _unknown_sheet(sheet: Sheet) -> Problem:
    """An error if the sheet looks like part of the character, and otherwise a warning."""
    names = [SETTINGS, *(kind.name for kind in kinds())]
    headings = [_SETTING_COLUMNS]
    headings += [{key: [] for key in kind.keys} for kind in kinds()]
    fix = "Begin its name with Notes to keep it for yourself."
    if closest(sheet.name, names) or any(find_table(sheet, keys) is not None for keys in headings):
        fix = f"{suggest(sheet.name, names)} {fix}"
        return sheet.problem(None, "unknown-key", "A character has no such sheet.", fix)
    return sheet.warning(None, "left-out", "It is no part of a character, so it is left out.", fix)


class _Reader:
    def __init__(self) -> None:
        self.document: dict[str, Any] = {}
        self.rows: dict[Keys, tuple[Sheet, int]] = {}
        self.problems: list[Problem] = []
        self.folder = ""

    def report(self, record: Record, code: str, message: str, fix: str = "") -> None:
        self.problems.append(record.problem(code, message, fix))

    def table(self, sheet: Sheet, columns: dict[str, list[str]], optional: list[str]) -> Table:
        table = find_table(sheet, columns, optional=optional)
        if table is None:
            raise no_header(Path(sheet.file), [sheet], columns, optional)
        known = {table.columns[name] for name in columns if name in table.columns}
        for at, heading in enumerate(table.header):
            if at in known or fold(heading).startswith((NOTES, "comment", "remarks")):
                continue
            if record := next((record for record in table if record[at]), None):
                where = f"under '{heading}', which is no column here or stands twice"
                message = f"'{record[at][:30]}' is {where if heading else 'under no heading'}."
                fix = f"{suggest(heading, columns)} Head it '{NOTES}' to keep it for yourself."
                self.report(record, "unknown-key", message, fix)
        return table

    def read_settings(self, sheet: Sheet) -> None:
        columns = {fold(column.heading): column for column in settings()}
        self.rows[()] = sheet, sheet.rows[0].line
        column = None
        for record in self.table(sheet, _SETTING_COLUMNS, []):
            name, more = record["setting"], record["setting"] in _CONTINUED
            column = column if more else columns.get(fold(name))
            if column:
                self.put(record, self.document, (), column, record.raw("value"), more=more)
            elif fold(name) == fold(FOLDER):
                self.folder = record["value"]
            elif record["value"]:
                fix = suggest(name, [column.heading for column in columns.values()])
                self.report(record, "unknown-key", f"'{name}' is not a setting.", fix)

    def read_kind(self, kind: Kind, sheet: Sheet) -> None:
        columns: dict[str, list[str]] = {key: [] for key in kind.keys}
        columns |= {
            column.heading: [" ".join(column.path[1:]) or column.heading] for column in kind.columns
        }
        table = self.table(sheet, columns, [column.heading for column in kind.columns])
        above, name = [""] * (len(kind.keys) - 1), ""
        for record in table:
            if not any(record[heading] for heading in columns):
                continue
            above = [record[key] or last for key, last in zip(kind.keys, above, strict=False)]
            more = record[kind.keys[-1]] in _CONTINUED
            name = name if more else record[kind.keys[-1]]
            if not (found := self.holder(kind, record, above, name, more=more)):
                continue
            keys, holder = found
            if not kind.columns[0].path:
                value = kind.columns[0]
                named = Column((name.lower(),), value.heading, value.spelling, "")
                self.put(record, holder, keys, named, record.raw(value.heading), more=more)
                continue
            self.rows.setdefault((*keys, name), (sheet, record.line))
            entry = holder.setdefault(name, {})
            for column in kind.columns:
                self.put(
                    record, entry, (*keys, name), column, record.raw(column.heading), more=more
                )

    def holder(
        self, kind: Kind, record: Record, above: list[str], name: str, *, more: bool
    ) -> tuple[Keys, dict[str, Any]] | None:
        """The way to the mapping in which a row's entry belongs, and that mapping."""
        keys: Keys = ()
        entry = self.document
        for section, key, owner in zip(kind.path, kind.keys, above, strict=False):
            names = entry.get(section, {})
            if owner not in names:
                message = f"There is no {key} '{owner}' on the {section.title()} sheet."
                self.report(record, "unknown-name", message, suggest(owner, names))
                return None
            keys, entry = (*keys, section, owner), names[owner]
        keys, holder = (*keys, kind.path[-1]), entry.setdefault(kind.path[-1], {})
        if not name:
            fix = f"Name it, or write {CONTINUED} there to carry on the row above."
            self.report(record, "missing-key", f"The column '{kind.keys[-1]}' is empty.", fix)
        elif name in holder and not more:
            message = f"'{name}' is already in row {self.rows[(*keys, name)][1]}."
            self.report(record, "duplicate", message, "Merge the rows, or rename one.")
        else:
            return keys, holder
        return None

    def put(
        self, record: Record, entry: Any, keys: Keys, column: Column, cell: str, *, more: bool
    ) -> None:
        here = (*keys, *column.path)
        place = record.table.sheet, record.line
        self.rows.setdefault(here, place)
        if not cell.strip():
            return
        try:
            value = column.spelling.read(cell)
        except ValueError as error:
            self.report(record, "wrong-type", f"In '{column.heading}', {error}")
            return
        *groups, key = column.path
        for group in groups:
            entry = entry.setdefault(group, {})
        if key not in entry:
            entry[key] = value
        elif more and column.spelling.several:
            self.rows |= {(*here, len(entry[key]) + at): place for at in range(len(value))}
            entry[key] += value
        else:
            message = f"'{column.heading}' is already given in row {self.rows[here][1]}."
            self.report(record, "duplicate", message, "Keep only one.")
