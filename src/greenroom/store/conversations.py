"""Conversations and their turns.

Nothing is locked while a character thinks. A change is written only if the conversation still
has the revision that was read, so of two workers with a turn each, one must read it again.
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import sqlalchemy as sa

from greenroom.store.database import Database
from greenroom.store.records import Change, Ending, StoredConversation, StoredTurn, as_row
from greenroom.store.tables import conversations, turns

_C = conversations.c
_FIELDS = tuple(_C.keys())
_CHANGING = ("state", "trail", "turns", "ended", "ending")
_DETAILS = ("alternatives", "heard", "acts", "reasons", "ranked", "lines")
_CHUNK = 200

# The statements of a turn are built once: building one costs more than running it.
_KEYED = sa.and_(turns.c.conversation == _C.id, turns.c.key == sa.bindparam("key"))
_FIND = {
    name: sa.select(conversations, turns.c.number)
    .outerjoin(turns, _KEYED)
    .where(_C[name] == sa.bindparam("value"))
    for name in ("id", "handle", "trail")
}
_FIND["trail"] = _FIND["trail"].order_by(_C.started.desc()).limit(1)
_TURNS = (
    turns.select()
    .where(turns.c.conversation == sa.bindparam("id"), turns.c.number > sa.bindparam("after"))
    .order_by(turns.c.number)
)
_UPDATE = conversations.update().where(
    _C.id == sa.bindparam("was_id"), _C.revision == sa.bindparam("was_revision")
)
_INSERT, _INSERT_TURNS = conversations.insert(), turns.insert()


class _Stale(Exception):
    """Another writer came first."""


class Conversations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(
        self, by: str, value: str, key: str | None = None
    ) -> tuple[StoredConversation | None, StoredTurn | None]:
        """A conversation by its id, handle or trail, and its turn with this idempotency key."""
        rows = self._database.read(_FIND[by], {"value": value, "key": key})
        if not rows:
            return None, None
        found, number = _conversation(rows[0]), rows[0][-1]
        return found, next(iter(self.turns(found.id, number - 1)), None) if number else None

    def get(self, id: str) -> StoredConversation | None:
        """A conversation, ended first if its time is up."""
        found, _ = self.find("id", id)
        if found and not found.ending and found.deadline and found.deadline <= time.time():
            self._end_overdue(_C.id == id)
            found, _ = self.find("id", id)
        return found

    def turns(self, id: str, after: int = 0) -> list[StoredTurn]:
        return [_turn(row) for row in self._database.read(_TURNS, {"id": id, "after": after})]

    def commit(self, changes: Sequence[Change]) -> list[bool]:
        """Write changes, in one transaction if all are fresh. False marks one that was stale."""
        try:
            if changes:
                self._write(changes)
        except (_Stale, sa.exc.IntegrityError):
            return [len(changes) > 1 and self.commit([change])[0] for change in changes]
        return [True] * len(changes)

    def end(self, id: str, ending: Ending) -> None:
        """End a conversation, unless it has ended already."""
        self._end_overdue(_C.id == id)
        self._update([_C.id == id, _C.ending.is_(None)], ended=time.time(), ending=ending)

    def end_all(self, **filters: str | None) -> int:
        """End the open conversations in which something was said, and return their number."""
        self._end_overdue()
        begun = [*_matching(filters), _C.ending.is_(None), _C.turns > 0]
        return self._update(begun, ended=time.time(), ending="owner")

    def release(self, id: str) -> None:
        """Free a conversation's handle for a new one."""
        self._update([_C.id == id], handle=None)

    def select(
        self, *, limit: int | None = None, offset: int = 0, **filters: str | None
    ) -> list[StoredConversation]:
        """Conversations, newest first. A filter is a field, such as link or participant."""
        self._end_overdue()
        query = conversations.select().where(*_matching(filters)).order_by(_C.started.desc(), _C.id)
        return [
            _conversation(row) for row in self._database.read(query.limit(limit).offset(offset))
        ]

    def count(self, **filters: str | None) -> int:
        query = sa.select(sa.func.count()).select_from(conversations).where(*_matching(filters))
        return int(self._database.read(query)[0][0])

    def counts(self, field: str, **filters: str | None) -> dict[str | None, int]:
        """How many conversations there are for each character, link or participant."""
        query = sa.select(_C[field], sa.func.count()).where(*_matching(filters)).group_by(_C[field])
        return dict(self._database.read(query))

    def with_turns(
        self, newest: int | None = None, /, **filters: str | None
    ) -> Iterator[tuple[StoredConversation, list[StoredTurn]]]:
        """All conversations, or the newest few, with their turns and oldest first."""
        self._end_overdue()
        query = sa.select(_C.id).where(*_matching(filters))
        query = query.order_by(_C.started.desc(), _C.id.desc()).limit(newest)
        remaining = (row.id for row in reversed(self._database.read(query)))
        while ids := list(islice(remaining, _CHUNK)):
            rows = self._database.read(conversations.select().where(_C.id.in_(ids)))
            found = {row.id: _conversation(row) for row in rows}
            said = defaultdict(list)
            of_these = turns.select().where(turns.c.conversation.in_(ids)).order_by(turns.c.number)
            for row in self._database.read(of_these):
                said[row.conversation].append(_turn(row))
            yield from ((found[id], said[id][: found[id].turns]) for id in ids if id in found)

    def doubtful(self, character: str, below: float, limit: int = 1000) -> list[StoredTurn]:
        """Turns that were not understood, then those with less confidence than `below`."""
        query = (
            turns.select()
            .join(conversations)
            .where(_C.character == character, ~turns.c.understood | (turns.c.confidence < below))
            .order_by(turns.c.understood, turns.c.received.desc())
        )
        return [_turn(row) for row in self._database.read(query.limit(limit))]

    def delete(self, field: str, value: str) -> int:
        """Erase the conversations with this id, participant or link, and return their number."""
        chosen = self._database.locking(_C.id, _C[field] == value)
        with self._database.writing() as connection:
            deleted = connection.execute(conversations.delete().where(chosen)).rowcount
        self._database.scrub()
        return deleted

    def _write(self, changes: Sequence[Change]) -> None:
        ordered = sorted((change.conversation for change in changes), key=lambda each: each.id)
        new = [as_row(each) | {"revision": 1} for each in ordered if not each.revision]
        changed = [
            {name: getattr(each, name) for name in _CHANGING}
            | {"was_id": each.id, "was_revision": each.revision, "revision": each.revision + 1}
            for each in ordered
            if each.revision
        ]
        said = [_turn_row(turn) for change in changes for turn in change.turns]
        with self._database.writing() as connection:
            if changed and connection.execute(_UPDATE, changed).rowcount != len(changed):
                raise _Stale
            if new:
                connection.execute(_INSERT, sorted(new, key=lambda row: row["handle"] or ""))
            if said:
                connection.execute(_INSERT_TURNS, said)

    def _end_overdue(self, *where: sa.ColumnElement[bool]) -> None:
        overdue = [*where, _C.ending.is_(None), _C.deadline <= time.time()]
        if self._database.read(sa.select(_C.id).where(*overdue).limit(1)):
            self._update(overdue, ended=_C.deadline, ending="time")

    def _update(self, where: Sequence[sa.ColumnElement[bool]], **values: Any) -> int:
        chosen = self._database.locking(_C.id, *where)
        statement = conversations.update().where(chosen).values(revision=_C.revision + 1, **values)
        with self._database.writing() as connection:
            return connection.execute(statement).rowcount


def _matching(filters: dict[str, str | None]) -> list[sa.ColumnElement[bool]]:
    return [_C[name] == value for name, value in filters.items() if value is not None]


def _conversation(row: Sequence[Any]) -> StoredConversation:
    return StoredConversation(**dict(zip(_FIELDS, row, strict=False)))


def _turn_row(turn: StoredTurn) -> dict[str, Any]:
    row = as_row(turn)
    row["details"] = {name: row.pop(name) for name in _DETAILS}
    row["understood"] = turn.understood
    return row


def _turn(row: sa.Row[Any]) -> StoredTurn:
    fields = row._asdict()
    del fields["understood"]
    fields |= fields.pop("details")
    fields["ranked"] = [tuple(pair) for pair in fields["ranked"]]
    return StoredTurn(**fields)
