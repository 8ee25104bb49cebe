"""What a debrief holds. Turns are counted from 1, and a turn is both sides' words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from greenroom.reports import plain


@dataclass(frozen=True, slots=True)
class Finding:
    """A fact, and what became of it. `id` and `text` are None for a secret that stays hidden."""

    id: str | None
    name: str
    topic: str
    text: str | None
    worth: float
    secret: bool
    found: int | None
    """The turn in which it was told."""
    asked: list[int]
    """The turns in which it was asked for in vain."""
    unlock: list[str]
    """For a missed secret, sentences on what would have brought it out."""
    counts: bool = True
    """False for a secret that this conversation's variables put out of reach."""


@dataclass(frozen=True, slots=True)
class Lie:
    name: str
    text: str
    told: int
    overturned: int | None
    confronted: bool
    """It was overturned with evidence."""


@dataclass(frozen=True, slots=True)
class Questions:
    """The turn of each question, by kind. A repeated one is also of one of the other kinds."""

    open: list[int]
    specific: list[int]
    closed: list[int]
    repeated: list[int]


@dataclass(frozen=True, slots=True)
class Rapport:
    name: str
    values: list[int]
    """Before the first turn, and after each."""

    @property
    def changes(self) -> list[tuple[int, int]]:
        """Each turn that moved it, and by how much."""
        steps = zip(self.values, self.values[1:], strict=False)
        return [(turn, b - a) for turn, (a, b) in enumerate(steps, 1) if a != b]


@dataclass(frozen=True, slots=True)
class Debrief:
    character: str
    player: str
    facts: list[Finding]
    lies: list[Lie]
    questions: Questions
    rapport: Rapport | None
    lost: list[int]
    """The turns that went on a misunderstanding. They are in no other count."""
    transcript: list[tuple[str | None, str | None]]

    @property
    def score(self) -> float:
        return sum(fact.worth for fact in self.facts if fact.found)

    @property
    def possible(self) -> float:
        return sum(fact.worth for fact in self.facts if fact.counts)

    @property
    def share(self) -> float | None:
        return self.score / self.possible if self.possible else None

    @property
    def turns(self) -> int:
        """The turns that count."""
        return len(self.transcript) - len(self.lost)

    @property
    def secrets(self) -> list[Finding]:
        return [fact for fact in self.facts if fact.secret]

    def as_json(self) -> dict[str, Any]:
        totals = {name: getattr(self, name) for name in ("score", "possible", "share", "turns")}
        return totals | dict(plain(self))
