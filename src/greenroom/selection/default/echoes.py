"""How a reply's terms depend on what has been said.

For each term t, and each source s (the last turn, the role's own turns, the others' turns):

    heard(s, t)   = log P(t in reply | t in s)     / P(t in reply)
    unheard(s, t) = log P(t in reply | t not in s) / P(t in reply)

A name has a high `heard` and a low `unheard`: it is taken up, not brought up. A question that is
asked only once has a low `heard` for the role's own turns.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from greenroom.selection.default.features import RARE_BUCKETS, Context, Describer, Terms, Texts
from greenroom.text.encoder import Vectors

SOURCES = 3
# How many observations the prior is worth.
PRIOR = 2


def sources(context: Context) -> list[Terms]:
    """The terms of each source, with repeats."""
    own: list[Terms] = []
    others: list[Terms] = []
    for turn, is_own in zip(context.turns, context.own.tolist(), strict=True):
        (own if is_own else others).append(turn.terms)
    last = [turn.terms for turn in context.turns[:1]]
    return [np.concatenate(terms or [np.zeros(0, np.int32)]) for terms in (last, own, others)]


class Tally:
    """Counts of terms over training pairs. Tallies of separate folds add up."""

    def __init__(self, size: int) -> None:
        self.pairs = 0
        self.said = np.zeros(size, dtype=np.int32)
        self.heard = np.zeros((SOURCES, size), dtype=np.int32)
        self.both = np.zeros((SOURCES, size), dtype=np.int32)

    def add(self, context: Context, reply: Terms) -> None:
        self.pairs += 1
        self.said[reply] += 1
        for heard, both, terms in zip(self.heard, self.both, sources(context), strict=True):
            before = heard[reply]
            # An index that is repeated is still raised only once.
            heard[terms] += 1
            both[reply] += heard[reply] - before


@dataclass(frozen=True)
class Echoes:
    """A row per source and a column per term. The last column stands for every rare term."""

    heard: Vectors
    unheard: Vectors

    @classmethod
    def fit(cls, tallies: Sequence[Tally], describer: Describer) -> Echoes:
        pairs = sum(tally.pairs for tally in tallies)
        said = np.sum([tally.said for tally in tallies], axis=0)
        heard = np.sum([tally.heard for tally in tallies], axis=0)
        both = np.sum([tally.both for tally in tallies], axis=0)
        expected = heard * (said + 0.3) / pairs

        # A term's prior is the ratio among terms of its kind and about its frequency.
        known = len(describer.terms)
        kinds = [1 if " " in term else 0 if term[0].isalnum() else 2 for term in describer.terms]
        bands = 1 + 3 * (describer.idf / np.log(2)).astype(int) + np.array(kinds, dtype=int)
        bands = np.concatenate([bands, np.zeros(RARE_BUCKETS, dtype=int)])
        ratios = np.array(
            [
                ((np.bincount(bands, seen) + 1) / (np.bincount(bands, chance) + 1))[bands]
                for seen, chance in zip(both, expected, strict=True)
            ]
        )
        gain = np.log((both + PRIOR) / (expected + PRIOR / ratios))
        loss = np.log((said - both + PRIOR) / ((pairs - heard) * said / pairs + PRIOR))
        gain[:, known], loss[:, known] = np.log(ratios[:, known]), 0
        return cls(gain[:, : known + 1].astype(np.float32), loss[:, : known + 1].astype(np.float32))

    @cached_property
    def _table(self) -> Vectors:
        """A row for each term and each set of sources that may hold it."""
        held = (np.arange(2**SOURCES)[:, None] >> np.arange(SOURCES) & 1).astype(np.float32)
        parts = self.heard.T[:, None] * held, self.unheard.T[:, None] * (1 - held)
        return np.concatenate(parts, axis=2).reshape(-1, 2 * SOURCES)

    def evidence(self, context: Context, replies: Texts) -> Vectors:
        """For each reply, the sums of `heard` and then of `unheard` over its terms, by source."""
        rare = self.heard.shape[1] - 1
        held = np.zeros(rare + RARE_BUCKETS, dtype=np.uint8)
        for bit, terms in enumerate(sources(context)):
            held[terms] |= 1 << bit
        rows = np.minimum(replies.terms, rare) << SOURCES | held.take(replies.terms)
        sums = np.add.reduceat(self._table.take(rows, axis=0), replies.starts[:-1])
        lengths = np.sqrt(np.diff(replies.starts), dtype=np.float32)
        return np.asarray(sums / lengths[:, None], dtype=np.float32)
