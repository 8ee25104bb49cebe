"""Versions of characters, and which one is published. A file is kept once for them all."""

from __future__ import annotations

import time
from collections.abc import Callable

import sqlalchemy as sa

from greenroom.store.database import Database
from greenroom.store.records import Publication, Version, as_row
from greenroom.store.tables import files, publications, versions

_CURRENT = (
    sa.select(publications.c.version)
    .where(publications.c.character == sa.bindparam("character"))
    .order_by(publications.c.number.desc())
    .limit(1)
)


class Versions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, version: Version, content: Callable[[str], bytes]) -> Version:
        """Keep a version, or return the one with the same digest. `content` reads a file's path."""
        database = self._database
        with database.writing() as connection:
            connection.execute(database.insert_new(versions), as_row(version))
            for digest, path in sorted((digest, path) for path, digest in version.files.items()):
                if not connection.scalar(sa.select(files.c.digest).where(files.c.digest == digest)):
                    row = {"digest": digest, "content": content(path)}
                    connection.execute(database.insert_new(files), row)
            kept = connection.execute(versions.select().where(versions.c.digest == version.digest))
            return Version(**kept.one()._mapping)

    def get(self, id: str) -> Version | None:
        rows = self._database.read(versions.select().where(versions.c.id == id))
        return Version(**rows[0]._mapping) if rows else None

    def content(self, digest: str) -> bytes:
        """The bytes of one of a version's files."""
        query = sa.select(files.c.content).where(files.c.digest == digest)
        return bytes(self._database.read(query)[0].content)

    def publish(self, character: str, version: str, note: str = "") -> None:
        """Give this version, which may be an earlier one, to the character's new conversations."""
        if self.current(character) != version:
            row = {"character": character, "version": version, "note": note}
            with self._database.writing() as connection:
                connection.execute(publications.insert(), row | {"published": time.time()})

    def current(self, character: str) -> str | None:
        """The id of the character's published version."""
        rows = self._database.read(_CURRENT, {"character": character})
        return rows[0].version if rows else None

    def published(self) -> dict[str, Publication]:
        """Each character's latest publication."""
        latest = sa.select(sa.func.max(publications.c.number)).group_by(publications.c.character)
        query = publications.select().where(publications.c.number.in_(latest))
        rows = self._database.read(query.order_by(publications.c.character))
        return {row.character: Publication(*row) for row in rows}

    def history(self, character: str) -> list[Publication]:
        """The character's publications, newest first."""
        query = publications.select().where(publications.c.character == character)
        rows = self._database.read(query.order_by(publications.c.number.desc()))
        return [Publication(*row) for row in rows]
