"""The conversations of studies: who began each, and who has taken the other side."""

from __future__ import annotations

import time
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from greenroom.store.database import Database
from greenroom.store.records import StoredConversation, StoredTurn, as_row
from greenroom.store.studies import lock_participant, lock_study
from greenroom.store.studies_tables import StoredTalk, answers, participants, talks
from greenroom.store.tables import conversations, turns

__all__ = ["StoredTalk", "Talks"]

_T, _C = talks.c, conversations.c
_REVISIONS = sa.select(_C.id, _C.revision).where(_C.id.in_(sa.bindparam("ids", expanding=True)))


class Talks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, conversation: str) -> StoredTalk | None:
        rows = self._database.read(talks.select().where(_T.conversation == conversation))
        return StoredTalk(**rows[0]._mapping) if rows else None

    def of_study(self, study: str) -> list[StoredTalk]:
        """Oldest first."""
        query = talks.select().join(conversations).where(_T.study == study).order_by(_C.started)
        return [StoredTalk(**row._mapping) for row in self._database.read(query)]

    def going_on(self, study: str, channel: str) -> list[tuple[StoredTalk, float, float]]:
        """The talks that have not ended, oldest first: each with when it began, and when its
        participant was last there."""
        query = (
            sa.select(talks, _C.started, participants.c.seen)
            .select_from(talks.join(conversations).join(participants))
            .where(_T.study == study, _C.channel == channel, _C.ending.is_(None))
            .where(_C.deadline.is_(None) | (_C.deadline > time.time()))
            .order_by(_C.started)
        )
        return [
            (StoredTalk(**dict(zip(_T.keys(), row, strict=False))), row.started, row.seen)
            for row in self._database.read(query)
        ]

    def begin(
        self,
        talk: StoredTalk,
        step: int,
        conversation: StoredConversation,
        *,
        partner_seen_since: float | None = None,
        seconds: float | None = None,
    ) -> None:
        """Give a participant's step its conversation, unless it has one.

        With `partner_seen_since`, they join the talk of somebody who is waiting, if there is one,
        and its `seconds` start to run. For that they leave a talk of their own that is still empty.
        """
        place = {"participant": talk.player, "step": step}
        with self._database.writing() as connection:
            lock_study(connection, talk.study)
            if not lock_participant(connection, talk.player):
                return
            own = connection.scalar(sa.select(answers.c.conversation).filter_by(**place))
            id: str | None = None
            if partner_seen_since is not None:
                id = connection.scalar(_waiting(talk, partner_seen_since))
            if own and not (id and connection.execute(_unused(own)).rowcount):
                return
            if id:
                _take(connection, id, talk.player, seconds)
            else:
                id = conversation.id
                connection.execute(
                    conversations.insert(), as_row(replace(conversation, revision=1))
                )
                connection.execute(talks.insert(), as_row(talk))
            connection.execute(answers.delete().filter_by(**place))
            fresh = {"given": {}, "done": False, "saved": time.time(), "conversation": id}
            connection.execute(answers.insert(), place | fresh)

    def take(self, conversation: str, wizard: str, seconds: float | None) -> bool:
        """Take the character's side and start the clock. False if somebody else came first."""
        with self._database.writing() as connection:
            return _take(connection, conversation, wizard, seconds)

    def revisions(self, ids: Collection[str]) -> dict[str, int]:
        """How often each of these conversations has been written."""
        return dict(self._database.read(_REVISIONS, {"ids": list(ids)}))

    def relabel(self, turn: StoredTurn, act: str) -> None:
        """Put a wizard's reading of a player's turn in the place of the character's own.

        Its confidence becomes the chance that the character gave to that reading.
        """
        place = {"conversation": turn.conversation, "number": turn.number}
        [row] = self._database.read(sa.select(turns.c.details).filter_by(**place))
        changes = {
            "details": row.details | {"heard": [act]},
            "confidence": dict(turn.ranked).get(act, 0.0),
            "understood": act != "unknown",
        }
        with self._database.writing() as connection:
            connection.execute(turns.update().filter_by(**place).values(changes))


def _waiting(talk: StoredTalk, seen_since: float) -> sa.Select[Any]:
    return (
        sa.select(_T.conversation)
        .select_from(talks.join(conversations).join(participants))
        .where(_T.study == talk.study, _T.task == talk.task, _T.unit == talk.unit)
        .where(_T.other.is_(None), _C.ending.is_(None), _T.player != talk.player)
        .where(participants.c.seen >= seen_since)
        .order_by(_C.started)
        .limit(1)
    )


def _unused(conversation: str) -> sa.Delete:
    """Every turn raises the revision, and so does taking the other side."""
    return conversations.delete().where(_C.id == conversation, _C.revision == 1)


def _take(connection: sa.Connection, id: str, other: str, seconds: float | None) -> bool:
    connection.execute(conversations.update().where(_C.id == id).values(revision=_C.revision))
    free = talks.update().where(_T.conversation == id, _T.other.is_(None))
    if not connection.execute(free.values(other=other)).rowcount:
        return False
    changes = {"revision": _C.revision + 1, "deadline": seconds and time.time() + seconds}
    connection.execute(conversations.update().where(_C.id == id).values(changes))
    return True
