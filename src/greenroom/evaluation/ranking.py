"""R@k of N: can a model pick the real reply out of a line-up?

A line-up holds a test turn of the role (never a dialogue's first) and N − 1 of that role's replies
from other test dialogues, all different in text. The model sees the whole preceding context. The
real reply's rank counts every rival that scores as well, so a tie is a miss.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from greenroom.corpus import Dialogue, Turn
from greenroom.errors import GreenroomError
from greenroom.measures import Estimate, Resampler

Score = Callable[[Sequence[Turn], Sequence[str]], ArrayLike]
"""`Selector.score`: a number per candidate, higher for better."""


@dataclass(frozen=True, slots=True)
class LineUp:
    """Candidates for `dialogue.turns[turn]`, of which `candidates[truth]` was really said."""

    dialogue: Dialogue
    turn: int
    candidates: tuple[str, ...]
    truth: int

    def rank(self, score: Score) -> int:
        """The real reply's rank, from 1."""
        scores = np.asarray(score(self.dialogue.turns[: self.turn], self.candidates))
        return len(scores) - int((scores < scores[self.truth]).sum())


def reply_turns(dialogue: Dialogue, role: str) -> list[int]:
    """The positions at which the role replies to something."""
    turns = enumerate(dialogue.turns)
    return [at for at, turn in turns if at and turn.speaker == role and turn.text.strip()]


def replies_in(dialogue: Dialogue, role: str) -> list[str]:
    """What the role says at those positions."""
    return [dialogue.turns[at].text for at in reply_turns(dialogue, role)]


def line_ups(
    test: Sequence[Dialogue],
    role: str,
    *,
    candidates: int = 10,
    limit: int = 1000,
    seed: int = 0,
    lenders: Sequence[Dialogue] = (),
) -> list[LineUp]:
    """Line-ups for up to `limit` turns. `lenders` supply further rivals, but are not tested."""
    draw = random.Random(seed)
    places = [(d, at) for d, dialogue in enumerate(test) for at in reply_turns(dialogue, role)]
    if not places:
        raise GreenroomError(f"'{role}' never replies to anyone in the test dialogues.")
    pool = [(d, text) for d, one in enumerate([*test, *lenders]) for text in replies_in(one, role)]
    made = []
    for d, at in sorted(draw.sample(places, min(limit, len(places)))):
        truth = test[d].turns[at].text
        texts = {truth: None}
        # Shuffling the pool only as far as needed keeps the cost of a line-up constant.
        for position in range(len(pool)):
            other = draw.randrange(position, len(pool))
            pool[position], pool[other] = pool[other], pool[position]
            if pool[position][0] != d:
                texts[pool[position][1]] = None
            if len(texts) == candidates:
                break
        else:
            raise GreenroomError(
                f"A line-up needs {candidates} different replies by '{role}', but the test "
                f"dialogues give only {len(texts)}. Add dialogues, or ask for fewer candidates."
            )
        shuffled = tuple(draw.sample(list(texts), candidates))
        made.append(LineUp(test[d], at, shuffled, shuffled.index(truth)))
    return made


def rank_measures(rank: int, candidates: int) -> dict[str, float]:
    """One line-up's part in R@1, R@2, R@5 and the mean reciprocal rank."""
    return {f"R@{k}": float(rank <= k) for k in (1, 2, 5) if k < candidates} | {"MRR": 1 / rank}


def recall_at_k(
    score: Score,
    test: Sequence[Dialogue],
    role: str,
    *,
    candidates: int = 10,
    limit: int = 1000,
    seed: int = 0,
) -> dict[str, Estimate]:
    """R@1, R@2, R@5 and MRR by name, each from 0 to 1, of `selector.score` on test dialogues."""
    made = line_ups(test, role, candidates=candidates, limit=limit, seed=seed)
    rows = [rank_measures(line_up.rank(score), candidates) for line_up in made]
    groups = [id(line_up.dialogue) for line_up in made]
    resampler = Resampler(groups, seed=seed, role=role, candidates=candidates)
    return {name: resampler.mean([row[name] for row in rows], measure=name) for name in rows[0]}
