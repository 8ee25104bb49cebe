"""A lower bound on the turns to a goal: count disjoint sets of acts that every route must touch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from greenroom.manager.prover.causes import UNLIMITED
from greenroom.manager.prover.graph import Vertex, View


class Bound(NamedTuple):
    turns: int
    """No route is shorter."""
    counted: int
    """Every route spends at least this many turns on the `useful` deeds."""
    useful: frozenset[str]


def lower_bound(view: View) -> Bound | None:
    """None if the goal is out of reach."""
    found = _count(view, UNLIMITED)
    if found is None:
        return None
    counted, useful = found
    # A route of n turns passes only the thresholds on `turns` that are at most n away.
    best = max([counted, *view.waits])
    for patience in (0, *view.waits)[:-1]:
        if counted < best > patience and (hurried := _count(view, patience)):
            best = min(best, max(patience, counted, hurried[0]))
    return Bound(best, counted, useful)


def _count(view: View, patience: int) -> tuple[int, frozenset[str]] | None:
    goal, lacks = view.graph.goals[0], dict(view.lacks)
    free = [v for v, lack in lacks.items() if not lack or (v.kind == "wait" and lack <= patience)]
    turns, useful = 0, list[str]()
    while True:
        _grant(view, lacks, free)
        if lacks[goal] <= 0:
            return turns, frozenset(useful)
        deeds, levels = _frontier(view, lacks, [goal], through_levels=False)
        free = _frontier(view, lacks, levels, through_levels=True)[0]
        if not deeds and not free:
            return None
        turns += 1 if deeds else min(_turns_to(view, lacks, level) for level in levels)
        free = list(dict.fromkeys(deeds + free))
        useful += (deed.name for deed in free)


def _grant(view: View, lacks: dict[Vertex, int], vertices: list[Vertex]) -> None:
    stack = list(vertices)
    lacks.update(dict.fromkeys(vertices, 0))
    while stack:
        vertex = stack.pop()
        for parent in vertex.parents:
            if lacks[parent] > 0:
                lacks[parent] -= view.gain(parent, vertex) if parent.changes else 1
                if lacks[parent] <= 0:
                    stack.append(parent)


def _frontier(
    view: View, lacks: dict[Vertex, int], roots: Iterable[Vertex], *, through_levels: bool
) -> tuple[list[Vertex], list[Vertex]]:
    """Deeds and levels, of which one must come about before any of the roots can."""
    stack = list(roots)
    seen, deeds, levels = set(stack), [], []
    while stack:
        vertex = stack.pop()
        if vertex.kind == "deed":
            deeds.append(vertex)
        elif vertex.kind == "level" and not through_levels:
            levels.append(vertex)
        else:
            children = [child for child in vertex.children if lacks[child] > 0]
            if vertex.kind == "all":
                children = [min(children, key=_breadth)]
            for child in children:
                if child not in seen:
                    seen.add(child)
                    stack.append(child)
    return deeds, levels


def _breadth(vertex: Vertex) -> tuple[bool, int]:
    """Narrow landmarks leave the most for later ones."""
    return bool(vertex.changes), 0 if vertex.name else len(vertex.children)


def _turns_to(view: View, lacks: dict[Vertex, int], level: Vertex) -> int:
    """The fewest turns in which deeds not yet counted can make up what a level lacks."""
    gains, again = Counter[Vertex](), set[Vertex]()
    for child in level.children:
        if lacks[child] > 0:
            for deed in _frontier(view, lacks, [child], through_levels=True)[0]:
                gains[deed] += view.gain(level, child, in_one_turn=True)
                if deed is child:
                    again.add(deed)
    lack, turns = lacks[level], 0
    for deed, gain in gains.most_common():
        if deed in again:
            return turns - (-lack // gain)
        lack, turns = lack - gain, turns + 1
        if lack <= 0:
            return turns
    return UNLIMITED
