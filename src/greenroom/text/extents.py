"""Refuse a workbook that is small as a file but would not fit in memory.

Calamine allots a sheet's whole rectangle and copies a shared text into every cell that uses it,
and it ends the process when memory runs out. So the size is worked out beforehand.
"""

from __future__ import annotations

import re
from pathlib import Path

from greenroom.text.containers import open_zip
from greenroom.text.decoding import MB, check_size, refusal

MAX_BYTES = 500 * MB
MAX_CELLS = 10_000_000

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^<>]*?\br=["']([A-Z]{1,7})(\d{1,12})[^<>]*(?<!/)>""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si\b")
_SHARED_USE = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,12})""")
_MERGED = re.compile(rb"""mergeCell ref=["'][A-Z]+(\d{1,12}):[A-Z]+(\d{1,12})""")
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell)([\s/][^<>]*|)>")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")


def check_extent(path: Path) -> None:
    """Raise FileError if an .xlsx or .ods file holds too many cells or too much text."""
    with open_zip(path, limit=MAX_BYTES) as archive:
        parts = [name for name in archive.namelist() if name.endswith(".xml")]
        shared = [name for name in parts if name.lower().endswith("sharedstrings.xml")]
        sizes = [len(t) for name in shared for t in _SHARED_TEXT.split(archive.read(name))[1:]]
        cells = text = 0
        for name in parts:
            if name in shared:
                continue
            xml = archive.read(name)
            count, where = _ods_cells(xml) if name == "content.xml" else _xlsx_cells(xml)
            cells += count
            if cells > MAX_CELLS:
                message = f"The workbook spans more than {MAX_CELLS:,} cells{where}."
                fix = "Delete stray cells far from the table, or split it up."
                raise refusal(path, None, "too-large", message, fix)
            uses = (int(use[1]) for use in _SHARED_USE.finditer(xml))
            text += sum(sizes[number] for number in uses if number < len(sizes))
            check_size(path, text, MAX_BYTES)


def _xlsx_cells(xml: bytes) -> tuple[int, str]:
    column, row = b"A", 0
    for cell in _FILLED_CELL.finditer(xml):
        if (len(cell[1]), cell[1]) > (len(column), column):
            column = cell[1]
        row = max(row, int(cell[2]))
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(column)))
    merged = sum(abs(int(span[2]) - int(span[1])) for span in _MERGED.finditer(xml))
    return max(width * row, merged), f": a sheet reaches column {column.decode()} and row {row:,}"


def _ods_cells(xml: bytes) -> tuple[int, str]:
    """The rectangles that hold values. A row or a cell may stand for many that are alike."""
    total = height = width = row = column = 0
    for part in _ODS_PART.finditer(xml):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(part[2])) else 1
        if part[1] == b"table":
            total, height, width, row = total + height * width, 0, 0, 0
        elif part[1] == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in part[2]:
                height, width = row, max(width, column)
    return total + height * width, ""
