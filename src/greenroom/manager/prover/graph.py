"""A goal and all that leads to it as one and/or graph, in which nothing is ever undone.

The graph gives the search three things: proof that a goal is out of reach, a rough plan, and a
lower bound on the turns still needed. The bound counts disjoint landmarks, sets of acts of which
every route must use one, in the manner of LM-cut (Helmert and Domshlak 2009).
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from greenroom.domain.conditions import (
    COMPARISONS,
    OPPOSITE,
    All,
    Compare,
    Constant,
    Either,
    Mark,
    Node,
    Not,
    Situation,
    Variable,
    compile_node,
    walk,
)
from greenroom.manager.prover.causes import DO, UNLIMITED, Causes, Change
from greenroom.manager.prover.logic import FALSE, TRUE, every, may_hold, reads, some
from greenroom.manager.state import InformationState

TURN, DEAR, SHUNNED = 100, 10**12, 10**40

_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


@dataclass(slots=True, eq=False)
class Vertex:
    """`level` asks that `sign * value >= bound`; `wait` is a level of `turns`."""

    kind: Literal["all", "any", "deed", "unmarked", "level", "wait", "test"]
    name: str = ""
    children: list[Vertex] = field(default_factory=list)
    parents: list[Vertex] = field(default_factory=list, repr=False)
    sign: int = 0
    bound: int = 0
    holds: Callable[[Any], Any] = bool
    reads: tuple[str, ...] = ()
    changes: dict[Vertex, list[Change]] = field(default_factory=dict)
    bit: int = 0


class Graph:
    def __init__(self, causes: Causes, goals: Iterable[Node], free: Collection[str]) -> None:
        """The `free` variables may be anything at any time."""
        self.causes, self.free = causes, free
        self.vertices: list[Vertex] = []
        self.marks: dict[str, Vertex] = {}
        """Every mark that could help towards a goal."""
        self._unfinished: list[Vertex] = []
        self.goals = [self._build(goal, True) for goal in goals]
        while self._unfinished:
            vertex = self._unfinished.pop()
            ways = causes.ways.get(vertex.name, ())
            self._link(vertex, [self._build(way, True) for way in ways])

    def _add(self, vertex: Vertex, children: Iterable[Vertex] = ()) -> Vertex:
        vertex.bit = 1 << len(self.vertices)
        self.vertices.append(vertex)
        self._link(vertex, children)
        return vertex

    @staticmethod
    def _link(vertex: Vertex, children: Iterable[Vertex]) -> None:
        vertex.children = list(dict.fromkeys(children))
        for child in vertex.children:
            child.parents.append(vertex)

    def _mark(self, name: str) -> Vertex:
        if name not in self.marks:
            self.marks[name] = self._add(Vertex("deed" if name.startswith(DO) else "any", name))
            self._unfinished.append(self.marks[name])
        return self.marks[name]

    def _build(self, node: Node, wanted: bool) -> Vertex:
        match node:
            case Not(operand):
                return self._build(operand, not wanted)
            case All(operands) | Either(operands):
                kind: Any = "all" if isinstance(node, All) == wanted else "any"
                children = [self._build(operand, wanted) for operand in operands]
                if len(children) == 1:
                    return children[0]
                # Flat, so that a level sees all that must hold beside it.
                flat = (c.children if c.kind == kind and not c.name else [c] for c in children)
                return self._add(Vertex(kind), [child for part in flat for child in part])
            case Constant(value):
                return self._add(Vertex("all" if bool(value) == wanted else "any"))
            case Mark(name):
                return self._mark(name) if wanted else self._add(Vertex("unmarked", name))
        return self._comparison(node, wanted)

    def _comparison(self, node: Node, wanted: bool) -> Vertex:
        literal, names = node if wanted else Not(node), reads(node)
        if any(name in self.free for name in names):
            return self._build(Constant(may_hold(literal, self.causes.ranges)), True)
        match node:
            case Compare(sign, Constant() as left, Variable() as right):
                return self._build(Compare(_MIRRORED.get(sign, sign), right, left), wanted)
            case Compare(sign, Variable(name), Constant(value)) if type(value) is int:
                return self._number(name, sign if wanted else OPPOSITE[sign], value)
            case Compare(sign, Constant(one), Constant(other)):
                return self._build(Constant(COMPARISONS[sign](one, other)), wanted)
        if "turns" in names or any(isinstance(part, Mark | Situation) for part in walk(node)):
            return self._build(TRUE, True)
        holds = compile_node(literal)

        def helps(change: Change) -> bool:
            if len(names) > 1 or change.value is None:
                return True
            return bool(holds(InformationState((), {names[0]: change.value})))

        changes = [c for name in names for c in self.causes.changes.get(name, ()) if helps(c)]
        return self._changed(Vertex("test", holds=holds, reads=tuple(names)), changes)

    def _number(self, name: str, sign: str, value: int) -> Vertex:
        if sign in ("==", "!="):
            join, signs = (every, ("<=", ">=")) if sign == "==" else (some, ("<", ">"))
            sides = (Compare(side, Variable(name), Constant(value)) for side in signs)
            return self._build(join(*sides), True)
        way = 1 if sign[0] == ">" else -1
        bound, values = way * value + (len(sign) == 1), self.causes.ranges[name]
        if bound > max(way * values[0], way * values[-1]):
            return self._build(FALSE, True)
        kind: Any = "wait" if name == "turns" and way > 0 else "level"
        changes = self.causes.changes.get(name, ())
        useful = [change for change in changes if change.amount is None or way * change.amount > 0]
        return self._changed(Vertex(kind, name, sign=way, bound=bound), useful)

    def _changed(self, vertex: Vertex, changes: list[Change]) -> Vertex:
        for change in changes:
            vertex.changes.setdefault(self._mark(change.trigger), []).append(change)
        return self._add(vertex, vertex.changes)


class View:
    """The graph as it stands in one state."""

    def __init__(self, graph: Graph, state: InformationState) -> None:
        self.graph, self.state = graph, state
        self.marks = marks = graph.causes.holding(state)
        self.lacks: dict[Vertex, int] = {}
        """How much each vertex has yet to receive from its children."""
        for vertex in graph.vertices:
            match vertex.kind:
                case "all":
                    lack = len(vertex.children)
                case "any" | "deed":
                    lack = vertex.name not in marks
                case "unmarked":
                    lack = vertex.name in marks
                case "test":
                    lack = not vertex.holds(state)
                case _:
                    lack = max(0, vertex.bound - vertex.sign * int(state.values[vertex.name]))
            self.lacks[vertex] = lack
        self.waits = sorted({n for v, n in self.lacks.items() if v.kind == "wait" and n})

    def gain(self, vertex: Vertex, child: Vertex, *, in_one_turn: bool = False) -> int:
        """The most that a child can give to a vertex."""
        if not vertex.changes:
            return 1
        total = 0
        for change in vertex.changes[child]:
            if change.often == "once" and change.trigger in self.marks:
                continue
            limited = change.often == "once" or (in_one_turn and change.often == "each turn")
            total += abs(change.amount) if limited and change.amount else UNLIMITED
        return total

    def costs(
        self,
        cheap: Collection[str] | None = None,
        dead: Collection[Vertex] = (),
        shunned: Collection[Vertex] = (),
    ) -> tuple[dict[Vertex, int], dict[Vertex, list[Vertex]]]:
        """A rough cost of each vertex within reach, and the children that it rests on.

        Deeds that are not `cheap` are a late resort, and `shunned` marks the very last.
        """
        lacks, cost = dict(self.lacks), dict[Vertex, int]()
        support: dict[Vertex, list[Vertex]] = {vertex: [] for vertex in lacks}
        queue: list[tuple[int, int, Vertex]] = []
        for vertex, lack in lacks.items():
            if not lack or vertex.kind == "wait":
                queue.append((TURN * lack, len(queue), vertex))
            elif vertex.kind == "deed":
                dear = cheap is not None and vertex.name not in cheap
                # A confrontation also asks its question, but is an odd way to ask it.
                odd = vertex.name.startswith("do(confront:")
                queue.append(((DEAR if dear else 1) * (TURN + odd), len(queue), vertex))
        heapq.heapify(queue)
        order = len(queue)
        while queue:
            price, _, vertex = heapq.heappop(queue)
            if vertex in dead:
                continue
            cost[vertex] = price
            for parent in vertex.parents:
                if lacks[parent] > 0 and (gain := self.gain(parent, vertex)):
                    lacks[parent] -= gain
                    support[parent].append(vertex)
                    if lacks[parent] <= 0:
                        order += 1
                        total = sum([cost[child] for child in support[parent]])
                        total += SHUNNED if parent in shunned else 0
                        heapq.heappush(queue, (total, order, parent))
        return cost, support

    def precedence(self) -> dict[Vertex, int]:
        """For each vertex within reach, the bits of all that must have held by the time it does.

        A vertex that needs a mark and its absence is out of reach, and so may others then be.
        """
        dead: set[Vertex] = set()
        while True:
            within = self.costs(dead=dead)[0]
            before = dict.fromkeys(within, -1)
            stale = True
            while stale:
                stale = False
                for vertex in within:
                    if (bits := self._before(vertex, before)) != before[vertex]:
                        before[vertex], stale = bits, True
            marks = {v.name: v.bit for v in within if v.kind == "any"}
            clashes = {
                vertex
                for vertex in within
                if vertex.kind == "all"
                for child in vertex.children
                if child.kind == "unmarked" and before[vertex] & marks.get(child.name, 0)
            }
            if not clashes:
                return before
            dead |= clashes

    def _before(self, vertex: Vertex, before: dict[Vertex, int]) -> int:
        if not self.lacks[vertex] or not vertex.children:
            return vertex.bit
        bits = 0 if vertex.kind == "all" else -1
        for child in vertex.children:
            bits = bits | before[child] if vertex.kind == "all" else bits & before.get(child, -1)
        return bits | vertex.bit
