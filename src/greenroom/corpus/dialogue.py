"""Turns, dialogues and corpora."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from greenroom.errors import GreenroomError

UNKNOWN_SPEAKER = "unknown"
MAX_PROBLEMS = 50
"""Reading stops once a corpus has shown more mistakes than this."""


@dataclass(frozen=True, slots=True)
class Turn:
    """What one speaker said. `time` is in seconds."""

    speaker: str
    text: str
    act: str | None = None
    time: float | None = None
    ratings: tuple[float, ...] = ()
    meta: dict[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Dialogue:
    """One conversation."""

    id: str
    turns: tuple[Turn, ...]
    meta: dict[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Corpus(Sequence[Dialogue]):
    """A sequence of dialogues."""

    dialogues: tuple[Dialogue, ...]

    def __len__(self) -> int:
        return len(self.dialogues)

    def __iter__(self) -> Iterator[Dialogue]:
        return iter(self.dialogues)

    @overload
    def __getitem__(self, index: int) -> Dialogue: ...
    @overload
    def __getitem__(self, index: slice) -> Corpus: ...
    def __getitem__(self, index: int | slice) -> Dialogue | Corpus:
        return Corpus(self.dialogues[index]) if isinstance(index, slice) else self.dialogues[index]

    def speakers(self) -> Counter[str]:
        """How many turns each speaker has."""
        return Counter(turn.speaker for dialogue in self for turn in dialogue.turns)

    def find_role(self, role: str) -> str:
        """The corpus's own spelling of a speaker's name, given in any letter case."""
        speakers = self.speakers()
        if role in speakers:
            return role
        for speaker, _ in speakers.most_common():
            if speaker.strip().casefold() == role.strip().casefold():
                return speaker
        listed = ", ".join(f"{name} ({count:,})" for name, count in speakers.most_common(30))
        more = f" and {len(speakers) - 30} more" if len(speakers) > 30 else ""
        raise GreenroomError(
            f"Nobody in the transcripts is called '{role}'. "
            f"The speakers, with their numbers of turns, are: {listed or 'none'}{more}."
        )
