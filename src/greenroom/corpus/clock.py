"""Times as transcripts write them."""

from __future__ import annotations

import re

CLOCK = r"(?:\d{1,3}:)?\d{1,4}:\d{1,2}(?:[.,]\d{1,9})?"
"""1:02, 01:02:03 or 0:1:2,5, as a pattern without groups."""


def seconds(clock: str) -> float | None:
    """The seconds in minutes:seconds or hours:minutes:seconds; None for any other text."""
    if not re.fullmatch(CLOCK, clock):
        return None
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**place for place, part in enumerate(parts)), 6)
