"""Turns as numbers, read in order. A whole dialogue and a live one go through the same code."""

from __future__ import annotations

import base64
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from greenroom.corpus import Turn
from greenroom.quality.grams import tokens
from greenroom.quality.parameters import NAMES, Tracker
from greenroom.text.encoder import Vectors

RECALLED_TURNS = 16
_LOOKS = 11
_DIGIT = re.compile(r"\b\d+\b")
SHAPE = 4 + 2 * _LOOKS
"""How many columns describe the shape of an exchange. The parameters follow them."""


@dataclass(slots=True)
class Memory:
    """What reading keeps of the turns so far."""

    tracker: Tracker = field(default_factory=Tracker)
    vectors: Vectors | None = None
    """Of the last two turns."""
    looks: list[float] = field(default_factory=lambda: [0] * _LOOKS)
    digests: list[int] = field(default_factory=list)

    def dump(self) -> list[Any]:
        assert self.vectors is not None
        packed = np.rint(self.vectors * 127).astype(np.int8).tobytes()
        looks = [
            int(self.looks[0] * 1000) / 1000,
            int(self.looks[1] * 1000) / 1000,
            *self.looks[2:],
        ]
        return [self.tracker.dump(), base64.b64encode(packed).decode(), looks, self.digests]

    @classmethod
    def restore(cls, dumped: Sequence[Any]) -> Memory:
        vectors = np.frombuffer(base64.b64decode(dumped[1]), np.int8).reshape(2, -1)
        return cls(Tracker.restore(dumped[0]), np.divide(vectors, 127, dtype="f"), *dumped[2:])


class Reading(NamedTuple):
    """`numbers` and `fits` have a row for each of the turns that were `wanted`."""

    turns: Sequence[Turn]
    systems: Sequence[bool]
    vectors: Vectors
    wanted: list[int]
    numbers: Vectors
    fits: Vectors
    """The turn's vector times that of the turn before, entry by entry."""
    memory: Memory


def read(
    turns: Sequence[Turn],
    systems: Sequence[bool],
    vectors: Vectors,
    wanted: list[int],
    memory: Memory | None = None,
) -> Reading:
    """Read on from `memory`, which is changed."""
    memory = memory or Memory()
    before = np.zeros((2, vectors.shape[1]), "f") if memory.vectors is None else memory.vectors
    run = np.concatenate([before, vectors])
    near, far = np.vecdot(vectors, run[1:-1]).tolist(), np.vecdot(vectors, run[:-2]).tolist()
    tracker, rows, chosen = memory.tracker, [], set(wanted)
    for at, turn in enumerate(turns):
        position = tracker.user.turns + tracker.system.turns
        tracker.add(turn, systems[at])
        text = turn.text
        digest = zlib.crc32(text.encode(errors="replace")) & 0xFFFF
        looks = [near[at], far[at], int(digest in memory.digests), *_look(text)]
        if at in chosen:
            place = [position, position == 0, position <= 2, systems[at]]
            rows.append([*place, *looks, *memory.looks, *tracker.row()])
        memory.looks, memory.digests = looks, [*memory.digests[1 - RECALLED_TURNS :], digest]
    memory.vectors = run[-2:]
    numbers = np.array(rows, dtype=np.float32).reshape(len(rows), SHAPE + len(NAMES))
    fits = (vectors * run[1:-1]).take(wanted, axis=0)
    return Reading(turns, systems, vectors, wanted, numbers, fits, memory)


def _look(text: str) -> list[int]:
    """What an encoder that ignores letter case, and mostly punctuation, does not see."""
    flags = ("?" in text, "!" in text, "," in text, text[:1].islower(), text[-1:].isalnum())
    return [
        len(tokens(text)),
        min(text.count("."), 3),
        *map(int, flags),
        int(bool(_DIGIT.search(text))),
    ]
