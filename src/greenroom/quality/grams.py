"""A turn's words and punctuation, singly and in pairs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

LONGEST = 2000
_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s]")


@lru_cache(maxsize=1024)
def tokens(text: str) -> tuple[str, ...]:
    """Words in lower case, and each mark of punctuation: a question mark says much here."""
    return tuple(_TOKEN.findall(text[:LONGEST].lower().replace("’", "'")))


def grams(said: Sequence[str]) -> list[str]:
    """The tokens, and each pair of neighbours, counting the turn's start and end."""
    return [*said, *map(" ".join, pairwise(["^", *said, "$"]))]
