"""Lay a directed graph out in columns, from left to right (Sugiyama, Tagawa and Toda 1981).

Cycles are broken, each box goes right of all that lead to it, an arrow gets a waypoint in each
column that it crosses, and sweeps then order and place each column by its neighbours.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

COLUMN_GAP, ROW_GAP, LANE_GAP = 56, 18, 9
SWEEPS = 8

Point = tuple[float, float]


@dataclass(eq=False)
class Box:
    """`x` is its left edge and `y` its middle. One with no height is a waypoint."""

    width: float = 0
    height: float = 0
    x: float = 0
    y: float = 0


@dataclass(eq=False)
class Link:
    source: Box
    target: Box
    label: Box | None = None
    points: list[Point] = field(default_factory=list)
    """From the source's edge to the target's."""


def lay_out(boxes: Sequence[Box], links: Sequence[Link]) -> Point:
    """Place the boxes and route the links, none of which is a loop. Returns width and height."""
    backward = _backward(boxes, links)
    chains = {}
    for link in links:
        chain = [link.source, *([link.label] if link.label else []), link.target]
        chains[link] = chain[::-1] if link in backward else chain
    ranks = _ranks(boxes, list(chains.values()), 2 if any(link.label for link in links) else 1)
    for link, chain in chains.items():
        chains[link] = [chain[0], *(box for a, b in pairwise(chain) for box in _span(a, b, ranks))]
    columns: list[list[Box]] = [[] for _ in range(max(ranks.values(), default=0) + 1)]
    for box, rank in ranks.items():
        columns[rank].append(box)
    left, right = defaultdict[Box, list[Box]](list), defaultdict[Box, list[Box]](list)
    for first, second in (pair for chain in chains.values() for pair in pairwise(chain)):
        right[first].append(second)
        left[second].append(first)
    size = _arrange([column for column in columns if column], left, right)
    _route(chains, backward)
    return size


def _backward(boxes: Sequence[Box], links: Sequence[Link]) -> set[Link]:
    """The links that close a cycle, in a depth-first walk from the earliest boxes."""
    leaving = defaultdict[Box, list[Link]](list)
    for link in links:
        leaving[link.source].append(link)
    backward, open_ = set(), dict[Box, bool]()
    for root in boxes:
        stack = [] if root in open_ else [(root, iter(leaving[root]))]
        while stack:
            box, rest = stack[-1]
            open_[box] = True
            if (onward := next(rest, None)) is None:
                open_[stack.pop()[0]] = False
            elif onward.target not in open_:
                stack.append((onward.target, iter(leaving[onward.target])))
            elif open_[onward.target]:
                backward.add(onward)
    return backward


def _ranks(boxes: Sequence[Box], chains: list[list[Box]], stride: int) -> dict[Box, int]:
    """With a stride of two, the columns between the boxes are left for labels."""
    before: dict[Box, list[Box]] = {box: [] for box in boxes}
    after = defaultdict[Box, list[Box]](list)
    for first, *_, last in chains:
        before[last].append(first)
        after[first].append(last)
    order, ranks = list(TopologicalSorter(before).static_order()), dict.fromkeys(boxes, 0)
    for box in order:
        ranks[box] = max((ranks[other] + stride for other in before[box]), default=0)
    for box in reversed(order):
        if len(after[box]) > len(before[box]):
            ranks[box] = min(ranks[other] for other in after[box]) - stride
    return ranks | {chain[1]: ranks[chain[0]] + 1 for chain in chains if len(chain) == 3}


def _span(first: Box, last: Box, ranks: dict[Box, int]) -> Iterator[Box]:
    for rank in range(ranks[first] + 1, ranks[last]):
        ranks[waypoint := Box()] = rank
        yield waypoint
    yield last


def _arrange(
    columns: list[list[Box]], left: dict[Box, list[Box]], right: dict[Box, list[Box]]
) -> Point:
    for column in columns:
        _stack(column, dict.fromkeys(column, 0))
    for sweep in range(2 * SWEEPS):
        for column in columns[:: -1 if sweep % 2 else 1]:
            wishes = {}
            for box in column:
                one_side = (right if sweep % 2 else left)[box]
                near = one_side if sweep < SWEEPS else left[box] + right[box]
                wishes[box] = fmean([other.y for other in near] or [box.y])
            column.sort(key=wishes.__getitem__)
            _stack(column, wishes)
    every = [box for column in columns for box in column]
    top, x = min((box.y - box.height / 2 for box in every), default=0), 0.0
    for column in columns:
        width = max(box.width for box in column)
        for box in column:
            box.width = box.width if box.height else width
            box.x, box.y = x + (width - box.width) / 2, box.y - top
        x += width + COLUMN_GAP
    return max(0, x - COLUMN_GAP), max((box.y + box.height / 2 for box in every), default=0)


def _stack(column: list[Box], wishes: dict[Box, float]) -> None:
    """Each box as near to its wish as it can be without overlap, by pooling those that clash."""
    offsets = [0.0]
    for upper, lower in pairwise(column):
        gap = ROW_GAP if upper.height or lower.height else LANE_GAP
        offsets.append(offsets[-1] + (upper.height + lower.height) / 2 + gap)
    pools: list[tuple[float, int]] = []
    for box, offset in zip(column, offsets, strict=True):
        total, size = wishes[box] - offset, 1
        while pools and pools[-1][0] / pools[-1][1] > total / size:
            more, others = pools.pop()
            total, size = total + more, size + others
        pools.append((total, size))
    shifts = (total / size for total, size in pools for _ in range(size))
    for box, offset, shift in zip(column, offsets, shifts, strict=True):
        box.y = offset + shift


def _route(chains: dict[Link, list[Box]], backward: set[Link]) -> None:
    """Arrows that meet a box on one side are spread along it, in the order that they come."""
    sides = defaultdict[tuple[Box, int], list[tuple[float, Link]]](list)
    for link, chain in chains.items():
        sides[chain[0], 0].append((chain[1].y, link))
        sides[chain[-1], -1].append((chain[-2].y, link))
    ports = {}
    for (box, end), arrivals in sides.items():
        step = min(14, box.height / (len(arrivals) + 1))
        for place, (_, link) in enumerate(sorted(arrivals, key=lambda arrival: arrival[0])):
            ports[link, end] = box.y + step * (place - (len(arrivals) - 1) / 2)
    for link, (first, *between, last) in chains.items():
        link.points = [
            (first.x + first.width, ports[link, 0]),
            *(point for box in between for point in ((box.x, box.y), (box.x + box.width, box.y))),
            (last.x, ports[link, -1]),
        ][:: -1 if link in backward else 1]
