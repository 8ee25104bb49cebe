"""How close a generated sentence is to its references (Bangalore, Rambow and Whittaker 2000).

    simple string accuracy = 1 − (insertions + deletions + substitutions) / reference length

Tree accuracy counts errors of order only within each treelet, a head with its own dependents, so
that moving a whole phrase costs no more than moving one word. Both can fall below zero.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from rapidfuzz.distance import Levenshtein

Tokens = Sequence[str]


def string_accuracy(sentence: Tokens, reference: Tokens) -> float:
    return 1 - Levenshtein.distance(sentence, reference) / max(len(reference), 1)


def tree_accuracy(sentence: Tokens, reference: Tokens, heads: Sequence[int]) -> float:
    """`heads` holds the index of each reference word's head, or −1 for the root."""
    places = _places(sentence, reference)
    errors = max(len(sentence), len(reference)) - len(places)
    treelets: dict[int, set[int]] = defaultdict(set)
    for word, head in enumerate(heads):
        treelets[head] |= {word, head} & places.keys()
    for words in treelets.values():
        errors += Levenshtein.distance(sorted(words), sorted(words, key=places.__getitem__))
    return 1 - errors / max(len(reference), 1)


def _places(sentence: Tokens, reference: Tokens) -> dict[int, int]:
    """Where each reference word stands in the sentence. Words in matching runs are paired first."""
    blocks = Levenshtein.opcodes(reference, sentence).as_matching_blocks()
    places = {block.a + i: block.b + i for block in blocks for i in range(block.size)}
    used, free = set(places.values()), defaultdict(list)
    for place, word in enumerate(sentence):
        if place not in used:
            free[word].append(place)
    for index, word in enumerate(reference):
        if index not in places and free[word]:
            places[index] = free[word].pop(0)
    return places


def bleu_counts(sentence: str, references: Sequence[str]) -> list[int]:
    """One sentence's row for `bleu`: matched and all n-grams, its length and the reference's."""
    score = _metric().sentence_score(sentence, references)
    return [*score.counts, *score.totals, score.sys_len, score.ref_len]


def bleu(counts: ArrayLike) -> float:
    """Lower-cased corpus BLEU from 0 to 100, as sacrebleu gives it."""
    sums = np.asarray(counts).sum(axis=0).tolist()
    return float(_metric().compute_bleu(sums[:4], sums[4:8], *sums[8:], smooth_method="exp").score)


@cache
def _metric() -> Any:
    from sacrebleu.metrics.bleu import BLEU

    return BLEU(lowercase=True, effective_order=True, force=True)
