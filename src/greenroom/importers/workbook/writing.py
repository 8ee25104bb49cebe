"""Write a character as a workbook."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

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
from greenroom.text.spreadsheets import Page, write_workbook

FULL_CELL = 10_000
"""Characters after which a list goes on in the next row. Excel's cells end at 32,767."""

_FIRST = ("topics", "offers", "threats")
_GUIDE = {
    "Use it": "Edit the sheets, save, and run: greenroom import THIS.xlsx -o character.yaml",
    "Rows": "Each row is one thing. Add rows freely; an empty cell means the usual value.",
    "Names": "Letters, digits and hyphens, like back-pain. A fact's topic must be on the Topics "
    "sheet, and a value's fact on the Facts sheet. An empty topic means the one above.",
    "Lists": "One item on each line of a cell. Alt+Enter starts a new line (Ctrl+Enter in "
    f"LibreOffice). A row named {CONTINUED} carries on the lists of the row above.",
    "Secrets": "Add a row to Offers: call it privacy, and under 'hear' write what the player must "
    "promise. Then write offered(privacy) under 'secret tell when' on a fact or a topic.",
    "Lies": "Move the fact's 'say' to a row on Values. Add a second row there for the lie, with no "
    "under 'truthful'. Then write always under the fact's 'secret lie when'.",
    "Lines": "A line may begin with [when CONDITION], [media FILE] or [bml MARKUP]. "
    "Write \\n for a line break within one line.",
    "Notes": f"Columns headed '{NOTES}', and sheets whose names begin with Notes, are not read.",
}


def write_character_workbook(document: dict[str, Any], path: Path, folder: str = "") -> None:
    """Write a document whose lines are all mappings. `folder` is where its named files are."""
    ordered = sorted(kinds(), key=lambda kind: kind.path[0] not in _FIRST)
    pages = [_page(kind, document) for kind in ordered]
    write_workbook(path, [_settings(document, folder), *pages, _help(ordered)])


def _text(column: Column, entry: Any) -> str:
    for key in column.path:
        entry = (entry or {}).get(key)
    return "" if entry is None else column.spelling.write(entry)


def _settings(document: dict[str, Any], folder: str) -> Page:
    rows = [
        [CONTINUED, part] if number else [column.heading, part, column.help]
        for column in settings()
        for number, part in enumerate(_parts(column, document))
    ]
    if folder:
        rows.append([FOLDER, folder, "The way from this workbook to the files that it names."])
    title = (
        f"A greenroom character. Each kind of thing has a sheet; the last one, {HELP}, explains."
    )
    widths = {"setting": 24, "value": 60, NOTES: 70}
    return Page(SETTINGS, list(widths), rows, title, widths=widths)


def _parts(column: Column, entry: Any) -> list[str]:
    text = _text(column, entry)
    if not column.spelling.several:
        return [text]
    parts: list[str] = []
    for item in text.split("\n"):
        if parts and len(parts[-1]) + len(item) < FULL_CELL:
            parts[-1] += f"\n{item}"
        else:
            parts.append(item)
    return parts


def _entries(holder: dict[str, Any], path: tuple[str, ...]) -> Iterator[tuple[list[str], Any]]:
    for name, entry in holder.get(path[0], {}).items():
        if len(path) == 1:
            yield [name], entry
        else:
            yield from (([name, *names], inner) for names, inner in _entries(entry, path[1:]))


def _page(kind: Kind, document: dict[str, Any]) -> Page:
    rows = []
    for names, entry in _entries(document, kind.path):
        parts = zip_longest(*(_parts(column, entry) for column in kind.columns))
        for number, texts in enumerate(parts):
            rows.append([*names[:-1], CONTINUED if number else names[-1], *texts])
    widths = dict.fromkeys(kind.keys, 18)
    for at, column in enumerate(kind.columns, len(kind.keys)):
        # Columns that this character does not use stay narrow, so that the others fit the screen.
        used = not rows or any(row[at] for row in rows)
        widths[column.heading] = column.spelling.width if used else min(column.spelling.width, 12)
    return Page(
        kind.name,
        list(widths),
        rows,
        f"{kind.help.replace('`', '')} Point at a heading for help.",
        notes={column.heading: column.help for column in kind.columns},
        widths=widths,
        choices={column.heading: column.spelling.choices for column in kind.columns},
        pinned=len(kind.keys),
    )


def _help(ordered: list[Kind]) -> Page:
    rows = [["All", subject, advice] for subject, advice in _GUIDE.items()]
    rows += [
        [kind.name, column.heading, column.help] for kind in ordered for column in kind.columns
    ]
    widths = {"sheet": 16, "subject": 26, "help": 100}
    return Page(HELP, list(widths), rows, widths=widths)
