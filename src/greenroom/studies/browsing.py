"""The list from which a wizard chooses fitting replies (Gandhe 2014, Figure 4.21)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import numpy as np

from greenroom.hosting.refusals import NotFound
from greenroom.studies.finder import Finder, best
from greenroom.studies.running import Step

Sorting = Literal["model", "original", "chosen"]
"""By a model's score, by likeness to what was really said, or to the replies chosen so far."""


def browse(
    step: Step, sorting: Sorting, query: str, chosen: Sequence[int], count: int
) -> list[tuple[int, str]]:
    """The first replies of the list, each with its place in the pool. A query overrules sorting."""
    task, screen = step.task, step.screen
    if not task.pool:
        raise NotFound("This page has no list of replies.")
    finder, dialogue = _finder(tuple(task.pool)), task.dialogue(screen)
    if query.strip():
        scores = finder.search(query)
    elif sorting == "chosen":
        scores = finder.like([task.pool[at] for at in chosen if 0 <= at < len(task.pool)])
    elif sorting == "original":
        scores = finder.like([dialogue.turns[len(screen.turns)].text])
    else:
        scores = finder.like([task.shown(screen)[-1].text])
        scores[list(screen.ranking)] = 2 + np.arange(len(screen.ranking), 0, -1)
    scores[task.barred[dialogue.id]] = -np.inf
    return [(place, task.pool[place]) for place in best(scores, count)]


_finder = lru_cache(4)(Finder)
