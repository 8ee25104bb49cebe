"""Score any number of dialogues in flat memory: here, on this machine's cores, or on a cluster."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from greenroom.corpus import Dialogue
from greenroom.quality.model import QualityModel, Score

BATCH_TURNS = 2000
WAVE = 64
"""How many batches are handed to the workers at a time."""


def batches(dialogues: Iterable[Dialogue]) -> Iterator[list[Dialogue]]:
    batch, turns = [], 0
    for dialogue in dialogues:
        batch.append(dialogue)
        if (turns := turns + 1 + len(dialogue.turns)) >= BATCH_TURNS:
            yield batch
            batch, turns = [], 0
    if batch:
        yield batch


def score_all(
    model: QualityModel,
    dialogues: Iterable[Dialogue],
    *,
    explain: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Score]:
    """Each dialogue's score, in order. Even with one job, the encoder uses several cores."""
    score, waiting = partial(model.score, explain=explain), batches(dialogues)
    if jobs == 1 and not scheduler:
        for batch in waiting:
            yield from score(batch)
        return
    from greenroom.parallel import parallel_map

    while wave := list(islice(waiting, WAVE)):
        for scores in parallel_map(score, wave, jobs=jobs, scheduler=scheduler):
            yield from scores
