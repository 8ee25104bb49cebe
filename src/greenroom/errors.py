"""The errors that greenroom raises for a user's mistake."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal


class GreenroomError(Exception):
    """A mistake that the user can mend. Its message says what is wrong and what to do."""


@dataclass(frozen=True, slots=True)
class Problem:
    """One finding about a user's file."""

    file: str
    line: int | None
    code: str
    message: str
    fix: str = ""
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.severity}: {self.message} {self.fix}".rstrip()


class FileError(GreenroomError):
    """Every mistake found in a user's files, reported together."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Around the import of a library that only one of greenroom's extras installs."""
    try:
        yield
    except ImportError:
        fix = f'In greenroom\'s folder, run: pip install ".[{extra}]"'
        raise GreenroomError(f"{purpose} needs greenroom's {extra} extra. {fix}") from None


def closest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` is probably a misspelling of."""
    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.7)
    return by_folded[matches[0]] if matches else None


def suggest(name: str, choices: Iterable[str]) -> str:
    """A sentence that names the likely intended choice, or else lists the valid ones."""
    choices = list(choices)
    if match := closest(name, choices):
        return f"Did you mean '{match}'?"
    if not choices:
        return "There are none to choose from."
    more = f" and {len(choices) - 20} more" if len(choices) > 20 else ""
    return f"Choose from: {', '.join(choices[:20])}{more}."
