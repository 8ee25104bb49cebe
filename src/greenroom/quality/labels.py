"""What people said of a dialogue: ratings, satisfaction and completion.

Only training and evaluation read these. Scoring never does.
"""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from greenroom.corpus import Dialogue, Turn
from greenroom.errors import GreenroomError
from greenroom.text.numbers import parse_number

FEWEST_TURNS = 50
FEWEST_RATED_DIALOGUES = 5
FEWEST_DIALOGUES = 20
FEWEST_UNUSUAL = 3
LARGEST = 1e9

_TRUTHS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}


def as_number(value: object) -> float | None:
    """A number from JSON or from a spreadsheet's cell, where yes is 1 and no is 0."""
    with suppress(ValueError, OverflowError):
        if isinstance(value, str):
            truth = _TRUTHS.get(value.strip().casefold())
            return parse_number(value) if truth is None else truth
        if isinstance(value, int | float) and math.isfinite(value):
            return float(value)
    return None


def meta_value(dialogue: Dialogue, name: str) -> object:
    """An entry of a dialogue's meta, under its name in any letter case."""
    folded = name.casefold()
    return next((value for key, value in dialogue.meta.items() if key.casefold() == folded), None)


def version_of(dialogue: Dialogue) -> str | None:
    """The character's version, or the system, that a dialogue was with."""
    meta = dialogue.meta
    if meta.get("character") and meta.get("version"):
        return f"{meta['character']} {str(meta['version'])[:8]}"
    given = (meta_value(dialogue, name) for name in ("system", "version"))
    return next((str(value) for value in given if value is not None), None)


def turn_class(turn: Turn) -> float:
    """The median of a turn's ratings; the lower of the middle two, if there are two."""
    return float(statistics.median_low(turn.ratings))


def dialogue_labels(dialogues: Sequence[Dialogue], name: str) -> NDArray[np.float64]:
    """Each dialogue's satisfaction or completion, NaN where it has none. A list is averaged."""
    labels = np.full(len(dialogues), math.nan)
    for row, dialogue in enumerate(dialogues):
        if (value := meta_value(dialogue, name)) in (None, "", []):
            continue
        numbers = [as_number(each) for each in (value if isinstance(value, list) else [value])]
        if None in numbers:
            raise GreenroomError(
                f"Dialogue '{dialogue.id}' has the {name} '{str(value)[:40]}', which is not a "
                "number. Write it like 4 or 3.5, or leave it out."
            )
        labels[row] = np.mean(np.array(numbers, dtype=float))
    return labels


@dataclass(frozen=True, slots=True)
class Labels:
    """Which kinds of label a corpus has enough of, and why any other that it has will not do."""

    usable: list[str]
    faults: list[str]


def survey(dialogues: Sequence[Dialogue]) -> Labels:
    """Check the labels before any long work. An error if none can be learned from."""
    rated = [[turn_class(turn) for turn in each.turns if turn.ratings] for each in dialogues]
    classes = [value for each in rated for value in each]
    faults = {}
    if classes:
        count = sum(map(bool, rated))
        faults["ratings"] = _fault(classes, "turns", "a rating", FEWEST_TURNS)
        if not faults["ratings"] and count < FEWEST_RATED_DIALOGUES:
            faults["ratings"] = (
                f"Too few ratings: they come from {count} of the dialogues, and at least "
                f"{FEWEST_RATED_DIALOGUES} are needed."
            )
    for name in ("satisfaction", "completed"):
        labels = dialogue_labels(dialogues, name)
        if known := labels[~np.isnan(labels)].tolist():
            faults[name] = _fault(known, "dialogues", f"`meta.{name}`", FEWEST_DIALOGUES)
    found = Labels(
        [k for k, fault in faults.items() if not fault], [*filter(None, faults.values())]
    )
    if not found.usable:
        raise GreenroomError(
            " ".join(found.faults)
            or "There is nothing to learn from: no turn has `ratings`, and no dialogue has "
            "`meta.satisfaction` or `meta.completed`. `greenroom quality report` needs no ratings, "
            "and can set up a study to collect them."
        )
    return found


def _fault(values: Sequence[float], items: str, label: str, fewest: int) -> str:
    if (largest := max(values, key=abs)) and abs(largest) > LARGEST:
        return f"One of the {items} has {label} of {largest:g}, which is too large to be meant."
    if len(values) < fewest:
        return (
            f"Too few ratings: {len(values)} of the {items} have {label}, and at least {fewest} "
            "are needed."
        )
    usual = statistics.mode(values)
    unusual = sum(value != usual for value in values)
    if unusual < FEWEST_UNUSUAL:
        return (
            f"Only one class: all{f' but {unusual}' if unusual else ''} of the {items} with "
            f"{label} have the same value, {usual:g}. A model needs good and bad ones."
        )
    return ""
