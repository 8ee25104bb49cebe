"""A study as it is run: every screen that anybody may be shown, made before the first one comes.

A task has units, such as the dialogues to be rated. A unit has variants, such as that dialogue
with each system's replies. A participant gets some or all of the units, and one variant of each.
The plan is kept in the store as JSON, so workers never read the study's files.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from greenroom.corpus import Dialogue, Turn
from greenroom.studies.questions import Question

ORIGINAL = "original"
"""The name of the system whose replies are what people really said."""
CHECKS = "checks"
"""The kind and the name of the task that holds the attention checks."""


@dataclass(frozen=True, slots=True)
class Ask:
    """One question about one thing. Its `key` is sent to the browser, and names no system."""

    key: str
    question: str
    turn: int | None = None
    """The turn that it is about, as a position in the screen's dialogue."""
    reply: str | None = None
    """Words that would stand in the place of that turn."""
    systems: tuple[str, ...] = ()
    measures: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Cast:
    """The other side of a talk."""

    character: str
    version: str
    name: str
    player: str
    scene: str
    mode: str
    """automatic, words, meaning or partner."""
    variables: dict[str, Any]
    brief: str
    """What a wizard or a partner is told."""
    lines: tuple[str, ...]
    holding: tuple[str, ...]
    holding_after: float
    stand_in: bool
    """There is no character to suggest anything."""

    @property
    def has_wizard(self) -> bool:
        return self.mode in ("words", "meaning")


@dataclass(frozen=True, slots=True)
class Screen:
    system: str = ""
    source: int | None = None
    """Its dialogue's place in the task's `dialogues`."""
    turns: tuple[int, ...] = ()
    """The positions of the turns that are shown, in the order in which they are."""
    asks: tuple[Ask, ...] = ()
    ranking: tuple[int, ...] = ()
    """The places in the task's `pool` of the replies that a model likes best."""
    cast: Cast | None = None


@dataclass(frozen=True, slots=True)
class Task:
    name: str
    kind: str
    units: list[list[Screen]]
    questions: list[Question]
    instructions: str = ""
    each: int | None = None
    balanced: bool = True
    stepwise: bool = False
    """A turn is shown only once those before it have been rated."""
    dialogues: list[Dialogue] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    """For each dialogue, the speaker whose turns are under study."""
    names: dict[str, str] = field(default_factory=dict)
    """What participants see a speaker called."""
    pool: list[str] = field(default_factory=list)
    barred: dict[str, list[int]] = field(default_factory=dict)
    """By dialogue, the places in `pool` of the replies that only that dialogue has."""
    rate: list[str] = field(default_factory=list)
    """The questions that are asked of each reply during a talk."""
    turns: int | None = None
    seconds: int | None = None

    def question(self, name: str) -> Question:
        return next(question for question in self.questions if question.name == name)

    def dialogue(self, screen: Screen) -> Dialogue:
        return Dialogue("", ()) if screen.source is None else self.dialogues[screen.source]

    def shown(self, screen: Screen) -> list[Turn]:
        return [self.dialogue(screen).turns[at] for at in screen.turns]


@dataclass(frozen=True, slots=True)
class Plan:
    tasks: list[Task]
    seed: int = 0

    def at(self, step: Sequence[int]) -> tuple[Task, Screen]:
        task, unit, variant = step
        return self.tasks[task], self.tasks[task].units[unit][variant]

    @property
    def has_wizard(self) -> bool:
        casts = (unit[0].cast for task in self.tasks for unit in task.units)
        return any(cast and cast.has_wizard for cast in casts)

    def dump(self) -> str:
        return _adapter().dump_json(self, exclude_defaults=True).decode()

    @staticmethod
    def restore(text: str) -> Plan:
        return _adapter().validate_json(text)


def ask_about(turn: int | None, questions: Sequence[Question], system: str = "") -> list[Ask]:
    """These questions about one turn, or with None about the whole screen."""
    about = "" if turn is None else f"@{turn}"
    return [Ask(f"{each.name}{about}", each.name, turn, systems=(system,)) for each in questions]


@cache
def _adapter() -> TypeAdapter[Plan]:
    return TypeAdapter(Plan)
