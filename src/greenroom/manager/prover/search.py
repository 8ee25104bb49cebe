"""Settle one goal, by the cheapest means that will do.

1. If the graph cannot reach the goal, nothing can.
2. Following the graph's plan usually gives a route. It is shortest if it meets a lower bound.
3. Otherwise A* goes through the slice, and either finds the shortest route or runs out of states.
"""

from __future__ import annotations

import heapq
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from greenroom.character import Value
from greenroom.domain.conditions import Node
from greenroom.domain.knowledge import QUALITY
from greenroom.manager.prover.causes import UNLIMITED, Causes
from greenroom.manager.prover.counting import fewest_deeds
from greenroom.manager.prover.following import Plays, follow, make_plan
from greenroom.manager.prover.goals import Answer, Budget, Goal, OutOfBudget, Play, Route, marked
from greenroom.manager.prover.graph import Graph, View
from greenroom.manager.prover.landmarks import lower_bound
from greenroom.manager.prover.slicing import Slice
from greenroom.manager.state import InformationState
from greenroom.manager.turn import NO, YES

VERTICES_PER_TURN = 5
"""Working through this many vertices takes about as long as one turn of the engine."""
FIRST_TRY = 4000
"""What A* may spend before the integer program, whose library is slow to load, is called in."""
SMALL = 150
"""In a graph of more vertices than this, A* gets nowhere without the integer program's bound."""
POLISH = 0.2
"""The share of one question's budget that all the secrets have for proving routes shortest."""
MAX_FOLLOWED = 4

Variables = Mapping[str, Value]


class Start(NamedTuple):
    variables: Variables
    view: View
    before: dict[Any, int]


class Search:
    def __init__(self, causes: Causes, goal: Goal, budget: float, *, quality: bool) -> None:
        """With `quality`, each turn may come with any quality."""
        self.causes, self.goal, self.manager = causes, goal, causes.manager
        self.budget, self.quality = Budget(budget), quality
        self.graph = Graph(causes, [goal.needs], ["quality"] if quality else [])
        self.best: Route | None = None
        self._floor = 1

    @cached_property
    def slice(self) -> Slice:
        return Slice(self.causes, [self.goal.needs], whole=self.goal.whole)

    def run(self, settings: Iterable[Variables], *, shortest: bool) -> Answer:
        """Whether the goal can be met from any of these starts."""
        try:
            self._settle(settings, shortest)
        except OutOfBudget:
            return Answer(True, self.best) if self.best else Answer(None)
        if self.best is None:
            return Answer(False)
        return Answer(True, Route(self.best.plays, self.best.variables, shortest))

    def _settle(self, settings: Iterable[Variables], shortest: bool) -> None:
        starts: list[Start] = []
        small = len(self.graph.vertices) <= SMALL
        for variables in settings:
            view = self._look(self.manager.begin(variables))
            if self.graph.goals[0] in (before := view.precedence()):
                starts.append(Start(variables, view, before))
                if len(starts) <= MAX_FOLLOWED and shortest and self.causes.custom:
                    self._follow_plainly(starts[-1])
                if len(starts) <= MAX_FOLLOWED and (small or not shortest):
                    self._follow(starts[-1], None)
                if self.best and not shortest:
                    return
        if not starts or (small and self._first_try(starts, shortest)):
            return
        if len(starts) <= MAX_FOLLOWED:
            self._floor = max(1, min(self._count(start) for start in starts))
        for start in starts[:MAX_FOLLOWED]:
            if not self.best:
                self._follow_with_care(start)
            elif shortest and not (small or self._blurred) and self._floor < self._ceiling:
                self._follow(start, None)
        if self.best and shortest and self._floor < self._ceiling:
            self._trim(self.best)
            self.budget.left *= self._polish
        if self._floor < self._ceiling and (shortest or not self.best):
            self._astar(starts, shortest)

    def _first_try(self, starts: list[Start], shortest: bool) -> bool:
        """Whether a short search settles the goal."""
        spare = max(0.0, self.budget.left - FIRST_TRY)
        self.budget.left -= spare
        with suppress(OutOfBudget):
            self._astar(starts, shortest)
            return True
        self.budget.spend(-spare)
        return False

    def _count(self, start: Start) -> int:
        """The integer program's bound. The deeds that it chose are tried as a plan."""
        self.budget.spend(len(start.before))
        bound, deeds = fewest_deeds(start.view, start.before)
        if bound < self._ceiling and not self._blurred:
            self._follow(start, deeds)
        return bound

    @property
    def _polish(self) -> float:
        """The share of the budget that may go on proving a route shortest."""
        secrets = sum(bool(fact.secrets) for fact in self.manager.domain.facts.values())
        return POLISH / max(secrets, 1)

    @property
    def _blurred(self) -> bool:
        """There is a route, and the graph's own plans are too vague to better it."""
        return self.best is not None and not self.causes.one_answer

    @property
    def _ceiling(self) -> int:
        return len(self.best.plays) if self.best else UNLIMITED

    def _look(self, state: InformationState, graph: Graph | None = None) -> View:
        graph = graph or self.graph
        self.budget.spend(1 + len(graph.vertices) / VERTICES_PER_TURN)
        return View(graph, state)

    def _attempt(
        self, state: InformationState, act: str
    ) -> Iterator[tuple[Play, InformationState, bool]]:
        for quality, unsure in self._manners:
            self.budget.spend(1)
            play = Play(act, None if quality == state.values["quality"] else quality, unsure)
            yield play, *self.goal.play(self.manager, state, play)

    @cached_property
    def _manners(self) -> list[tuple[int | None, bool]]:
        matters = self.quality and "quality" in self.slice.names
        qualities: list[Any] = list(QUALITY.values)[::-1] if matters else [None]
        unsure = self.manager.domain.spec.grounding.repeat_back == "unsure"
        doubts = unsure and (self.goal.whole or bool(self.causes.custom)) and self.slice.whole
        return [(q, doubt) for doubt in ((False, True) if doubts else (False,)) for q in qualities]

    def _follow(self, start: Start, cheap: Collection[str] | None) -> None:
        if plays := follow(start.view.state, self._look, self._attempt, cheap):
            self._keep(start.variables, plays)

    def _follow_plainly(self, start: Start) -> None:
        """An author's chart blurs the graph, yet seldom spoils the route that works without it."""
        graph = Graph(self.causes.plain, [self.goal.needs], self.graph.free)
        if plays := follow(start.view.state, lambda state: self._look(state, graph), self._attempt):
            self._keep(start.variables, plays)

    def _follow_with_care(self, start: Start) -> None:
        """Drawing a lie can cost trust that the rest needs: so do without, or else do it first."""
        deeds = {name for name in self.graph.marks if not name.startswith("do(confront:")}
        plan = make_plan(start.view, deeds)
        lies = sorted(mark for mark in plan.wanted if mark.startswith("lied(")) if plan else []
        state, opening = start.view.state, Plays()
        for lie in lies:
            aside = Search(self.causes, marked(lie), 0, quality=self.quality)
            aside.budget = self.budget
            for play in follow(state, aside._look, aside._attempt) or ():
                (state, met), opening = self.goal.play(self.manager, state, play), (*opening, play)
                if met:
                    self._keep(start.variables, opening)
        if not self.best and (rest := follow(state, self._look, self._attempt, deeds)):
            self._keep(start.variables, opening + rest)
        if not self.best:
            self._follow(start, None)

    def _keep(self, variables: Variables, plays: Plays) -> None:
        if len(plays) < self._ceiling:
            self.best = Route(plays, variables)

    def _trim(self, route: Route) -> None:
        """Keep the route without each turn that it can do without."""
        state, plays, done = self.manager.begin(route.variables), route.plays, 0
        while done < len(plays) - 1:
            after, met, rest = state, False, plays[done + 1 :]
            for length, play in enumerate(rest, 1):
                after, met = self.goal.play(self.manager, after, play)
                if met:
                    plays = plays[:done] + rest[:length]
                    break
            if not met:
                state, done = self.goal.play(self.manager, state, plays[done])[0], done + 1
        self._keep(route.variables, plays)

    def _astar(self, starts: list[Start], shortest: bool) -> None:
        """The queue holds a state with acts yet to try, under the least length they can lead to."""
        queue: list[tuple[int, int, int, int, Any]] = []
        depths: dict[Hashable, int] = {}
        order = count()

        def visit(view: View, variables: Variables, plays: Plays, least: int) -> None:
            if (bound := lower_bound(view)) is None:
                return
            depth = len(plays)
            least = max(least, depth + max(1, bound.turns))
            if least >= self._ceiling:
                return
            useful = [a for a, deeds in self._deeds if not bound.useful.isdisjoint(deeds)]
            others = [a for a, deeds in self._deeds if bound.useful.isdisjoint(deeds)]
            # A yes may stand for any act, and is tried after those that say what they mean.
            others = [act for act in others if act not in YES + NO]
            for acts, length in (
                (useful, least),
                (others, max(least, depth + 1 + bound.counted)),
                ([act for act in YES + NO if act not in useful], least),
            ):
                entry = view.state, variables, plays, iter(acts), length
                rank = length if shortest else length + 4 * bound.turns
                heapq.heappush(queue, (rank, -depth, next(order), length, entry))

        for start in starts:
            visit(start.view, start.variables, (), self._floor)
        while queue:
            state, variables, plays, acts, least = queue[0][-1]
            if least >= self._ceiling or (act := next(acts, None)) is None:
                heapq.heappop(queue)
                continue
            for play, after, met in self._attempt(state, act):
                if met:
                    return self._keep(variables, (*plays, play))
                key = self.slice.key(after, quality=self.quality)
                known = depths.get(key, UNLIMITED)
                if not after.ended and (len(plays) < known if shortest else known == UNLIMITED):
                    depths[key] = len(plays)
                    visit(self._look(after), variables, (*plays, play), least)
        return None

    @cached_property
    def _deeds(self) -> list[tuple[str, list[str]]]:
        acts = self.manager.domain.player_acts
        return [(id, self.causes.deeds(acts[id])) for id in self.slice.acts]


def within_reach(
    causes: Causes, goals: Iterable[Node], state: InformationState, free: Collection[str]
) -> list[bool]:
    """False for each goal that is certainly out of reach of this state."""
    graph = Graph(causes, goals, free)
    before = View(graph, state).precedence()
    return [goal in before for goal in graph.goals]
