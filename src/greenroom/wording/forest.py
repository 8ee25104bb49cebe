"""A packed forest of wordings, and the best of them by dynamic programming (Langkilde 2000).

A forest is some words, one forest after another, or a choice among forests. Equal parts are
shared, so twenty two-way choices pack a million sentences into sixty nodes.

A trigram model sees only two words across a join. So among a node's wordings with the same first
two and last two words, only the best can be part of the best sentence, and the rest are dropped.
Each node is visited once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from greenroom.wording.ngrams import END, START

Words = tuple[str, ...]
Score = Callable[[Words], float]
"""The score of the last of one to three words, given those before it."""
Wording = tuple[float, Words, Any]
"""A score, the words, and the labels of the options taken, in nested pairs."""


@dataclass(eq=False, slots=True)
class Forest:
    words: Words = ()
    parts: tuple[Forest, ...] = ()
    options: tuple[tuple[float, object], ...] = ()
    """For a choice: each part's weight and label. Without any, the parts follow each other."""


EMPTY = Forest()


class Grove:
    """Builds forests, giving back the same node for the same content."""

    def __init__(self) -> None:
        self._nodes: dict[object, Forest] = {"": EMPTY}

    def __len__(self) -> int:
        return len(self._nodes)

    def words(self, text: str) -> Forest:
        if (node := self._nodes.get(text)) is None:
            node = self._nodes[text] = Forest(tuple(text.split()))
        return node

    def join(self, *parts: Forest | str) -> Forest:
        """The parts one after another."""
        whole = EMPTY
        for part in reversed(parts):
            first = self.words(part) if isinstance(part, str) else part
            if whole is EMPTY:
                whole = first
            elif first is not EMPTY:
                pair = first, whole
                whole = self._nodes.get(pair) or self._nodes.setdefault(pair, Forest((), pair))
        return whole

    def either(self, options: Iterable[tuple[float, object, Forest]]) -> Forest:
        """One of several forests, each with a weight to add to its score and a label or None."""
        key = tuple(options)
        if len(key) == 1 and key[0][:2] == (0, None):
            return key[0][2]
        if (node := self._nodes.get(key)) is None:
            parts, weights = tuple([o[2] for o in key]), tuple([o[:2] for o in key])
            node = self._nodes[key] = Forest((), parts, weights)
        return node


def search(
    forest: Forest, score: Score, *, count: int = 1, beam: int | None = None
) -> list[Wording]:
    """The `count` best different sentences, best first. Exact without a `beam`.

    A beam keeps that many wordings at each node.
    """
    found: dict[Forest, list[Wording]] = {}
    for node in _bottom_up(forest):
        if node.options:
            wordings = [
                (total + weight, words, (label, trace) if label else trace)
                for (weight, label), part in zip(node.options, node.parts, strict=True)
                for total, words, trace in found[part]
            ]
        elif node.parts:
            wordings = _join(found[node.parts[0]], found[node.parts[1]], score, beam)
        else:
            grams = (node.words[max(i - 2, 0) : i + 1] for i in range(len(node.words)))
            wordings = [(sum(map(score, grams)), node.words, None)]
        found[node] = _keep(wordings, count, beam) if len(wordings) > 1 else wordings
    opened = _join([(0.0, (START,), None)], found[forest], score, None)
    closed = _join(opened, [(score((END,)), (END,), None)], score, None)
    return [(total, words[1:-1], trace) for total, words, trace in _keep(closed, count, count)]


def labels(trace: Any) -> Iterator[Any]:
    """The labels of the options that a wording took."""
    pending = [trace]
    while pending:
        if type(item := pending.pop()) is tuple:
            pending += item
        elif item is not None:
            yield item


def _bottom_up(forest: Forest) -> Iterator[Forest]:
    seen, pending = set(), [(forest, False)]
    while pending:
        node, ready = pending.pop()
        if ready:
            yield node
        elif node not in seen:
            seen.add(node)
            pending.append((node, True))
            pending += [(part, False) for part in node.parts if part not in seen]


def _join(
    lefts: list[Wording], rights: list[Wording], score: Score, beam: int | None
) -> list[Wording]:
    """Every pair, with the right side's first two words scored again now that they have a past."""
    joined = []
    for rank, (right_total, right, right_trace) in enumerate(rights, 1):
        first, two = right[:1], right[:2] if len(right) > 1 else None
        alone = right_total - (score(first) if first else 0) - (score(two) if two else 0)
        # Both lists are sorted, so two poor wordings seldom make a good one.
        for left_total, left, left_trace in lefts[: 2 * beam // rank] if beam else lefts:
            total = left_total + alone
            if first:
                total += score(left[-2:] + first)
                if two:
                    total += score(left[-1:] + two)
            both = left_trace and right_trace
            trace = (left_trace, right_trace) if both else left_trace or right_trace
            joined.append((total, left + right, trace))
    return joined


def _keep(wordings: list[Wording], count: int, beam: int | None) -> list[Wording]:
    wordings.sort(key=itemgetter(0), reverse=True)
    kept: list[Wording] = []
    by_ends: dict[Words, list[Words]] = {}
    for wording in wordings:
        words = wording[1]
        rivals = by_ends.setdefault(words[:2] + words[-2:], [])
        if len(rivals) < count and words not in rivals:
            rivals.append(words)
            kept.append(wording)
            if len(kept) == beam:
                break
    return kept
