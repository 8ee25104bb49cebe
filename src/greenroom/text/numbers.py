"""Numbers as people and spreadsheets write them: 1.5, 1,5, 1 234,5, 1,234.5, 40%."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
_GROUP_SPACE = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")


def _read(text: str, mark: str) -> float | None:
    text = _GROUP_SPACE.sub("", text.strip().replace("−", "-"))
    digits, other = text.removesuffix("%").rstrip(), "," if mark == "." else "."
    if other in digits and not _GROUPED[mark].fullmatch(digits):
        return None
    digits = digits.replace(other, "").replace(",", ".")
    if not _PLAIN.fullmatch(digits) or not math.isfinite(value := float(digits)):
        return None
    return value / 100 if text.endswith("%") else value


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The decimal mark that these numbers show: '.', ',', or '' for both. None if they do not."""
    marks = set()
    for text in texts:
        if "." in text or "," in text:
            fitting = [mark for mark in ".," if _read(text, mark) is not None]
            if len(fitting) == 1:
                marks.add(fitting[0])
    return None if not marks else marks.pop() if len(marks) == 1 else ""


def parse_number(text: str, mark: str | None = None) -> float:
    """The number in `text`. `mark` settles 1,234; a ValueError says in words what is wrong."""
    point, comma = _read(text, "."), _read(text, ",")
    if point is None or comma is None or point == comma:
        if (value := comma if point is None else point) is None:
            raise ValueError(f"'{text.strip()}' is not a number.")
        return value
    if mark == "," and "," in text:
        return comma
    if mark == "." or (mark != "," and "," not in text):
        return point
    low, high = sorted((point, comma), key=abs)
    raise ValueError(f"'{text.strip()}' could mean {low:g} or {high:g}.")
