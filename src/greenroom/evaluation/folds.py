"""Which dialogues are held out together. Dialogues go by their place in a corpus."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from greenroom.corpus import Dialogue
from greenroom.errors import GreenroomError
from greenroom.evaluation.ranking import replies_in

# Shorter dialogues can be alike by chance. Longer ones that are alike were saved twice.
COPY_CHARACTERS = 1000


@dataclass(frozen=True, slots=True)
class Fold:
    """Dialogues to train on and to test. `lenders` are held out only to supply rival replies."""

    train: tuple[int, ...]
    test: tuple[int, ...]
    lenders: tuple[int, ...] = ()


def families(corpus: Sequence[Dialogue], places: Iterable[int]) -> list[list[int]]:
    """The dialogues, each with its copies: no model may be tested on a copy of its training."""
    found: dict[Hashable, list[int]] = {}
    for place in places:
        texts = tuple(turn.text for turn in corpus[place].turns)
        key = texts if sum(map(len, texts)) >= COPY_CHARACTERS else place
        found.setdefault(key, []).append(place)
    return list(found.values())


def deal(groups: Sequence[list[int]], parts: int, seed: int) -> list[list[int]]:
    """Whole groups shuffled into parts of nearly equal size, or one each if there are too few."""
    shuffled = random.Random(seed).sample(groups, len(groups))
    hands = [shuffled[start::parts] for start in range(min(parts, len(groups)))]
    return [sorted(place for group in hand for place in group) for hand in hands]


def cross_validation(
    corpus: Sequence[Dialogue], pool: Sequence[int], tested: set[int], parts: int, seed: int
) -> list[Fold]:
    """Folds that hold out each `tested` dialogue of the pool once, and train on the rest of it."""
    groups = [group for group in families(corpus, pool) if tested.intersection(group)]
    return [
        Fold(tuple(sorted(set(pool).difference(part))), tuple(part))
        for part in deal(groups, parts, seed)
    ]


def with_lenders(
    fold: Fold, corpus: Sequence[Dialogue], role: str, candidates: int, seed: int
) -> Fold:
    """The fold, with just enough more dialogues held out to fill every line-up.

    A single test dialogue has no other test dialogues to draw rivals from. Training replies cannot
    stand in: models score those higher than any new text, which would bury the real reply.
    """
    own = [set(replies_in(corpus[place], role)) for place in fold.test]
    holders = Counter(text for texts in own for text in texts)
    spare = families(corpus, [p for p in fold.train if replies_in(corpus[p], role)])
    random.Random(f"{seed} {fold.test}").shuffle(spare)
    lenders: list[int] = []
    while len(holders) - max(sum(holders[t] == 1 for t in texts) for texts in own) < candidates:
        if len(spare) < 2:
            raise GreenroomError(
                f"There is too little to test: a line-up needs {candidates} different replies by "
                f"'{role}' from held-out dialogues, with some dialogues left to train on. "
                "Add transcripts, or ask for fewer candidates."
            )
        lenders += spare.pop()
        holders.update(2 * replies_in(corpus[lenders[-1]], role))
    return Fold(tuple(sorted(set(fold.train).difference(lenders))), fold.test, tuple(lenders))
