"""Which utterances an author has reviewed, and how a character has grown.

A review holds none of the player's words, and goes when its conversation is deleted.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from greenroom.store.database import Database
from greenroom.store.tables import Words, conversations, metadata, turns

SIZES = ("facts", "player_acts", "character_acts", "examples", "lines")
_CHUNK = 500
"""PostgreSQL runs out of stack on a list of some thousands of pairs."""

TurnKey = tuple[str, int]
"""A conversation's id and a turn's number."""

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column(
        "conversation",
        Words,
        sa.ForeignKey("conversations.id", ondelete="CASCADE"),
        primary_key=True,
    ),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("decision", Words, nullable=False),
    sa.Column("decided", sa.Double, nullable=False),
)

growth = sa.Table(
    "growth",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("character", Words, nullable=False, index=True),
    sa.Column("time", sa.Double, nullable=False),
    *(sa.Column(name, sa.Integer, nullable=False) for name in SIZES),
)

_REVIEWED = sa.and_(
    reviews.c.conversation == turns.c.conversation, reviews.c.number == turns.c.number
)


class Waiting(NamedTuple):
    conversation: str
    number: int
    said: str
    understood: bool
    confidence: float


class Inbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def waiting(self, character: str, limit: int) -> list[Waiting]:
        """Turns that nobody has reviewed: those not understood, then the least sure."""
        query = self._spoken(character, *(turns.c[name] for name in Waiting._fields))
        query = query.where(reviews.c.number.is_(None))
        order = (turns.c.understood, turns.c.confidence, turns.c.received)
        return [Waiting(*row) for row in self._database.read(query.order_by(*order).limit(limit))]

    def doubtful(self, character: str, below: float, limit: int) -> list[str]:
        """The different waiting texts that were not understood, or less surely than `below`."""
        doubt = ~turns.c.understood | (turns.c.confidence < below)
        query = self._spoken(character, turns.c.said).where(reviews.c.number.is_(None), doubt)
        return [row.said for row in self._database.read(query.distinct().limit(limit))]

    def decide(self, keys: Sequence[TurnKey], decision: str) -> None:
        """Note a review of each of these turns that still exists."""
        noted = sa.select(
            turns.c.conversation,
            turns.c.number,
            sa.literal(decision, Words),
            sa.literal(time.time(), sa.Double),
        )
        insert, id = self._database.insert_new(reviews), conversations.c.id
        with self._database.writing() as connection:
            for chunk in _chunks(keys):
                kept = self._database.locking(id, id.in_({each for each, _ in chunk}))
                chosen = sa.tuple_(turns.c.conversation, turns.c.number).in_(chunk)
                rows = noted.join_from(turns, conversations).where(kept, chosen)
                connection.execute(insert.from_select([*reviews.c], rows))

    def reopen(self, keys: Sequence[TurnKey]) -> None:
        key = sa.tuple_(reviews.c.conversation, reviews.c.number)
        with self._database.writing() as connection:
            for chunk in _chunks(keys):
                connection.execute(reviews.delete().where(key.in_(chunk)))

    def coverage(self, character: str, sure: float) -> list[dict[str, Any]]:
        """For each conversation, oldest first: its turns, and those understood and reviewed."""
        query = self._spoken(
            character,
            sa.func.max(turns.c.received).label("time"),
            sa.func.count().label("turns"),
            sa.func.count().filter(turns.c.understood).label("understood"),
            sa.func.count().filter(turns.c.understood, turns.c.confidence >= sure).label("sure"),
            sa.func.count(reviews.c.number).label("reviewed"),
        )
        rows = self._database.read(query.group_by(turns.c.conversation).order_by("time"))
        return [row._asdict() for row in rows]

    def measure(self, character: str, sizes: Mapping[str, int]) -> None:
        """Note a character's sizes, if they have changed."""
        latest = self._growth(character).order_by(growth.c.number.desc()).limit(1)
        rows = self._database.read(latest)
        if not rows or any(getattr(rows[0], name) != sizes[name] for name in SIZES):
            with self._database.writing() as connection:
                row = {"character": character, "time": time.time(), **sizes}
                connection.execute(growth.insert(), row)

    def growth(self, character: str) -> list[dict[str, Any]]:
        query = self._growth(character).order_by(growth.c.number)
        return [row._asdict() for row in self._database.read(query)]

    def _growth(self, character: str) -> sa.Select[Any]:
        columns = (growth.c[name] for name in ("time", *SIZES))
        return sa.select(*columns).where(growth.c.character == character)

    def _spoken(self, character: str, *columns: Any) -> sa.Select[Any]:
        joined = turns.join(conversations).outerjoin(reviews, _REVIEWED)
        where = (conversations.c.character == character, turns.c.said.is_not(None))
        return sa.select(*columns).select_from(joined).where(*where)


def _chunks(keys: Sequence[TurnKey]) -> Iterator[list[TurnKey]]:
    ordered = sorted(keys)
    return (ordered[start : start + _CHUNK] for start in range(0, len(ordered), _CHUNK))
