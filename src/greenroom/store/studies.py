"""Studies, the people who take part in them, and their answers."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa

from greenroom.store.database import Database
from greenroom.store.records import as_row
from greenroom.store.studies_tables import (
    Participant,
    StoredAnswer,
    StoredStudy,
    answers,
    participants,
    studies,
)
from greenroom.store.tables import conversations

__all__ = [
    "Participant",
    "StoredAnswer",
    "StoredStudy",
    "Studies",
    "lock_participant",
    "lock_study",
]

_P, _A = participants.c, answers.c
_STUDIES = sa.select(*(column for column in studies.c if column.name != "plan"))


def lock_study(connection: sa.Connection, name: str) -> None:
    """Holding the study's row makes workers count and insert one at a time."""
    connection.execute(
        studies.update().where(studies.c.name == name).values(closed=studies.c.closed)
    )


def lock_participant(connection: sa.Connection, id: str) -> bool:
    """Hold a participant's row, and note that they are still there. False if they were erased."""
    seen = participants.update().filter_by(id=id).values(seen=time.time())
    return bool(connection.execute(seen).rowcount)


class Studies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, by: str, value: str) -> StoredStudy | None:
        """A study by its name, link or wizard_key."""
        rows = self._database.read(_STUDIES.where(studies.c[by] == value))
        return StoredStudy(**rows[0]._mapping) if rows else None

    def all(self) -> list[StoredStudy]:
        """Every study, newest first."""
        rows = self._database.read(_STUDIES.order_by(studies.c.created.desc()))
        return [StoredStudy(**row._mapping) for row in rows]

    def plan(self, name: str) -> str:
        return str(self._database.read(sa.select(studies.c.plan).filter_by(name=name))[0].plan)

    def put(self, study: StoredStudy, plan: str) -> bool:
        """Keep a study and its plan. One that has participants is left alone, which gives False."""
        row = as_row(study) | {"plan": plan}
        with self._database.writing() as connection:
            lock_study(connection, study.name)
            if connection.scalar(sa.select(_P.id).where(_P.study == study.name).limit(1)):
                return False
            connection.execute(self._database.insert_new(studies), row)
            changes = {name: row[name] for name in ("terms", "design", "edition", "plan")}
            connection.execute(studies.update().filter_by(name=study.name).values(changes))
        return True

    def update(self, name: str, **fields: Any) -> None:
        """Change a study's `terms`, or whether it is `closed`."""
        with self._database.writing() as connection:
            connection.execute(studies.update().filter_by(name=name).values(fields))

    def admit(
        self, study: str, id: str, make: Callable[[Sequence[Any]], Participant]
    ) -> Participant:
        """The participant with this id, or else the one that `make` gives.

        `make` sees the name, slot, misses, seen and finished of all the others, and may raise.
        """
        with self._database.writing() as connection:
            lock_study(connection, study)
            if row := connection.execute(participants.select().where(_P.id == id)).first():
                return Participant(**row._mapping)
            others = sa.select(_P.name, _P.slot, _P.misses, _P.seen, _P.finished)
            participant = make(connection.execute(others.where(_P.study == study)).all())
            connection.execute(participants.insert(), as_row(participant))
            return participant

    def participant(self, id: str) -> Participant | None:
        rows = self._database.read(participants.select().where(_P.id == id))
        return Participant(**rows[0]._mapping) if rows else None

    def participants(self, study: str) -> list[Participant]:
        """In the order in which they came."""
        query = participants.select().where(_P.study == study).order_by(_P.started, _P.id)
        return [Participant(**row._mapping) for row in self._database.read(query)]

    def touch(self, participant: str) -> None:
        """Note that a participant is still there."""
        with self._database.writing() as connection:
            lock_participant(connection, participant)

    def answer(self, participant: str, step: int) -> StoredAnswer | None:
        rows = self._database.read(answers.select().filter_by(participant=participant, step=step))
        return StoredAnswer(**rows[0]._mapping) if rows else None

    def done(self, participant: str) -> set[int]:
        """The steps that a participant has sent in."""
        query = sa.select(_A.step).where(_A.participant == participant, _A.done)
        return {row.step for row in self._database.read(query)}

    def done_counts(self, study: str) -> dict[str, int]:
        """How many steps each participant has sent in."""
        query = sa.select(_P.id, sa.func.count()).join(answers).where(_P.study == study, _A.done)
        return dict(self._database.read(query.group_by(_P.id)))

    def answers(self, study: str) -> dict[str, list[StoredAnswer]]:
        """Each participant's answers and drafts, in order."""
        query = answers.select().join(participants).where(_P.study == study).order_by(_A.step)
        found = defaultdict(list)
        for row in self._database.read(query):
            found[row.participant].append(StoredAnswer(**row._mapping))
        return found

    def save(
        self,
        participant: Participant,
        step: int,
        given: dict[str, Any],
        *,
        done: bool,
        misses: int = 0,
    ) -> None:
        """Keep a draft or an answer. Once a step is done, nothing changes it or counts again."""
        now = time.time()
        place = {"participant": participant.id, "step": step}
        fields = {"given": given, "done": done, "saved": now}
        changes: dict[str, Any] = {"misses": _P.misses + misses}
        if done and step == len(participant.steps) - 1:
            changes["finished"] = now
        with self._database.writing() as connection:
            if not lock_participant(connection, participant.id):
                return
            connection.execute(self._database.insert_new(answers), place | fields | {"done": False})
            draft = answers.update().filter_by(**place, done=False)
            if connection.execute(draft.values(fields)).rowcount:
                connection.execute(
                    participants.update().filter_by(id=participant.id).values(changes)
                )

    def delete_participant(self, name: str, study: str | None = None) -> int:
        """Erase a person's answers and talks in one study or in all. Counts those studies."""
        chosen = [_P.name == name, *([_P.study == study] if study else [])]
        return self._erase(chosen, participants.delete().where(*chosen))

    def delete(self, name: str) -> int:
        """Erase a study with its answers and talks."""
        return self._erase([_P.study == name], studies.delete().filter_by(name=name))

    def _erase(self, people: Sequence[sa.ColumnElement[bool]], statement: sa.Delete) -> int:
        # A role-play is stored under one of its two speakers, and holds the words of both.
        theirs = sa.select(_A.conversation).join(participants).where(*people)
        locking, id = self._database.locking, conversations.c.id
        affected = locking(studies.c.name, studies.c.name.in_(sa.select(_P.study).where(*people)))
        with self._database.writing() as connection:
            connection.execute(studies.update().where(affected).values(closed=studies.c.closed))
            connection.execute(sa.select(_P.id).where(locking(_P.id, *people))).all()
            connection.execute(conversations.delete().where(locking(id, id.in_(theirs))))
            deleted = connection.execute(statement).rowcount
        self._database.scrub()
        return deleted
