"""Models side by side on one task: means with intervals, and paired tests between them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from greenroom.evaluation.appropriateness import Values
from greenroom.measures import Estimate, Resampler, holm


@dataclass(frozen=True, slots=True)
class Contest:
    """Two models on one measure. `first` is ahead or level; `p` allows for all pairs tested."""

    measure: str
    first: str
    second: str
    difference: Estimate
    p: float
    uncorrected_p: float


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """`scores[model][measure]`, over `items` line-ups, excerpts or contexts."""

    items: int
    dialogues: int
    scores: dict[str, dict[str, Estimate]]
    comparisons: list[Contest]
    signature: str
    chance: dict[str, float] = field(default_factory=dict)


def scoreboard(
    values: Mapping[str, Values],
    settings: Mapping[str, str],
    *,
    seed: int,
    chance: Mapping[str, float] | None = None,
    **common: Any,
) -> Scoreboard:
    """Sum up each model's values. Its `settings`, and the `common` ones, go into signatures."""
    places = sorted({place for own in values.values() for place in own})
    # The least p is 1 / resamples, and the correction multiplies it by the number of pairs.
    resamples = max(2000, 100 * math.comb(len(values), 2))
    resampler = Resampler([d for d, _ in places], resamples=resamples, seed=seed, **common)
    measures = {name: None for own in values.values() for row in own.values() for name in row}
    scores: dict[str, dict[str, Estimate]] = {model: {} for model in values}
    contests = []
    for measure in measures:
        columns = {
            model: [own.get(place, {}).get(measure, math.nan) for place in places]
            for model, own in values.items()
        }
        for model, column in columns.items():
            label = f"{model}({settings[model]})" if settings.get(model) else model
            scores[model][measure] = resampler.mean(column, measure=measure, model=label)
        known = [model for model in values if not math.isnan(scores[model][measure].value)]
        known.sort(key=lambda model: -scores[model][measure].value)
        tests = {
            (a, b): resampler.compare_means(
                columns[a], columns[b], measure=measure, pair=f"{a},{b}"
            )
            for a, b in combinations(known, 2)
        }
        corrected = holm([test.p for test in tests.values()])
        for (pair, test), p in zip(tests.items(), corrected, strict=True):
            contests.append(Contest(measure, *pair, test.difference, p, test.p))
    signed = resampler.signature()
    return Scoreboard(len(places), resampler.groups, scores, contests, signed, dict(chance or {}))
