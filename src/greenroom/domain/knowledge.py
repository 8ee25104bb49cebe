"""A character's knowledge and acts, checked and ready for the manager."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from greenroom.character import Value
from greenroom.domain.conditions import ALWAYS, Condition
from greenroom.domain.parsing import Kind, Scope
from greenroom.domain.schema import CharacterFile
from greenroom.domain.source import Keys, Source

COUNTS = ("turns", "offers", "threats", "compliments", "insults")


@dataclass(frozen=True, slots=True)
class Range:
    """The values that a variable can take, and the one that it starts at."""

    start: Value
    values: range | tuple[str, ...] | tuple[bool, bool]

    @property
    def kind(self) -> Kind:
        if isinstance(self.values, range):
            return int
        return bool if isinstance(self.start, bool) else tuple(map(str, self.values))

    def clamp(self, value: Value) -> Value:
        """The nearest value within the range."""
        if isinstance(self.values, range):
            return min(max(int(value), self.values.start), self.values.stop - 1)
        return value


QUALITY = Range(5, range(1, 6))
LINE_KEYS = {
    "elicit-offer": "elicit",
    "elicit-threat": "elicit",
    "response-accept": "accepted",
    "response-reject": "rejected",
    "reject": "declined",
}
"""The key that holds the lines of each type of act, where it is not `say`."""

Effect = tuple[tuple[str, Value], ...]
"""Variables, each with a number to add to it or another value to set it to."""


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    when: Condition | None = None
    media: Path | None = None
    bml: str | None = None


@dataclass(frozen=True, slots=True)
class Secret:
    """The policy on a secret fact or topic. A confrontation is part of `tell_when`."""

    tell_when: Condition
    lie_when: Condition
    elicit: str | None
    """The player's act that the character angles for, such as `offer:anonymity`."""
    given: str | None
    """The mark of that act."""
    keys: Keys


@dataclass(frozen=True, slots=True)
class Fact:
    id: str
    topic: str
    called: str
    truths: tuple[str, ...]
    """The acts that state its true values."""
    lie: str | None
    """The act that states its first untrue value with lines."""
    secrets: tuple[Secret, ...]
    """Its topic's secret, then its own. Every one must allow the truth."""
    volunteer: bool
    worth: float
    effect: Effect
    evidence: str | None
    """The fact with which the player can confront its lie."""
    keys: Keys
    told: str
    lied: str
    """The marks for having told the truth, and for having lied."""


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    called: str
    facts: tuple[Fact, ...]
    secret: Secret | None
    mention: bool
    keys: Keys


@dataclass(frozen=True, slots=True)
class Initiative:
    """Acts that the character performs unasked, once."""

    id: str
    when: Condition
    acts: tuple[str, ...]
    volunteer: Fact | None
    ends: bool
    effect: Effect
    keys: Keys
    mark: str


@dataclass(frozen=True, slots=True)
class Act:
    """One thing that the player or the character can do. Its id is `type` or `type:subject`."""

    id: str
    gloss: str
    keys: Keys
    """Where it is defined in the character file."""
    topic: Topic | None = field(default=None, repr=False)
    fact: Fact | None = field(default=None, repr=False)
    examples: tuple[str, ...] = ()
    """The author's `hear` list."""
    builtin: tuple[str, ...] = ()
    """Built-in examples."""
    hints: tuple[str, ...] = ()
    """Weaker evidence of how players will word it: its name and the lines that answer it."""
    lines: tuple[Line, ...] = ()
    """The author's `say` list."""
    confess: tuple[Line, ...] = ()
    stock: tuple[Line, ...] = ()
    """What is said when none of the author's lines can be."""
    mark: str | None = None
    """What conditions can ask afterwards, such as `offered(anonymity)`."""
    effect: Effect = ()
    response: str | None = None
    """The character's act that answers this act of the player's."""
    when: Condition = ALWAYS
    """For a proposal: whether the character is willing to make it."""
    type: str = field(init=False)
    subject: str = field(init=False)
    event: str = field(init=False)
    """The id as the tail of an SCXML event name: `ynq.van.driver.brother`."""

    def __post_init__(self) -> None:
        kind, _, subject = self.id.partition(":")
        object.__setattr__(self, "type", kind)
        object.__setattr__(self, "subject", subject)
        object.__setattr__(self, "event", self.id.replace(":", ".").replace("=", "."))


@dataclass(frozen=True, slots=True)
class Domain:
    """Everything that follows from a character file."""

    spec: CharacterFile
    source: Source
    files: tuple[Path, ...]
    scope: Scope
    variables: Mapping[str, Range]
    topics: Mapping[str, Topic]
    facts: Mapping[str, Fact]
    initiatives: tuple[Initiative, ...]
    player_acts: Mapping[str, Act]
    character_acts: Mapping[str, Act]


def in_words(name: str) -> str:
    """`camera-check` as `camera check`."""
    return name.replace("-", " ").replace("_", " ")
