"""Scoring a reply by wizards' votes (Gandhe 2014, section 5.1), and how far wizards agree.

    weak-agreement   5 if any wizard chose the reply, else 1                       (equation 5.1)
    votes            how many wizards chose it

Those two give nothing to a good reply that no wizard happened to list. The soft forms count each
wizard by c, the encoder's cosine between the reply and the closest one on that wizard's list:

    soft-agreement   1 + 4 · the largest c
    soft-votes       the sum of c over wizards
"""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from greenroom.evaluation.judgements import Votes, Wording
from greenroom.evaluation.wordnet import WordSenses
from greenroom.measures import Estimate, Resampler
from greenroom.measures.meteor import Meteor
from greenroom.measures.similarity import Utterances
from greenroom.selection.embeddings import embed

Ballots = Mapping[str, Sequence[Wording]]
"""Each wizard's replies at one place."""

BASELINES = RANDOM, MAX_VOTED = "wizard-random", "wizard-max-voted"
MAX_REFERENCES = 4
MAX_PANELS = 20


def vote_measures(reply: Wording, ballots: Ballots) -> dict[str, float]:
    """The four measures of one reply."""
    votes = sum(reply in chosen for chosen in ballots.values())
    vector = embed([reply.text])[0]
    cosines = [
        1.0 if reply in chosen else float(np.max(embed([c.text for c in chosen]) @ vector))
        for chosen in ballots.values()
    ]
    closeness = np.clip(cosines, 0, 1)
    return {
        "weak-agreement": 5.0 if votes else 1.0,
        "votes": float(votes),
        "soft-agreement": float(1 + 4 * closeness.max()),
        "soft-votes": float(closeness.sum()),
    }


def wizard_baselines(ballots: Ballots) -> dict[str, list[Wording]]:
    """The replies among which Wizard Random and Wizard Max Voted draw, each equally likely."""
    counts = Counter(reply for chosen in ballots.values() for reply in chosen)
    most = max(counts.values())
    return {
        RANDOM: list(counts),
        MAX_VOTED: [reply for reply, count in counts.items() if count == most],
    }


def wizard_overlap(
    votes: Votes, senses: WordSenses, seed: int = 0
) -> dict[int, dict[str, Estimate]]:
    """Table 4.5: one wizard's replies against the pooled replies of 1, 2, … others."""
    replies = {r: None for ballots in votes.values() for chosen in ballots.values() for r in chosen}
    row = {reply: number for number, reply in enumerate(replies)}
    meteor = Meteor(Utterances([reply.key.split() for reply in replies]), senses)
    draw = random.Random(seed)
    found: dict[int, list[tuple[str, dict[str, float]]]] = {}
    for (dialogue, _), ballots in votes.items():
        lists = [[row[reply] for reply in chosen] for chosen in ballots.values()]
        for size, measures in _overlap_at(lists, meteor, draw).items():
            found.setdefault(size, []).append((dialogue, measures))
    overlap = {}
    for size, rows in sorted(found.items()):
        resampler = Resampler([d for d, _ in rows], seed=seed, references=size, meteor=senses.name)
        overlap[size] = {
            name: resampler.mean([measures[name] for _, measures in rows], measure=name)
            for name in rows[0][1]
        }
    return overlap


def _overlap_at(
    lists: list[list[int]], meteor: Meteor, draw: random.Random
) -> dict[int, dict[str, float]]:
    """By number of references, the means over every wizard and panel of others at one place."""
    everything = {reply for chosen in lists for reply in chosen}
    scorers = {b: meteor.scorer(b) for b in everything}
    scores = {(a, b): scorers[b](a) for a in everything for b in everything}
    found: dict[int, list[dict[str, float]]] = {}
    for wizard, own in enumerate(lists):
        others = lists[:wizard] + lists[wizard + 1 :]
        for size in range(1, min(len(others), MAX_REFERENCES) + 1):
            panels: Sequence[Sequence[list[int]]]
            if math.comb(len(others), size) <= MAX_PANELS:
                panels = list(combinations(others, size))
            else:
                panels = [draw.sample(others, size) for _ in range(MAX_PANELS)]
            for panel in panels:
                pooled = {reply for chosen in panel for reply in chosen}
                shared = len(pooled.intersection(own))
                measures = {
                    "Precision": shared / len(own),
                    "Recall": shared / len(pooled),
                    "Jaccard": shared / len(pooled.union(own)),
                    "Dice": 2 * shared / (len(own) + len(pooled)),
                    "METEOR": fmean(max(scores[a, b] for b in pooled) for a in own),
                    "Pooled replies": len(pooled),
                }
                found.setdefault(size, []).append(measures)
    return {size: mean_measures(rows) for size, rows in found.items()}


def mean_measures(rows: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """The mean of each measure, over the rows that have it."""
    names = {name: None for row in rows for name in row}
    return {name: fmean(row[name] for row in rows if name in row) for name in names}
