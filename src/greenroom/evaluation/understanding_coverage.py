"""How much of what players really say a character covers (Gandhe 2014, section 3.6.1).

The thesis has people match each utterance to an act or to `unknown`. Without such labels, the
share that the character takes for some act stands in, though it counts wrong guesses too.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from greenroom.measures import Estimate, Resampler
from greenroom.text.encoder import Progress
from greenroom.understanding import UNKNOWN
from greenroom.understanding.examples import plain, spelling

OUTSIDE = frozenset({UNKNOWN, "offtopic"})

Hear = Callable[[str], Sequence[str]]
"""The acts that a text is taken for."""


@dataclass(frozen=True, slots=True)
class Said:
    """A real utterance."""

    text: str
    dialogue: str
    meant: frozenset[str] | None = None
    """The acts that would be right: none if it is out of scope, None if it has no label."""


@dataclass(frozen=True, slots=True)
class Miss:
    text: str
    count: int
    heard: tuple[str, ...]
    meant: tuple[str, ...] | None


@dataclass(frozen=True, slots=True)
class Coverage:
    utterances: int
    labelled: int
    heard: Estimate
    """The share that was taken for some act."""
    covered: Estimate
    """Of the labelled ones, the share that has an act."""
    right: Estimate
    """Of those that have an act, the share that was taken for it."""
    rejected: Estimate
    """Of those that have none, the share that was rejected."""
    misses: list[Miss]
    """What was misheard, or rejected although it may have an act, the commonest first."""


def measure_coverage(
    utterances: Sequence[Said], hear: Hear, *, seed: int = 0, progress: Progress | None = None
) -> Coverage:
    known: dict[str, tuple[str, ...]] = {}
    rows, nan = [], float("nan")
    misses: Counter[tuple[str, frozenset[str] | None]] = Counter()
    first: dict[str, str] = {}
    for done, said in enumerate(utterances, start=1):
        if said.text not in known:
            known[said.text] = tuple(act for act in hear(said.text) if act not in OUTSIDE)
        heard, meant = known[said.text], said.meant
        right = bool(heard) if meant is None else bool(meant & set(heard)) if meant else not heard
        rows.append(
            (
                bool(heard),
                nan if meant is None else bool(meant),
                right if meant else nan,
                nan if meant is None or meant else right,
            )
        )
        if not right:
            misses[first.setdefault(spelling(plain(said.text)), said.text), meant] += 1
        if progress and done % 100 == 0:
            progress(done, len(utterances))
    resampler = Resampler((said.dialogue for said in utterances), seed=seed)
    any_act, covered, correct, rejected = map(resampler.mean, zip(*rows, strict=True))
    listed = [
        Miss(text, count, known[text], None if meant is None else tuple(sorted(meant)))
        for (text, meant), count in misses.most_common()
    ]
    labelled = sum(said.meant is not None for said in utterances)
    return Coverage(len(utterances), labelled, any_act, covered, correct, rejected, listed)
