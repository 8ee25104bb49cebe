"""The fewest deeds that satisfy the graph, by integer programming.

Landmarks underrate a goal that offers a choice between trust and something else, and know
nothing of trust that must be lost on the way. This bound is slower and sees both.
"""

from __future__ import annotations

import math

from greenroom.manager.prover.causes import UNLIMITED
from greenroom.manager.prover.graph import Vertex, View

MAX_BRANCHES = 200
MAX_COEFFICIENT = 10_000
"""Larger numbers would bring the solver's rounding errors near to a whole turn."""

Row = dict[Vertex | None, int]
"""Coefficients of a sum that may not be negative. None stands for the length of the route."""


def fewest_deeds(view: View, before: dict[Vertex, int]) -> tuple[int, frozenset[str]]:
    """A length that no route can beat, UNLIMITED if there is none, and deeds that may reach it."""
    import numpy as np
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array

    open_ = [vertex for vertex in before if view.lacks[vertex] or vertex.kind == "level"]
    deeds = [vertex for vertex in open_ if vertex.kind == "deed"]
    rows: list[Row] = [{None: 1} | dict.fromkeys(deeds, -1)]
    for vertex in open_:
        rows += _rows(view, before, vertex)
    columns: dict[Vertex | None, int] = {v: column for column, v in enumerate([None, *before])}
    cells = [(n, r, columns[v]) for r, row in enumerate(rows) for v, n in row.items()]
    numbers, *places = zip(*cells, strict=True)
    if max(map(abs, numbers)) > MAX_COEFFICIENT:
        return 0, frozenset()
    low, high, cost = np.zeros(len(columns)), np.ones(len(columns)), np.zeros(len(columns))
    low[columns[view.graph.goals[0]]] = cost[0] = 1
    high[[0, *(columns[deed] for deed in deeds)]] = np.inf
    matrix = coo_array((numbers, tuple(places)), shape=(len(rows), len(columns)), dtype=float)
    result = milp(
        cost,
        constraints=LinearConstraint(matrix, lb=0),
        integrality=1,
        bounds=Bounds(low, high),
        options={"node_limit": MAX_BRANCHES},
    )
    if result.x is None:
        return (UNLIMITED if result.status == 2 else 0), frozenset()
    chosen = frozenset(deed.name for deed in deeds if result.x[columns[deed]] > 0.5)
    return math.ceil(result.mip_dual_bound - 1e-3), chosen


def _rows(view: View, before: dict[Vertex, int], vertex: Vertex) -> list[Row]:
    if vertex.kind == "deed" or not view.lacks[vertex]:
        return []
    if vertex.kind == "wait":
        return [{None: 1, vertex: -view.lacks[vertex]}]
    if vertex.kind != "all":
        return [_enough(view, before, vertex, vertex, view.lacks[vertex])]
    rows: list[Row] = [{child: 1, vertex: -1} for child in vertex.children]
    for level in (child for child in vertex.children if child.kind == "level"):
        if (lack := _lack_after_losses(view, before, vertex, level)) > 0:
            rows.append(_enough(view, before, vertex, level, lack))
    return rows


def _enough(
    view: View, before: dict[Vertex, int], vertex: Vertex, source: Vertex, lack: int
) -> Row:
    """If `vertex` holds, the children of `source` that can come first have made up the lack."""
    row: Row = {
        child: min(lack, view.gain(source, child, in_one_turn=True))
        for child in source.children
        if child in before and not before[child] & vertex.bit
    }
    return row | {vertex: -lack}


def _lack_after_losses(view: View, before: dict[Vertex, int], vertex: Vertex, level: Vertex) -> int:
    """At best, the losses that must precede `vertex` come first and are cut short by the floor."""
    causes, sign = view.graph.causes, level.sign
    bits = {v.name: v.bit for v in before if v.kind in ("any", "deed") and view.lacks[v]}
    lost = sum(
        min(0, sign * change.amount)
        for change in causes.changes.get(level.name, ())
        if change.amount and change.often != "freely"
        if before[vertex] & bits.get(change.trigger, 0)
    )
    values = causes.ranges[level.name]
    floor = min(sign * values[0], sign * values[-1])
    return int(level.bound - max(floor, sign * int(view.state.values[level.name]) + lost))
