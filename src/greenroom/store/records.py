"""What the store holds. Times are seconds since 1970."""

from __future__ import annotations

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from greenroom.character import State, Value

Ending = Literal["character", "player", "owner", "turns", "time"]
"""Who ended a conversation, or which limit."""


def new_id() -> str:
    """128 random bits, in a form that survives e-mail, spreadsheets and command lines."""
    return secrets.token_hex(16)


@dataclass(frozen=True, slots=True, kw_only=True)
class Version:
    """The files of a character at one moment."""

    id: str = field(default_factory=new_id)
    digest: str
    """The same for the same content."""
    name: str
    player: str
    entry: str
    """The file or folder to load."""
    files: dict[str, str]
    """The digest of each file, by its path."""


@dataclass(frozen=True, slots=True)
class Publication:
    """From this time on, a character's new conversations got this version."""

    number: int
    character: str
    version: str
    published: float
    note: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Link:
    """A share link: whoever knows its id may start a conversation on its terms."""

    id: str = field(default_factory=new_id)
    character: str
    label: str = ""
    version: str | None = None
    """None follows the character as it is published."""
    conditions: list[dict[str, Value]] = field(default_factory=lambda: [{}])
    """Sets of variables. Each conversation gets one of the least used."""
    max_turns: int | None = None
    max_seconds: int | None = None
    completion_url: str | None = None
    ask_participant: bool = False
    one_attempt: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    """Further settings, under the name of the feature that reads them."""
    closed: bool = False
    created: float = field(default_factory=time.time)

    @property
    def needs_participant(self) -> bool:
        return self.ask_participant or self.one_attempt


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredConversation:
    """All that a worker needs to take the next turn."""

    id: str = field(default_factory=new_id)
    character: str
    version: str
    channel: str
    """How the player came: link, api, rasa or openai."""
    seed: int
    variables: dict[str, Value]
    state: State
    participant: str | None = None
    link: str | None = None
    condition: int | None = None
    """Its place among the link's conditions."""
    max_turns: int | None = None
    deadline: float | None = None
    handle: str | None = None
    """A unique name by which a client that does not know the id finds it again."""
    trail: str | None = None
    """A digest of all that the player has said, for clients that send the whole history."""
    turns: int = 0
    revision: int = 0
    """How often it has been written; 0 until it is stored."""
    started: float = field(default_factory=time.time)
    ended: float | None = None
    ending: Ending | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredTurn:
    """What the player said and the reply. Either is None where only one side spoke."""

    conversation: str
    number: int
    """Counted from 1."""
    said: str | None
    reply: str | None
    received: float
    answered: float
    key: str | None = None
    """The idempotency key that it came with."""
    confidence: float = 1.0
    quality: int | None = None
    closed: bool = False
    alternatives: list[str] = field(default_factory=list)
    """A speech recogniser's other guesses at `said`."""
    heard: list[str] = field(default_factory=list)
    acts: list[str] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    ranked: list[tuple[str, float]] = field(default_factory=list)
    lines: list[dict[str, Any]] = field(default_factory=list)
    """Each has an id and a text, and may have bml and media, a path within the version."""

    @property
    def understood(self) -> bool:
        return "unknown" not in self.heard


@dataclass(frozen=True, slots=True)
class Change:
    """A conversation as it is to be, still with the revision that was read, and its new turns."""

    conversation: StoredConversation
    turns: Sequence[StoredTurn] = ()


def as_row(record: Any) -> dict[str, Any]:
    """A record's fields by name, without the deep copy that `dataclasses.asdict` makes."""
    return {name: getattr(record, name) for name in record.__slots__}
