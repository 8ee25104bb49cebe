"""The information-ordering task (Gandhe 2014, section 5.2): put shuffled turns back in order.

An excerpt is up to ten turns in which the role and the other side alternate. Starting from the
dialogue before the excerpt, the model of whoever speaks next chooses among that speaker's unused
turns, and its choice becomes context for the next. So a model meets its own mistakes, as in live
talk, but needs no judge. (b2+b3)/2 is the measure that tracked human ratings of coherence.
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from statistics import fmean

import numpy as np

from greenroom.corpus import Corpus, Dialogue, Turn
from greenroom.evaluation.ranking import Score
from greenroom.measures import alternating_orders, kendall_tau, preserved_ngrams

LENGTH = 10
# With fewer turns, one of the speakers has nothing to choose.
SHORTEST = 4


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Alternating turns. `start` is the first one's position in its dialogue."""

    start: int
    before: tuple[Turn, ...]
    turns: tuple[Turn, ...]

    def reorder(self, scorers: Mapping[str, Score], draw: random.Random) -> list[int]:
        """The order that each speaker's model gives the turns. Ties fall at random."""
        order: list[int] = []
        for position, turn in enumerate(self.turns):
            unused = [at for at in range(position % 2, len(self.turns), 2) if at not in order]
            draw.shuffle(unused)
            best = 0
            if len(unused) > 1:
                context = [*self.before, *(self.turns[at] for at in order)]
                texts = [self.turns[at].text for at in unused]
                best = int(np.argmax(scorers[turn.speaker](context, texts)))
            order.append(unused[best])
        return order


def two_sided(corpus: Sequence[Dialogue], role: str, other: str) -> Corpus:
    """The dialogues with everyone but the role renamed to `other`."""

    def side(turn: Turn) -> Turn:
        return turn if turn.speaker in (role, other) else replace(turn, speaker=other)

    return Corpus(tuple(replace(one, turns=tuple(map(side, one.turns))) for one in corpus))


def excerpts(dialogue: Dialogue) -> list[Excerpt]:
    """A two-sided dialogue cut into excerpts. A speaker's consecutive turns count as one."""
    spoken = [(at, turn) for at, turn in enumerate(dialogue.turns) if turn.text.strip()]
    runs = [list(run) for _, run in groupby(spoken, lambda item: item[1].speaker)]
    turns = [Turn(run[0][1].speaker, " ".join(turn.text for _, turn in run)) for run in runs]
    length = max(SHORTEST, min(LENGTH, len(turns)))
    return [
        Excerpt(start := runs[at][0][0], dialogue.turns[:start], tuple(turns[at : at + length]))
        for at in range(0, len(turns) - length + 1, length)
    ]


def order_measures(order: Sequence[int]) -> dict[str, float]:
    """τ, b2, b3 and (b2+b3)/2, which is named b23."""
    b2, b3 = preserved_ngrams(order, 2), preserved_ngrams(order, 3)
    return {"tau": kendall_tau(order), "b2": b2, "b3": b3, "b23": (b2 + b3) / 2}


@cache
def chance(length: int) -> dict[str, float]:
    """The mean of each measure over every alternating order of so many turns."""
    rows = list(map(order_measures, alternating_orders(length)))
    return {name: fmean(row[name] for row in rows) for name in rows[0]}
