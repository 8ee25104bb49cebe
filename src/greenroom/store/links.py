"""Share links, and the admission of players through them."""

from __future__ import annotations

import secrets
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from greenroom.store.database import Database
from greenroom.store.records import Link, StoredConversation, as_row
from greenroom.store.tables import conversations, links

_GET = links.select().where(links.c.id == sa.bindparam("id"))
_LOCK = links.update().where(links.c.id == sa.bindparam("link")).values(closed=links.c.closed)
_OF_LINK = conversations.c.link == sa.bindparam("link")
_RETRIED = conversations.select().where(conversations.c.handle == sa.bindparam("handle"))
_ADMITTED = sa.select(conversations.c.participant, conversations.c.condition).where(_OF_LINK)
_ADMIT = conversations.insert()


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, link: Link) -> Link:
        with self._database.writing() as connection:
            connection.execute(links.insert(), as_row(link))
        return link

    def get(self, id: str) -> Link | None:
        rows = self._database.read(_GET, {"id": id})
        return Link(**rows[0]._mapping) if rows else None

    def all(self) -> list[Link]:
        """Every link, newest first."""
        rows = self._database.read(links.select().order_by(links.c.created.desc()))
        return [Link(**row._mapping) for row in rows]

    def update(self, id: str, **fields: Any) -> None:
        """Change a link's fields, such as `closed` or `settings`."""
        with self._database.writing() as connection:
            connection.execute(links.update().where(links.c.id == id).values(fields))

    def admit(
        self, link: Link, candidates: Sequence[StoredConversation]
    ) -> StoredConversation | None:
        """Store one of the candidates, which differ only in their condition.

        A participant who comes back keeps their condition; anybody else gets one of the least
        used. A known handle is a retry, and gets its conversation. None refuses a second attempt.
        """
        first = candidates[0]
        given = {"link": link.id, "handle": first.handle}
        with self._database.writing() as connection:
            # Holding the link's row makes workers count and insert one at a time.
            connection.execute(_LOCK, {"link": link.id})
            if first.handle and (row := connection.execute(_RETRIED, given).first()):
                return StoredConversation(**row._mapping)
            chosen = first
            if link.one_attempt or len(candidates) > 1:
                admitted, who = (
                    connection.execute(_ADMITTED, given).all(),
                    _person(first.participant),
                )
                earlier = next((c for name, c in admitted if who and _person(name) == who), None)
                if earlier is not None and link.one_attempt:
                    return None
                if earlier is None:
                    uses = Counter(condition for _, condition in admitted)
                    fewest = min(uses[each.condition] for each in candidates)
                    chosen = secrets.choice([c for c in candidates if uses[c.condition] == fewest])
                else:
                    chosen = candidates[earlier]
            chosen = replace(chosen, revision=1)
            connection.execute(_ADMIT, as_row(chosen))
            return chosen


def _person(participant: str | None) -> list[str]:
    """The same for any letter case or spacing of a name."""
    return unicodedata.normalize("NFKC", participant or "").casefold().split()
