"""Random keys that every worker and host of one database share."""

from __future__ import annotations

import sqlalchemy as sa

from greenroom.store.database import Database
from greenroom.store.records import new_id
from greenroom.store.tables import keys


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str) -> str:
        """The key of that name, made on first use."""
        query = sa.select(keys.c.value).where(keys.c.name == name)
        while not (rows := self._database.read(query)):
            with self._database.writing() as connection:
                connection.execute(
                    self._database.insert_new(keys), {"name": name, "value": new_id()}
                )
        return str(rows[0].value)

    def renew(self, name: str) -> None:
        """Put a new key in the place of an old one."""
        self.get(name)
        with self._database.writing() as connection:
            connection.execute(keys.update().where(keys.c.name == name).values(value=new_id()))
