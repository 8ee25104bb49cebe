"""How the systems compare on one question (Gandhe 2014, section 4.7).

A system's score for an item is the mean of its ratings, so an item counts once however many
judges saw it. Systems that answered the same items get the signed-rank test and the counts of
Table 4.7; others get the rank-sum test.

    share of human level = (system − random) / (human − random)
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import stdev
from typing import Any

import numpy as np
from numpy.typing import NDArray

from greenroom.evaluation.judgements import Wording
from greenroom.measures import Estimate, Resampler, rank_sum, signed_rank
from greenroom.studies.ratings import Rating, grouped, mean_value

FEWEST_DIALOGUES = 5
PAIRED_SHARE = 0.8
"""A paired test drops the items that only one side has, so most must be shared."""


@dataclass(frozen=True, slots=True)
class Score:
    system: str
    items: int
    ratings: int
    mean: Estimate
    deviation: float
    """The standard deviation of single ratings."""
    by_judge: dict[str, float]
    human_level: Estimate | None


@dataclass(frozen=True, slots=True)
class Outcomes:
    """How often the first system was judged better, worse, gave the same words, or tied."""

    better: int
    worse: int
    same: int
    tied: int


@dataclass(slots=True)
class Pair:
    first: str
    second: str
    test: str
    items: int
    statistic: float
    effect: float
    p: float
    outcomes: Outcomes | None
    corrected: float = math.nan
    """By Holm's method, for all the tests of the task."""


@dataclass(frozen=True, slots=True)
class _Item:
    group: str
    score: float
    replies: frozenset[Wording]


def compare_systems(
    ratings: Sequence[Rating], human: str | None, random: str | None
) -> tuple[list[Score], list[Pair]]:
    """Each system's score, best first, and a test for each pair."""
    by_system = grouped(ratings, lambda rating: rating.system)
    items = {name: _items(own) for name, own in by_system.items()}
    scores = []
    for name, own in by_system.items():
        values, by_judge = [r.value or 0.0 for r in own], grouped(own, lambda r: r.judge)
        resampler = Resampler([item.group for item in items[name].values()])
        level = None
        if human in items and random in items and name not in (human, random):
            level = _human_level([items[each or ""] for each in (name, human, random)])
        scores.append(
            Score(
                name,
                len(items[name]),
                len(own),
                resampler.mean([item.score for item in items[name].values()]),
                stdev(values) if len(values) > 1 else math.nan,
                {judge: mean_value(each) for judge, each in by_judge.items() if judge},
                level,
            )
        )
    scores.sort(key=lambda score: -score.mean.value)
    names = [score.system for score in scores]
    return scores, [_pair(a, b, items[a], items[b]) for a, b in combinations(names, 2)]


def resampling_groups(ratings: Sequence[Rating]) -> list[str]:
    """Whole dialogues are resampled, or items if the dialogues are too few for that."""
    several = len({rating.dialogue for rating in ratings}) >= FEWEST_DIALOGUES
    return [(several and rating.dialogue) or rating.item for rating in ratings]


def _items(ratings: Sequence[Rating]) -> dict[str, _Item]:
    by_item = grouped(ratings, lambda rating: rating.item)
    groups = resampling_groups([own[0] for own in by_item.values()])
    return {
        item: _Item(
            group, mean_value(own), frozenset(map(Wording.of, {r.reply for r in own} - {""}))
        )
        for group, (item, own) in zip(groups, by_item.items(), strict=True)
    }


def _pair(first: str, second: str, one: dict[str, _Item], other: dict[str, _Item]) -> Pair:
    shared = [(one[item], other[item]) for item in one if item in other]
    if len(shared) < PAIRED_SHARE * max(len(one), len(other)):
        found = rank_sum(*([item.score for item in side.values()] for side in (one, other)))
        size = len(one) + len(other)
        return Pair(first, second, "rank-sum", size, found.statistic, found.effect, found.p, None)
    found = signed_rank([a.score for a, _ in shared], [b.score for _, b in shared])
    gaps = [round(a.score - b.score, 10) for a, b in shared if not a.replies & b.replies]
    better, worse = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
    outcomes = Outcomes(better, worse, len(shared) - len(gaps), len(gaps) - better - worse)
    return Pair(
        first, second, "signed-rank", len(shared), found.statistic, found.effect, found.p, outcomes
    )


def _human_level(sides: list[dict[str, _Item]]) -> Estimate | None:
    """None unless people did better than chance."""

    def share(side: NDArray[Any], score: NDArray[Any]) -> float:
        counts = np.bincount(side, minlength=3)
        if not counts.all():
            return math.nan
        own, human, random = np.bincount(side, score) / counts
        return float((own - random) / (human - random)) if human > random else math.nan

    rows = [(at, item) for at, side in enumerate(sides) for item in side.values()]
    level = Resampler([item.group for _, item in rows], resamples=1000).estimate(
        share, [at for at, _ in rows], [item.score for _, item in rows], measure="human-level"
    )
    return None if math.isnan(level.value) else level
