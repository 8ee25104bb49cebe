"""What a report is made of. All of its strings are plain text, wherever they are shown."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import PurePath
from typing import Any

import numpy as np

from greenroom.measures import Estimate
from greenroom.reports.plots import Plot


@dataclass(frozen=True, slots=True)
class Percent:
    """A share from 0 to 1, shown as a number from 0 to 100."""

    share: float | Estimate


Cell = str | int | float | Estimate | Percent | None


@dataclass(frozen=True, slots=True)
class Table:
    """Rows under a header. The first cell of a row names it."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""

    def is_numeric(self, column: int) -> bool:
        return any(not isinstance(row[column], str | None) for row in self.rows)


@dataclass(frozen=True, slots=True)
class Note:
    """Small print, such as a signature."""

    text: str


Block = str | Table | Plot | Note


@dataclass(frozen=True, slots=True)
class Section:
    """Paragraphs, tables, plots and notes under a title."""

    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True, slots=True)
class Report:
    """Findings for people, in `sections`, and the same findings for programs, in `data`."""

    title: str
    sections: Sequence[Section]
    data: object = None


def split_cell(cell: Cell) -> tuple[str, str]:
    """A cell's text, and its interval's if it has one."""
    scale, digits = (100, 1) if isinstance(cell, Percent) else (1, 3)
    content = cell.share if isinstance(cell, Percent) else cell

    def number(value: float) -> str:
        return "–" if math.isnan(value) else f"{value * scale:z,.{digits}f}".replace("-", "−")

    if content is None or isinstance(content, str):
        return "–" if content is None else content, ""
    if isinstance(content, Estimate):
        interval = f"[{number(content.low)}, {number(content.high)}]"
        return number(content.value), "" if math.isnan(content.low) else interval
    return f"{cell:,}" if isinstance(cell, int | np.integer) else number(content), ""


def plain(data: Any) -> Any:
    """Data as JSON can hold it: dataclasses become objects, arrays lists, and NaN null."""
    if is_dataclass(data):
        return {field.name: plain(getattr(data, field.name)) for field in fields(data)}
    if isinstance(data, Mapping):
        return {str(key): plain(value) for key, value in data.items()}
    if isinstance(data, np.ndarray | np.generic):
        return plain(data.tolist())
    if isinstance(data, list | tuple):
        return [plain(value) for value in data]
    if isinstance(data, float) and not math.isfinite(data):
        return None
    return str(data) if isinstance(data, PurePath) else data
