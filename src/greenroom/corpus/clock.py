"""Times as transcripts write them."""

from __future__ import annotations

import re

CLOCK = r"(?:\d{1,3}:)?\d{1,4}:\d{1,2}(?:[.,]\d{1,9})?"
"""1:02, 01:02:03 or 0:1:2,5, as a pattern without groups."""
_CLOCK = re.compile(CLOCK)


def seconds(clock: str) -> float | None:
    """The seconds in minutes:seconds or hours:minutes:seconds; None for any other text."""
    if not _CLOCK.fullmatch(clock):
        return None
    total = 0.0
    for part in clock.replace(",", ".").split(":"):
        total = total * 60 + float(part)
    return round(total, 6)
