"""Interaction parameters: what a log shows of how a dialogue is going.

An exchange is the latest turn of each side. Every parameter is given for the exchange, as a mean
over a window of the last three, and as a mean over the dialogue so far (Schmitt, Schatz and Minker
2011). The PARADISE costs (Hajdinjak and Mihelič 2004) are the same sums at the dialogue's end.
What a log lacks is missing (None, or NaN in an array), never zero.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from greenroom.corpus import Dialogue, Turn
from greenroom.quality.date.english import complains, english_tags
from greenroom.quality.date.scheme import COMMUNICATION, FRAME, TASK, Tag, tags_of
from greenroom.quality.grams import tokens
from greenroom.quality.sides import Sides

WINDOW = 3
ALIKE = 0.8
"""The share of words in common at which a turn repeats the one before it."""
REMEMBERED_WORDS = 40

USER = {
    "recogniser_confidence": "the speech recogniser's confidence",
    "understanding_confidence": "the confidence of understanding",
    "user_words": "the length of the user's turns",
    "user_delay": "the time that the user takes",
    "user_repeat": "the user repeating themselves",
    "complaint": "the user objecting",
    "non_initiating": "user turns that only respond",
    "unsuitable_initiative": "requests that are out of scope",
}
SYSTEM = {
    "system_words": "the length of replies",
    "response_time": "the time that replies take",
    "reprompt": "the system repeating itself",
    "rejection": "the system not understanding",
    "help": "help messages",
    "check": "confirmations",
    "no_data": "replies that have no information",
    "relevant_data": "pointers to other information",
    "non_provided": "requests that get no answer",
    "on_task": "replies about the task",
}
MEANINGS = USER | SYSTEM
LEVELS = ("exchange", "window", "dialogue")
NAMES = [
    *(f"{level}.{name}" for side in (USER, SYSTEM) for level in LEVELS for name in side),
    "dialogue.exchanges",
    "dialogue.elapsed_time",
    "dialogue.turns_on_task",
    "dialogue.reprompts",
]
"""The columns of `Tracker.row`."""
MOVES = (
    *("rejection", "help", "check", "no_data", "relevant_data", "non_provided"),
    *("unsuitable_initiative", "non_initiating", "reprompt", "user_repeat", "complaint"),
)

_INITIATIVES = ("request-info", "offer", "instruction")
_ON_TASK, _REPROMPT = list(SYSTEM).index("on_task"), list(SYSTEM).index("reprompt")

Values = list[float | None]


@dataclass(slots=True)
class Tally:
    """One side's last few values, and the sum and count of each over the dialogue."""

    sums: list[float]
    counts: list[int]
    recent: list[Values] = field(default_factory=list)
    turns: int = 0
    words: str = ""

    def add(self, values: Values) -> None:
        self.recent = [*self.recent[1 - WINDOW :], values]
        self.turns += 1
        self.sums = [s if v is None else s + v for s, v in zip(self.sums, values, strict=True)]
        self.counts = [n + (v is not None) for n, v in zip(self.counts, values, strict=True)]

    def levels(self) -> list[float]:
        nan = math.nan
        if not self.recent:
            return [nan] * (len(LEVELS) * len(self.sums))
        row = [nan if value is None else value for value in self.recent[-1]]
        for column in zip(*self.recent, strict=True):
            known = len(column) - column.count(None)
            row.append(sum(filter(None, column)) / known if known else nan)
        return row + [s / n if n else nan for s, n in zip(self.sums, self.counts, strict=True)]


@dataclass(slots=True)
class Tracker:
    """The parameters of one dialogue, a turn at a time. No later turn changes an earlier value."""

    user: Tally = field(default_factory=lambda: Tally([0] * len(USER), [0] * len(USER)))
    system: Tally = field(default_factory=lambda: Tally([0] * len(SYSTEM), [0] * len(SYSTEM)))
    asked: bool = False
    """The user's last turn took the initiative, and has had no reply."""
    times: tuple[float, float] | None = None
    timed: bool = False
    """The last turn had a time."""
    system_spoke: bool | None = None
    longest_response: float | None = None

    def add(self, turn: Turn, system: bool, *, guess: bool = True) -> None:
        """Take in a turn."""
        tally, tags = self.system if system else self.user, turn_tags(turn, guess=guess)
        length, now, words = _words(turn.text)
        shared = len(now.intersection(before := tally.words.split()))
        # "Yes" twice is two answers, and not a repetition.
        again = len(now) > 1 and shared >= ALIKE * (len(now) + len(before) - shared)
        tally.words = words
        gap = self._gap(turn.time, system)
        if system:
            values: Values = [length, gap, int(again), *_system_moves(tags, self.asked)]
            self.asked = False
            if gap is not None:
                self.longest_response = max(gap, self.longest_response or 0)
        else:
            values = [_given(turn, "asr_confidence"), _given(turn, "confidence"), length, gap]
            values += [int(again), int(complains(turn.text)), *self._user_moves(tags)]
        tally.add(values)

    def latest(self) -> dict[str, float | None]:
        """The last turn's own values."""
        names, tally = (SYSTEM, self.system) if self.system_spoke else (USER, self.user)
        return dict(zip(names, tally.recent[-1], strict=True))

    def _gap(self, time: float | None, system: bool) -> float | None:
        gap = None
        if time is not None:
            if self.times and self.timed and self.system_spoke != system and time >= self.times[1]:
                gap = round(time - self.times[1], 3)
            self.times = (self.times[0] if self.times else time, time)
        self.timed, self.system_spoke = time is not None, system
        return gap

    def _user_moves(self, tags: Sequence[Tag]) -> Values:
        astray = any(tag[:2] == (FRAME, "apology") for tag in tags)
        self.asked = astray or any(tag.speech_act in _INITIATIVES for tag in tags)
        if not tags:
            return [None, None]
        return [int(not self.asked), int(astray) if self.asked else None]

    def row(self) -> list[float]:
        """The value of each of `NAMES` at this point."""
        system = self.system
        return [
            *self.user.levels(),
            *system.levels(),
            max(self.user.turns, system.turns),
            self.times[1] - self.times[0] if self.times else math.nan,
            system.sums[_ON_TASK] if system.counts[_ON_TASK] else math.nan,
            system.sums[_REPROMPT] if system.turns else math.nan,
        ]

    def costs(self) -> dict[str, float | None]:
        """The whole dialogue's measures."""
        means: dict[str, float | None] = {}
        sums: dict[str, float | None] = {}
        for names, tally in (USER, self.user), (SYSTEM, self.system):
            for name, total, count in zip(names, tally.sums, tally.counts, strict=True):
                means[name], sums[name] = (total / count, total) if count else (None, None)
        costs = {
            "elapsed_time": self.times[1] - self.times[0] if self.times else None,
            "user_turns": self.user.turns,
            "system_turns": self.system.turns,
            "turns_on_task": sums["on_task"],
            "words_per_turn": means["user_words"],
            "words_per_reply": means["system_words"],
            "mean_response_time": means["response_time"],
            "longest_response_time": self.longest_response,
            "recogniser_confidence": means["recogniser_confidence"],
            "understanding_confidence": means["understanding_confidence"],
        }
        for name in MOVES:
            costs |= {f"{name}_ratio": means[name], f"{name}_count": sums[name]}
        return costs

    def dump(self) -> list[Any]:
        """A JSON value for `restore`."""
        tallies = [[t.sums, t.counts, t.recent, t.turns, t.words] for t in (self.user, self.system)]
        times = self.times and list(self.times)
        return [*tallies, self.asked, times, self.timed, self.system_spoke, self.longest_response]

    @classmethod
    def restore(cls, dumped: Sequence[Any]) -> Tracker:
        return cls(Tally(*dumped[0]), Tally(*dumped[1]), *dumped[2:])


@lru_cache(maxsize=4096)
def _system_moves(tags: tuple[Tag, ...], asked: bool) -> Values:
    if not tags:
        return [None] * 7
    kinds = {tag[:2] for tag in tags}
    gave_up = (COMMUNICATION, "instruction") in kinds
    rejection = gave_up or (COMMUNICATION, "apology") in kinds
    no_data = (TASK, "apology") in kinds or (FRAME, "apology") in kinds
    explicit = (COMMUNICATION, "explicit-confirm") in kinds
    withheld = rejection or no_data or explicit or (TASK, "status-report") in kinds
    return [
        int(rejection),
        int(gave_up or (FRAME, "instruction") in kinds),
        int(explicit or (COMMUNICATION, "implicit-confirm") in kinds),
        int(no_data),
        int((TASK, "instruction") in kinds),
        int(withheld and (TASK, "present-info") not in kinds) if asked else None,
        int(any(tag.domain == TASK for tag in tags)),
    ]


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[int, frozenset[str], str]:
    """How many words a text has, and its first different ones as a set and as a string."""
    said = [token for token in tokens(text) if token[0].isalnum()]
    first = frozenset(said[:REMEMBERED_WORDS])
    return len(said), first, " ".join(sorted(first))


def _given(turn: Turn, key: str) -> float | None:
    try:
        value = float(turn.meta.get(key, "nan"))
    except (TypeError, ValueError, OverflowError):
        return None
    return round(value, 4) if math.isfinite(value) else None


def turn_tags(turn: Turn, *, guess: bool = True) -> tuple[Tag, ...]:
    """The tags of a turn's act. With `guess`, one without a known act is read as English."""
    tags = tags_of(turn.act) if turn.act else ()
    return tags or (english_tags(turn.text) if guess else ())


def track(dialogue: Dialogue, sides: Sides, *, guess: bool = True) -> Iterator[Tracker]:
    """One tracker, as it stands after each turn."""
    tracker = Tracker()
    for turn, system in zip(dialogue.turns, sides.of(dialogue), strict=True):
        tracker.add(turn, system, guess=guess)
        yield tracker


def costs(dialogue: Dialogue, sides: Sides, *, guess: bool = False) -> dict[str, float | None]:
    """A dialogue's PARADISE measures. Those that count moves need acts, or `guess`."""
    *_, tracker = Tracker(), *track(dialogue, sides, guess=guess)
    return tracker.costs()


def parameter_table(
    dialogues: Iterable[Dialogue], sides: Sides, by_turn: bool, *, guess: bool = False
) -> tuple[list[str], Iterable[list[Any]]]:
    """A header, and a row for each dialogue or each turn. A missing value is None."""
    if not by_turn:
        rows = ([each.id, *costs(each, sides, guess=guess).values()] for each in dialogues)
        return ["dialogue", *Tracker().costs()], rows
    return ["dialogue", "index", *NAMES], (
        [each.id, index, *(None if math.isnan(value) else value for value in tracker.row())]
        for each in dialogues
        for index, tracker in enumerate(track(each, sides, guess=guess))
    )
