"""Trees that predict task completion and satisfaction from a log and its DATE tags."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from greenroom.corpus import Dialogue
from greenroom.quality.date.scheme import META
from greenroom.quality.parameters import costs, turn_tags
from greenroom.quality.problematic.tree import Features, Tree
from greenroom.quality.sides import Sides

COMPLETION = "task completion"
LOG = (
    *("elapsed_time", "user_turns", "system_turns", "turns_on_task", "words_per_turn"),
    *("words_per_reply", "mean_response_time", "recogniser_confidence", "understanding_confidence"),
)
FEATURE_SETS = {
    "log": (),
    "log and unigrams": ("reached ", "share "),
    "log, unigrams and bigrams": ("reached ", "share ", "count "),
}
MOST_FEATURES = 1000


def features(dialogue: Dialogue, sides: Sides) -> dict[str, float]:
    """Log features, each DATE tag's share, and each pair's count. A user's turn is just USER.

    `reached TASK` stands for the paper's GroundCheck: whether a subtask came up at all.
    """
    measured = costs(dialogue, sides, guess=True)
    row = {name: math.nan if (value := measured[name]) is None else value for name in LOG}
    sequence: list[str] = []
    for turn, system in zip(dialogue.turns, sides.of(dialogue), strict=True):
        tags = turn_tags(turn) if system else ()
        sequence += map(str, tags) if system else ["USER"]
        row |= {f"reached {tag.task}": 1 for tag in tags if tag.task != META}
    tally = Counter(tag for tag in sequence if tag != "USER")
    row |= {f"share {tag}": count / tally.total() for tag, count in tally.items()}
    return row | Counter(f"count {one} + {other}" for one, other in pairwise(sequence))


def narrowed(
    rows: Sequence[Features], feature_set: str = "log, unigrams and bigrams"
) -> list[Features]:
    """The rows with one set of features, and only the commonest of those."""
    seen = Counter(name for row in rows for name, value in row.items() if not math.isnan(value))
    wanted = [
        n for n, _ in seen.most_common() if n in LOG or n.startswith(FEATURE_SETS[feature_set])
    ]
    kept = set(wanted[:MOST_FEATURES])
    return [{name: value for name, value in row.items() if name in kept} for row in rows]


def group_of(feature: str) -> str:
    """The paper's three kinds of feature."""
    return "Task completion" if feature == COMPLETION else "Log" if feature in LOG else "DATE"


@dataclass(frozen=True)
class Identifier:
    """Each holds one tree, or none if there was no such label."""

    completion: tuple[Tree, ...]
    satisfaction: tuple[Tree, ...]

    @classmethod
    def fit(
        cls,
        rows: Sequence[Features],
        completed: NDArray[np.float64] | None,
        satisfaction: NDArray[np.float64] | None,
    ) -> Identifier:
        """Labels are NaN where a dialogue has none."""
        first = _grown(rows, completed, classify=True)
        if first and completed is not None:
            known = [
                first[0].predict(r) if np.isnan(c) else c
                for r, c in zip(rows, completed, strict=True)
            ]
            rows = [{**row, COMPLETION: value} for row, value in zip(rows, known, strict=True)]
        return cls(first, _grown(rows, satisfaction, classify=False))

    def predict(self, row: Features, given: float = math.nan) -> tuple[float | None, float | None]:
        """Completion and satisfaction. The second goes by the first, unless that is `given`."""
        completed = self.completion[0].predict(row) if self.completion else None
        row = {**row, COMPLETION: completed or 0 if math.isnan(given) else given}
        return completed, self.satisfaction[0].predict(row) if self.satisfaction else None


def _grown(
    rows: Sequence[Features], labels: NDArray[np.float64] | None, *, classify: bool
) -> tuple[Tree, ...]:
    if labels is None or len(known := np.flatnonzero(~np.isnan(labels))) < 2:
        return ()
    return (Tree.grow([rows[at] for at in known.tolist()], labels[known], classify=classify),)
