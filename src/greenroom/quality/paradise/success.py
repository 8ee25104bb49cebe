"""Task success as kappa, from attribute-value matrices (Walker et al. 1997, §2.2).

    κ = (P(A) − P(E)) / (1 − P(E)),   P(E) = Σ (tᵢ / T)²

P(A) is the share of attributes that ended with their key's value. tᵢ counts how often the keys of
the whole corpus have value i, and T is the sum of those counts. Unlike in Cohen's kappa, chance
comes from the keys alone.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

Matrix = Mapping[str, object]
"""A value for each attribute of a task, such as {"to": "Milan", "when": "morning"}."""


def _spelt(value: object) -> str:
    return " ".join(str(value).casefold().split())


def chance_agreement(keys: Iterable[Matrix]) -> float:
    """P(E)."""
    counts = Counter((name, _spelt(value)) for key in keys for name, value in key.items())
    return sum((count / counts.total()) ** 2 for count in counts.values())


def task_kappa(pairs: Sequence[tuple[Matrix, Matrix]], chance: float | None = None) -> float:
    """Kappa over (key, outcome) pairs. For one dialogue, give the `chance` of its corpus."""
    if chance is None:
        chance = chance_agreement(key for key, _ in pairs)
    hits = [
        name in outcome and _spelt(outcome[name]) == _spelt(value)
        for key, outcome in pairs
        for name, value in key.items()
    ]
    return (sum(hits) / len(hits) - chance) / (1 - chance) if hits and chance < 1 else math.nan
