"""What every kind of character offers, and a conversation with one.

A character is immutable. All that changes during a conversation is its state, a small JSON
value, so a conversation can be stored after any turn and taken up by any process.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from greenroom.errors import GreenroomError, Problem

State = dict[str, Any]
Value = int | bool | str

# Text, or a speech recogniser's guesses at it, best first.
Utterance = str | Sequence[str]


def first_guess(said: Utterance) -> str:
    return said if isinstance(said, str) else next(iter(said), "")


@dataclass(frozen=True, slots=True)
class SpokenLine:
    """One line of a reply. Its id and media path can betray a lie: keep them from players."""

    id: str
    text: str
    media: Path | None = None
    bml: str | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    """A character's turn. Only `text`, `closed` and `ended` are fit for a player's eyes."""

    text: str
    heard: list[str]
    """The player's acts, as understood."""
    acts: list[str]
    """The character's acts."""
    reasons: list[str] = field(default_factory=list)
    """Why each of `acts` was chosen."""
    confidence: float = 1.0
    lines: list[SpokenLine] = field(default_factory=list)
    closed: bool = False
    """Goodbyes were said. The player may still go on, in case that was a mishearing."""
    ended: bool = False
    """The character has ended the conversation for good."""
    ranked: list[tuple[str, float]] = field(default_factory=list)
    """The likeliest readings of the player's first act, with their chances."""


class Character(ABC):
    """An authored or a trained character."""

    name: str
    player: str
    scene: str
    language: str = "en"
    reads_quality: bool = False
    """Some condition of its own asks how well the conversation is going."""
    sources: tuple[Path, ...]
    """The file or folder that was opened, then every other one that the character is made of."""
    warnings: tuple[Problem, ...] = ()
    """Likely slips in its files."""

    @abstractmethod
    def begin(self, *, seed: int = 0, variables: Mapping[str, Value] | None = None) -> State:
        """The state before the first turn."""

    @abstractmethod
    def respond(
        self, state: State, said: Utterance, *, quality: int | None = None
    ) -> tuple[State, Reply]:
        """Take one turn. The result depends only on the arguments, which are left unchanged."""

    def perform(self, state: State, act: str, *, quality: int | None = None) -> tuple[State, Reply]:
        """Take one turn from a player's act, skipping understanding."""
        raise GreenroomError(f"{self.name} has no acts. Use say() to talk to this character.")

    def vocabulary(self) -> list[str]:
        """Words that a speech recogniser should expect. None of them gives a secret away."""
        return []

    def start(self, seed: int = 0, variables: Mapping[str, Value] | None = None) -> Conversation:
        """Open a conversation. The same seed and the same words give the same replies."""
        return Conversation(self, self.begin(seed=seed, variables=variables))


@dataclass(slots=True)
class Conversation:
    """A character together with the state of one conversation."""

    character: Character
    state: State

    def say(self, text: Utterance, *, quality: int | None = None) -> Reply:
        """Say something to the character."""
        self.state, reply = self.character.respond(self.state, text, quality=quality)
        return reply

    def act(self, act: str, *, quality: int | None = None) -> Reply:
        """Perform an act by its id. This skips understanding, so never open it to a player."""
        self.state, reply = self.character.perform(self.state, act, quality=quality)
        return reply
