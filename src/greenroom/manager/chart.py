"""A state chart as tables: for each innermost state, the transitions that can leave it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from greenroom.domain.conditions import Condition
from greenroom.domain.knowledge import Range

MOVE = "character."
"""A transition on such an event is something that the character may say."""


@dataclass(frozen=True, slots=True)
class Assignment:
    variable: str
    value: Condition
    range: Range


@dataclass(frozen=True, slots=True, eq=False)
class Transition:
    """A transition on one event, as seen from one innermost state."""

    event: str
    condition: Condition | None
    target: str
    """The innermost state that is active afterwards."""
    assignments: tuple[Assignment, ...]
    """Those of the states left, of the transition itself and of the states entered, in order."""
    reason: str
    line: int
    origin: tuple[str, int]
    """The chart's name and the element's number. An outer state's copies of it share this."""

    def matches(self, event: str) -> bool:
        """As in SCXML, `player.offer` matches `player.offer.anonymity`, and `*` matches all."""
        return self.event == "*" or f"{event}.".startswith(f"{self.event}.")


@dataclass(frozen=True, slots=True)
class Chart:
    name: str
    file: str
    initial: str
    entry: tuple[Assignment, ...]
    """The assignments made on the way into the initial state."""
    data: Mapping[str, Range]
    """Its data, each named `chart.id` among the conversation's values."""
    table: Mapping[str, tuple[Transition, ...]]
    """In order of precedence: a state's own transitions, then those of the states around it."""

    def listening(self, event: str) -> dict[str, tuple[Transition, ...]]:
        """The part of the table that can take this event."""
        rows = {state: [t for t in row if t.matches(event)] for state, row in self.table.items()}
        return {state: tuple(row) for state, row in rows.items() if row}


def assign(assignments: tuple[Assignment, ...], memory: Any) -> None:
    for assignment in assignments:
        memory.values[assignment.variable] = assignment.range.clamp(assignment.value.holds(memory))


def first_enabled(transitions: tuple[Transition, ...], memory: Any) -> Transition | None:
    for transition in transitions:
        if transition.condition is None or transition.condition.holds(memory):
            return transition
    return None
