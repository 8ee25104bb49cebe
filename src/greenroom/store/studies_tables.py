"""The tables of studies, and their rows as records. A change here needs a migration."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from greenroom.store.records import new_id
from greenroom.store.tables import Words, metadata


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredStudy:
    """A study without its plan, which is large and is read apart."""

    name: str
    link: str = field(default_factory=new_id)
    """Whoever knows it may take part."""
    wizard_key: str = field(default_factory=new_id)
    """Whoever knows it may answer the study's live talks."""
    terms: dict[str, Any]
    """What may change while people take part, such as the title and the completion code."""
    design: str
    """A digest of the rest of the study file."""
    edition: str = field(default_factory=new_id)
    """New with every plan."""
    closed: bool = False
    created: float = field(default_factory=time.time)


@dataclass(frozen=True, slots=True, kw_only=True)
class Participant:
    id: str
    """Whoever knows it can go on in this participant's place."""
    study: str
    name: str
    slot: int
    """The row of the balanced design that this participant fills."""
    steps: list[list[int]]
    """The task, unit and variant of each screen, in order."""
    misses: int = 0
    """Attention checks that were answered wrongly."""
    started: float = field(default_factory=time.time)
    """When consent was given."""
    seen: float = field(default_factory=time.time)
    finished: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredAnswer:
    """A participant's work on one screen. Until it is `done` it is a draft."""

    participant: str
    step: int
    given: dict[str, Any]
    done: bool
    saved: float
    conversation: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredTalk:
    """A conversation that belongs to a study."""

    conversation: str
    study: str
    task: int
    unit: int
    variant: int
    player: str
    """The id of the participant who began it."""
    other: str | None = None
    """Once somebody has taken the character's side: a wizard's name or a participant's id."""


def _owner(name: str, target: str, **options: Any) -> sa.Column[str]:
    return sa.Column(name, Words, sa.ForeignKey(target, ondelete="CASCADE"), **options)


studies = sa.Table(
    "studies",
    metadata,
    sa.Column("name", Words, primary_key=True),
    sa.Column("link", Words, nullable=False, unique=True),
    sa.Column("wizard_key", Words, nullable=False, unique=True),
    sa.Column("terms", sa.JSON, nullable=False),
    sa.Column("design", Words, nullable=False),
    sa.Column("edition", Words, nullable=False),
    sa.Column("closed", sa.Boolean, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("plan", sa.Text, nullable=False),
)

participants = sa.Table(
    "study_participants",
    metadata,
    sa.Column("id", Words, primary_key=True),
    _owner("study", "studies.name", nullable=False, index=True),
    sa.Column("name", Words, nullable=False),
    sa.Column("slot", sa.Integer, nullable=False),
    sa.Column("steps", sa.JSON, nullable=False),
    sa.Column("misses", sa.Integer, nullable=False),
    sa.Column("started", sa.Double, nullable=False),
    sa.Column("seen", sa.Double, nullable=False),
    sa.Column("finished", sa.Double),
)

answers = sa.Table(
    "study_answers",
    metadata,
    _owner("participant", "study_participants.id", primary_key=True),
    sa.Column("step", sa.Integer, primary_key=True),
    sa.Column("given", sa.JSON, nullable=False),
    sa.Column("done", sa.Boolean, nullable=False),
    sa.Column("saved", sa.Double, nullable=False),
    _owner("conversation", "conversations.id", index=True),
)

talks = sa.Table(
    "study_talks",
    metadata,
    _owner("conversation", "conversations.id", primary_key=True),
    _owner("study", "studies.name", nullable=False, index=True),
    sa.Column("task", sa.Integer, nullable=False),
    sa.Column("unit", sa.Integer, nullable=False),
    sa.Column("variant", sa.Integer, nullable=False),
    _owner("player", "study_participants.id", nullable=False),
    sa.Column("other", Words),
)
