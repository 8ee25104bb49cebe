"""Find secrets that a player can put out of reach for good, short of ending the conversation.

The worst that a player can do is played on the engine. A secret is locked if the prover's graph,
which allows more than the engine does, then shows no way to it. So every lock reported is real.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from greenroom.character import Value
from greenroom.checking.findings import finding
from greenroom.checking.routes import in_brief
from greenroom.checking.secrets import Proved, condition_keys
from greenroom.domain import Fact
from greenroom.domain.conditions import Mark
from greenroom.errors import Problem
from greenroom.manager import InformationState, step
from greenroom.manager.prover import Play, Prover, Route
from greenroom.manager.prover.causes import Change
from greenroom.manager.prover.following import FILLER
from greenroom.manager.prover.graph import Graph, Vertex, View

MAX_REPEATS = 250
MAX_TRIMMED = 40


def check_locks(prover: Prover, proved: Sequence[Proved]) -> Iterator[Problem]:
    for fact, route in find_locks(prover, proved):
        message = f"A player can lock {fact.id} for good. It is out of reach {in_brief(route)}."
        fix = "Unless you mean that, add another way to it with `or`, or a way to make amends."
        yield finding(prover.manager.domain, condition_keys(fact), "lockable-secret", message, fix)


def find_locks(prover: Prover, proved: Sequence[Proved]) -> Iterator[tuple[Fact, Route]]:
    groups: dict[tuple[tuple[str, Value], ...], list[Fact]] = {}
    for fact, reach, _ in proved:
        if reach.route:
            groups.setdefault(tuple(reach.route.variables.items()), []).append(fact)
    for variables, facts in groups.items():
        yield from _Spoiler(prover, facts, dict(variables)).locks()


class _Spoiler:
    def __init__(self, prover: Prover, facts: list[Fact], variables: Mapping[str, Value]) -> None:
        self.prover, self.facts, self.variables = prover, facts, variables
        self.graph = Graph(prover.causes, [Mark(fact.told) for fact in facts], ["quality"])

    @cached_property
    def start(self) -> InformationState:
        return self.prover.manager.begin(self.variables)

    def locks(self) -> Iterator[tuple[Fact, Route]]:
        """Each lockable secret, with the shortest of the ways that were tried."""
        plans = list(dict.fromkeys(self._plans()))
        found: dict[Fact, tuple[str, ...]] = {}
        for plan in [*sorted(plans, key=len), *self._together(plans)]:
            acts, states = self._play(plan)
            fresh = self._locked(states[-1]) - found.keys() if states else set()
            while fresh:
                # A lock is for good, so the first turn with one can be found by halving.
                low, high = 0, len(acts) - 1
                while low < high:
                    middle = (low + high) // 2
                    locked = fresh & self._locked(states[middle])
                    low, high = (low, middle) if locked else (middle + 1, high)
                first = fresh & self._locked(states[low])
                found |= dict.fromkeys(first, self._trimmed(acts[: low + 1], first))
                fresh -= first
        for fact in (fact for fact in self.facts if fact in found):
            yield fact, Route(tuple(map(Play, found[fact])), self.variables)

    def _locked(self, state: InformationState) -> set[Fact]:
        within = View(self.graph, state).costs()[0]
        pairs = zip(self.facts, self.graph.goals, strict=True)
        return {fact for fact, goal in pairs if goal not in within}

    def _play(self, plan: Sequence[str]) -> tuple[tuple[str, ...], list[InformationState]]:
        """The acts that do not end the conversation, and the state after each."""
        acts, states = [], [self.start]
        for act in plan:
            if not (after := step(self.prover.manager, states[-1], act)[0]).ended:
                acts.append(act)
                states.append(after)
        return tuple(acts), states[1:]

    def _trimmed(self, acts: tuple[str, ...], facts: set[Fact]) -> tuple[str, ...]:
        for place in reversed(range(len(acts) - 1 if len(acts) <= MAX_TRIMMED else 0)):
            fewer, states = self._play(acts[:place] + acts[place + 1 :])
            if len(fewer) == len(acts) - 1 and facts <= self._locked(states[-1]):
                acts = fewer
        return acts

    def _plans(self) -> Iterator[tuple[str, ...]]:
        """For each thing that a secret needs, acts that could take it away."""
        causes, seen = self.prover.causes, set()
        for vertex in self.graph.vertices:
            if vertex.kind == "unmarked":
                yield self.prover.rough_route(vertex.name)
            elif vertex.kind == "test":
                for name in vertex.reads:
                    yield from map(self._bring_about, causes.changes.get(name, ()))
            elif vertex.kind == "level" and vertex.name == "turns":
                yield (FILLER,) * min(1 - vertex.bound, MAX_REPEATS)
            elif vertex.kind == "level" and (vertex.name, vertex.sign) not in seen:
                seen.add((vertex.name, vertex.sign))
                yield from self._drain(vertex)

    def _drain(self, level: Vertex) -> Iterator[tuple[str, ...]]:
        """Run a number down; and do so after using up what could raise it again."""
        causes = self.prover.causes
        losses, gains = [], []
        for change in causes.changes.get(level.name, ()):
            acts = self._bring_about(change)
            if level.sign * (change.amount or 0) <= 0:
                span = min(len(causes.ranges[level.name]), MAX_REPEATS)
                losses.append(acts * (1 if change.often == "once" else span))
            elif change.often == "once":
                gains.append(acts)
        yield from losses
        if losses:
            yield sum(losses, ())
            yield sum(gains + losses, ())

    def _bring_about(self, change: Change) -> tuple[str, ...]:
        return self.prover.rough_route(change.trigger)

    @staticmethod
    def _together(plans: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
        """A secret with several ways to it is locked only once all are spoiled."""
        return [sum(plans, ())] if len(plans) > 1 else []
