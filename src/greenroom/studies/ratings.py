"""One judge's answer about one thing: the tidy form that every analysis and export starts from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating:
    """It has a `value` on a scale, a `label` from a list, or a `comment`."""

    task: str
    question: str
    judge: str
    """Empty where it is not known who gave which rating."""
    system: str = ""
    dialogue: str = ""
    turn: int | None = None
    """Counted from 1."""
    item: str
    """What systems are paired on: a context, or a participant who talked to each."""
    unit: str
    """What judges agree on. A reply that several systems gave, and was shown once, is one unit."""
    reply: str = ""
    value: float | None = None
    label: str = ""
    comment: str = ""
    context: str = ""
    """The turn before the reply."""
    references: tuple[str, ...] = ()
    measures: dict[str, float] = field(default_factory=dict, hash=False)


def grouped(things: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """Things by their keys, in order of first appearance."""
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return dict(groups)


def mean_value(ratings: Iterable[Rating]) -> float:
    return fmean(rating.value for rating in ratings if rating.value is not None)


def counted_once(ratings: Iterable[Rating]) -> list[Rating]:
    """Without the copies that a shared reply has, one for each system that gave it."""
    first: dict[str, str] = {}
    return [each for each in ratings if first.setdefault(each.unit, each.system) == each.system]
