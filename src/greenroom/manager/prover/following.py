"""Find some route quickly, by following the graph's rough plan on the real engine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator
from typing import NamedTuple

from greenroom.manager.prover.causes import DO
from greenroom.manager.prover.goals import Play
from greenroom.manager.prover.graph import Vertex, View
from greenroom.manager.state import InformationState

FILLER = "ack"
"""The act with which the player lets a turn pass."""
PATIENCE = 40
"""How many times a plan may be made afresh, beyond once for each of its acts."""

MAX_DETOURS = 8

_QUESTIONS = ("asking(", "probing(")

Support = dict[Vertex, list[Vertex]]
Plays = tuple[Play, ...]
Try = Callable[[InformationState, str], Iterator[tuple[Play, InformationState, bool]]]
"""Each way of performing an act, with the state after it and whether that meets the goal."""


class Plan(NamedTuple):
    acts: list[str]
    wanted: set[str]
    fragile: list[tuple[Vertex, str]]
    """What an act out of order could spoil, each with the mark that needs it."""


def follow(
    start: InformationState,
    look: Callable[[InformationState], View],
    attempt: Try,
    cheap: Collection[str] | None = None,
) -> Plays | None:
    """Acts that help and spoil nothing are taken at once. Among the rest it backtracks."""
    stack: list[tuple[InformationState, Plays]] = [(start, ())]
    seen: set[Hashable] = set()
    patience = None
    while stack and patience != 0:
        state, plays = stack.pop()
        key = state._replace(values=tuple(state.values.values()), last=())  # type: ignore[arg-type]
        if state.ended or key in seen:
            continue
        seen.add(key)
        view = look(state)
        plan = make_plan(view, cheap)
        patience = PATIENCE + _length(view, plan) if patience is None else patience - 1
        if plan is None:
            continue
        holding, taken = view.graph.causes.holding, len(plays)
        while True:
            risky, idle, safe = [], [], None
            missing = plan.wanted - holding(state)
            for play, after, met in (o for a in [*plan.acts, FILLER] for o in attempt(state, a)):
                if met:
                    return (*plays, play)
                if missing.isdisjoint(holding(after)):
                    idle.append((after, (*plays, play)))
                elif after.ended or _spoils(plan, state, after):
                    risky.append((after, (*plays, play)))
                else:
                    safe = play, after
                    break
            if safe is None:
                break
            plays, state = (*plays, safe[0]), safe[1]
            plan.wanted.intersection_update(missing)
            plan.acts[:] = [act for act in plan.acts if act != safe[0].act]
        if len(plays) > taken:
            stack.append((state, plays))
        else:
            idle.sort(key=lambda option: _futility(state, *option))
            stack += reversed(risky + idle[:2])
    return None


def _length(view: View, plan: Plan | None) -> int:
    levels = [view.lacks[vertex] for vertex, _ in plan.fragile] if plan else []
    return 2 * len(plan.acts) + max([0, *levels, *view.waits]) if plan else 0


def _futility(state: InformationState, after: InformationState, plays: Plays) -> tuple[bool, bool]:
    """Least for an act that moves a number, and then for one that only waits."""
    moved = any(after.values[n] != value for n, value in state.values.items() if n != "turns")
    return not (moved and plays[-1].quality is None), plays[-1].act != FILLER


def make_plan(view: View, cheap: Collection[str] | None) -> Plan | None:
    goal, plan = view.graph.goals[0], Plan([], set(), [])
    if (support := _consistent_support(view, cheap)) is None:
        return None
    stack, seen = [(goal, "", False)], set()
    while stack:
        vertex, owner, ready = stack.pop()
        if ready:
            plan.acts.append(vertex.name.removeprefix(DO)[:-1].split()[0])
        elif vertex not in seen:
            seen.add(vertex)
            if vertex.kind == "deed":
                stack.append((vertex, owner, True))
            elif vertex.kind in ("unmarked", "level", "test"):
                plan.fragile.append((vertex, owner))
            elif vertex.kind == "any" and vertex.name and not vertex.name.startswith(_QUESTIONS):
                plan.wanted.add(owner := vertex.name)
            # The question or deed itself comes after what it needs.
            order = sorted(support[vertex], key=lambda c: not c.name.startswith((DO, *_QUESTIONS)))
            stack += ((child, owner, False) for child in order)
    plan.acts[:] = dict.fromkeys(plan.acts)
    return plan


def _consistent_support(view: View, cheap: Collection[str] | None) -> Support | None:
    """If a plan makes a mark before it needs the mark's absence, look for another way round."""
    goal, support = view.graph.goals[0], None
    shunned, dead = set[Vertex](), set[Vertex]()
    for _ in range(MAX_DETOURS):
        cost, found = view.costs(cheap, dead, shunned)
        if goal not in cost:
            break
        support = found
        if not (clashes := _clashes(view, cost, support)):
            break
        fresh = {mark for _, mark in clashes} - shunned
        shunned |= fresh
        dead.update(() if fresh else [clashes[0][0]])
    return support


def _clashes(view: View, cost: dict[Vertex, int], support: Support) -> list[tuple[Vertex, Vertex]]:
    """Each step of the plan that needs a mark to be absent, with that mark, if it rests on it."""
    below: dict[Vertex, int] = {}
    for vertex in cost:
        below[vertex] = vertex.bit
        for child in support[vertex]:
            below[vertex] |= below[child]
    planned, marks = below[view.graph.goals[0]], view.graph.marks
    return [
        (parent, marks[vertex.name])
        for vertex in cost
        if vertex.kind == "unmarked" and vertex.bit & planned and vertex.name in marks
        for parent in vertex.parents
        if parent.bit & planned and below[parent] & marks[vertex.name].bit
    ]


def _spoils(plan: Plan, state: InformationState, after: InformationState) -> bool:
    for vertex, owner in plan.fragile:
        if owner in after.marks:
            continue
        if vertex.kind == "level":
            change = int(after.values[vertex.name]) - int(state.values[vertex.name])
            if vertex.name != "turns" and vertex.sign * change < 0:
                return True
        elif vertex.kind == "test":
            if vertex.holds(state) and not vertex.holds(after):
                return True
        elif vertex.name in after.marks and vertex.name not in state.marks:
            return True
    return False
