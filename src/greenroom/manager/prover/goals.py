"""What a search looks for, what it may spend, and what it finds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from greenroom.character import Value
from greenroom.domain.conditions import Mark, Node
from greenroom.domain.knowledge import Act
from greenroom.manager.chart import Transition
from greenroom.manager.machine import Manager
from greenroom.manager.state import InformationState
from greenroom.manager.stepping import step
from greenroom.manager.turn import Turn


class Play(NamedTuple):
    """One turn of the player's, with all that `step` takes."""

    act: str
    quality: int | None = None
    unsure: bool = False


@dataclass(frozen=True, slots=True)
class Route:
    """A conversation: the variables that differ from their starts, and the player's turns."""

    plays: tuple[Play, ...]
    variables: Mapping[str, Value] = field(default_factory=dict)
    shortest: bool = False
    """It is proved that no route is shorter."""

    @property
    def acts(self) -> list[str]:
        return [play.act for play in self.plays]

    def replay(self, manager: Manager) -> Iterator[tuple[InformationState, tuple[str, ...]]]:
        """The state after each turn, and the character's acts in it."""
        state = manager.begin(self.variables)
        for act, quality, unsure in self.plays:
            state, acts, _ = step(manager, state, act, quality=quality, unsure=unsure)
            yield state, acts


class Answer(NamedTuple):
    possible: bool | None
    """None if the budget ran out."""
    route: Route | None = None


@dataclass(frozen=True, slots=True)
class Goal:
    """Something that happens in a turn: as the character speaks, or once the turn is over."""

    needs: Node
    """Holds whenever the goal is met. It steers the search and sets the slice."""
    after: Callable[[InformationState], bool] | None = None
    during: Callable[[Turn, Transition, Act], bool] | None = None
    whole: bool = False
    """The goal depends on more than `needs` reads, so nothing may be sliced away."""

    def play(
        self, manager: Manager, state: InformationState, play: Play
    ) -> tuple[InformationState, bool]:
        """The next state, and whether the goal was met on the way."""
        during, seen = self.during, list[bool]()
        state = step(
            manager,
            state,
            play.act,
            quality=play.quality,
            unsure=play.unsure,
            watch=(lambda *moment: seen.append(during(*moment))) if during else None,
        )[0]
        return state, any(seen) or bool(self.after and self.after(state))


def marked(mark: str) -> Goal:
    return Goal(Mark(mark), after=lambda state: mark in state.marks)


class OutOfBudget(Exception):
    pass


@dataclass(slots=True)
class Budget:
    """Work, counted in turns of the engine so that every machine gives the same answer."""

    left: float

    def spend(self, turns: float) -> None:
        self.left -= turns
        if self.left < 0:
            raise OutOfBudget
