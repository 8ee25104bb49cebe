"""A character's charts and knowledge, compiled into the tables that `step` runs on."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from greenroom.character import Value
from greenroom.domain.knowledge import COUNTS, QUALITY, Act, Domain, Range
from greenroom.domain.source import plain_value
from greenroom.errors import GreenroomError, suggest
from greenroom.manager.behaviours import load_charts
from greenroom.manager.chart import MOVE, Transition, assign
from greenroom.manager.moves import Move, moves_of
from greenroom.manager.state import InformationState
from greenroom.manager.turn import Turn

Listeners = tuple[tuple[int, dict[str, tuple[Transition, ...]]], ...]
Speakers = tuple[tuple[int, dict[str, tuple[tuple[Transition, Move], ...]]], ...]


class Manager:
    """Immutable, and shared by every conversation with one character."""

    def __init__(self, domain: Domain) -> None:
        """Raises FileError with the mistakes in the character's files, charts included."""
        self.domain = domain
        self.charts = load_charts(domain)
        domain.source.raise_errors()
        moves = {MOVE + name: move for name, move in moves_of(domain).items()}
        speakers = []
        for index, chart in enumerate(self.charts):
            rows = {
                state: tuple((t, moves[t.event]) for t in row if t.event in moves)
                for state, row in chart.table.items()
            }
            speakers.append((index, {state: row for state, row in rows.items() if row}))
        self.speakers: Speakers = tuple(speakers)
        rows_of_all = (row for chart in self.charts for row in chart.table.values())
        self._named = {t.event for row in rows_of_all for t in row} - {"player", "*"}
        self._listeners: dict[str, Listeners] = {}
        ranges = [domain.variables, *(chart.data for chart in self.charts)]
        self._starts: dict[str, Value] = {n: r.start for each in ranges for n, r in each.items()}
        self._starts |= dict.fromkeys(COUNTS, 0) | {"quality": QUALITY.start}

    def listeners(self, event: str) -> Listeners:
        """The charts that can take this event, each with the part of its table that does."""
        if event not in self._listeners:
            tables = enumerate(chart.listening(event) for chart in self.charts)
            self._listeners[event] = tuple((index, table) for index, table in tables if table)
        return self._listeners[event]

    def handles(self, act: Act) -> bool:
        """Whether any behaviour that is on listens for this act of the player's by name."""
        return act.type in ("repeat", "tell-more", "unknown") or any(
            event in self._named
            for event in accumulate(["player", *act.event.split(".")], "{}.{}".format)
        )

    def begin(self, variables: Mapping[str, Value] | None = None) -> InformationState:
        """The state before the first turn. Numbers and flags may be given as text."""
        values = dict(self._starts)
        for name, value in (variables or {}).items():
            if name not in self.domain.variables:
                fix = suggest(name, self.domain.variables)
                raise GreenroomError(f"{self.domain.spec.name} has no variable '{name}'. {fix}")
            values[name] = _checked(name, value, self.domain.variables[name])
        state = InformationState(tuple(chart.initial for chart in self.charts), values)
        turn = Turn(self.domain, state, self.domain.player_acts["unknown"])
        for chart in self.charts:
            assign(chart.entry, turn)
        return state._replace(values=turn.values)

    def dump(self, state: InformationState) -> dict[str, Any]:
        """The state as JSON, less what is still as it started."""
        active = zip(self.charts, state.charts, strict=True)
        return {
            "charts": {chart.name: name for chart, name in active if name != chart.initial},
            "values": {n: value for n, value in state.values.items() if value != self._starts[n]},
            "marks": sorted(state.marks),
            "topic": state.topic,
            "question": state.question,
            "awaiting": state.awaiting,
            "last": list(state.last),
            "ended": state.ended,
        }

    def restore(self, data: Mapping[str, Any]) -> InformationState:
        """The state that `dump` was given."""
        active = data["charts"]
        return InformationState(
            tuple([active.get(chart.name, chart.initial) for chart in self.charts]),
            self._starts | data["values"],
            frozenset(data["marks"]),
            data["topic"],
            data["question"],
            data["awaiting"],
            tuple(data["last"]),
            data["ended"],
        )


def _checked(name: str, given: Value, declared: Range) -> Value:
    values, kind = declared.values, declared.kind
    value = plain_value(given) if isinstance(given, str) and kind in (int, bool) else given
    if type(value) is type(declared.start) and value in values:
        return value
    if isinstance(values, range):
        fix = f"Give a whole number from {values[0]} to {values[-1]}."
    else:
        fix = suggest(str(given), kind) if isinstance(kind, tuple) else "Give true or false."
    raise GreenroomError(f"The variable '{name}' cannot be '{given}'. {fix}")
