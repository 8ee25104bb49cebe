"""Whether what a player said belongs to the world of the transcripts."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from greenroom.selection.selector import Examples, Indexes
from greenroom.text.encoder import Vectors

LANDMARKS = 1536
# The share of real turns that may be taken for strange, and the bounds on the resulting cosine.
DOUBTED = 0.01
LOWEST, HIGHEST = 0.28, 0.40


@dataclass(frozen=True)
class Familiarity:
    """The meanings of the corpus's turns, or in a large corpus of a sample of them."""

    landmarks: Vectors
    threshold: float
    """A text is familiar if its cosine with some landmark reaches this."""
    prompts: Indexes
    answers: Indexes
    """Landmark `prompts[i]` was answered with reply `answers[i]`. Empty for a sample."""

    @classmethod
    def fit(cls, examples: Examples, meanings: Vectors, rows: dict[str, int]) -> Familiarity:
        links = [
            (rows[history.turns[-1].text], reply, dialogue)
            for history, reply, dialogue in zip(
                examples.histories, examples.replies, examples.dialogues, strict=True
            )
            if history.turns
        ]
        prompts, answers, dialogues = np.array(links, dtype=np.intp).reshape(-1, 3).T
        rng = np.random.default_rng(examples.part.seed)
        counts = Counter(prompts.tolist())
        chosen = sorted(rng.permutation(len(rows)).tolist(), key=lambda row: -counts[row])
        chosen = chosen[:LANDMARKS]

        # How close does a real turn come to the landmarks of other dialogues?
        homes = np.full(len(rows), -1)
        for number, dialogue in enumerate(examples.corpus):
            said = list({rows[turn.text] for turn in dialogue.turns})
            homes[said] = np.where(homes[said] == -1, number, -2)
        tested = rng.permutation(len(prompts))[:2000]
        cosines = meanings[prompts[tested]] @ meanings[chosen].T
        cosines[dialogues[tested, None] == homes[chosen]] = 0
        threshold = np.quantile(cosines.max(axis=1), DOUBTED) if len(tested) else 0

        landmark = np.zeros(len(rows), dtype=np.intp)
        landmark[chosen] = np.arange(len(chosen))
        kept = slice(None if len(counts) <= LANDMARKS else 0)
        pairs = np.unique([landmark[prompts[kept]], answers[kept]], axis=1)
        return cls(meanings[chosen], float(np.clip(threshold, LOWEST, HIGHEST)), *pairs)

    def recall(self, cosines: Vectors, replies: int) -> Vectors:
        """For each reply, the highest cosine between the player's words and a prompt of it."""
        best = np.zeros(replies, dtype=np.float32)
        np.maximum.at(best, self.answers, cosines[self.prompts])
        return best
