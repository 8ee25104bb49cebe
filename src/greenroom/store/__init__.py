"""Conversations, character versions and share links in SQL, on SQLite or PostgreSQL."""

from __future__ import annotations

from pathlib import Path
from typing import Self

from greenroom.store.conversations import Conversations
from greenroom.store.database import Database, Unavailable
from greenroom.store.keys import Keys
from greenroom.store.links import Links
from greenroom.store.records import Change, Link, StoredConversation, StoredTurn, Version
from greenroom.store.studies import Studies
from greenroom.store.versions import Versions

__all__ = ["Change", "Link", "Store", "StoredConversation", "StoredTurn", "Unavailable", "Version"]


class Store:
    """An open database, brought up to date. It is safe to share between threads."""

    def __init__(self, address: str | Path, *, create: bool = True) -> None:
        self.database = Database(str(address), create=create)
        self.conversations = Conversations(self.database)
        self.keys = Keys(self.database)
        self.links = Links(self.database)
        self.versions = Versions(self.database)

    def delete_participant(self, participant: str) -> tuple[int, int]:
        """Erase all of a person's data, and count their conversations and their studies."""
        talks = self.conversations.count(participant=participant)
        studies = Studies(self.database).delete_participant(participant)
        self.conversations.delete("participant", participant)
        return talks, studies

    def close(self) -> None:
        self.database.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
