"""Starting, continuing and ending stored conversations."""

from __future__ import annotations

import secrets
import time
from collections.abc import Mapping
from functools import partial
from typing import Any

from greenroom.character import Value
from greenroom.directing import UNDIRECTED, Direction, Director
from greenroom.errors import GreenroomError
from greenroom.hosting import turns
from greenroom.hosting.desk import Desk
from greenroom.hosting.library import Edition, Library
from greenroom.hosting.lines import Veil
from greenroom.hosting.log import log
from greenroom.hosting.refusals import Conflict, Ended, NotFound, Refusal
from greenroom.hosting.turns import Answer, Planned, Said
from greenroom.store import Change, Link, Store, StoredConversation

MAX_TURNS = 2000
BORROWED_CHANNELS = ("openai", "rasa")
"""Their clients never learn a conversation's id, so nobody may come in by it."""

_NO_CONVERSATION = "There is no such conversation. It may have been deleted."


class Host:
    """One process's way to the characters and conversations of a store.

    It remembers loaded characters and nothing about conversations. Apart from `say`, its methods
    wait for the database, so call them from a thread.
    """

    def __init__(self, store: Store, direction: Direction = UNDIRECTED) -> None:
        self.store = store
        self.director = Director(direction)
        self.library = Library(store, self.director.prepare)
        self.desk = Desk(store, slow=self.director.rephraser is not None)
        self.veil = Veil(store.keys.get("veil"))

    def close(self) -> None:
        self.desk.close()
        self.store.close()

    def check(self) -> None:
        """Raise Unavailable unless the database answers and, if a write failed, takes one again."""
        self.store.keys.get("veil")
        if self.store.database.failing:
            self.store.keys.renew("health")

    def link(self, id: str) -> Link:
        if (link := self.store.links.get(id)) is None:
            raise NotFound("This link does not lead anywhere. Check that you have all of it.")
        return link

    def edition_for(self, link: Link) -> Edition:
        """The version that a link's new conversations get."""
        library = self.library
        return library.edition(link.version) if link.version else library.current(link.character)

    def enter(
        self, link_id: str, participant: str | None = None, key: str | None = None
    ) -> StoredConversation:
        """Start a conversation through a share link. The same `key` gives the same one again."""
        link, participant = self.link(link_id), (participant or "").strip() or None
        if link.closed:
            raise Conflict("This link has been closed. Ask whoever sent it for a new one.")
        if link.needs_participant and not participant:
            raise Refusal("This link needs your participant id.")
        edition = self.edition_for(link)
        candidate = partial(
            turns.begin,
            edition,
            seed=secrets.randbits(31),
            character=link.character,
            channel="link",
            participant=participant,
            link=link.id,
            max_turns=link.max_turns or MAX_TURNS,
            deadline=link.max_seconds and time.time() + link.max_seconds,
            handle=key and self.veil.digest("link", link.id, participant, key),
        )
        try:
            candidates = [
                candidate(variables=variables, condition=place)
                for place, variables in enumerate(link.conditions)
            ]
        except GreenroomError:
            # The cause names a variable. The owner's page shows it beside the link.
            raise Conflict(
                "This link no longer fits its character. Tell whoever sent it."
            ) from None
        if (conversation := self.store.links.admit(link, candidates)) is None:
            raise Conflict(
                "This link allows one attempt, and yours has been started already. Go back to "
                "the browser where you began, or ask whoever sent the link."
            )
        log("started", conversation)
        return conversation

    def start(
        self,
        character: str,
        *,
        variables: Mapping[str, Value] | None = None,
        seed: int | None = None,
        key: str | None = None,
        **fields: Any,
    ) -> StoredConversation:
        """Start a conversation without a link. `fields` are those of a StoredConversation."""
        handle = key and self.veil.digest("api", character, fields.get("participant"), key)
        conversation = turns.begin(
            self.library.current(character),
            seed=secrets.randbits(31) if seed is None else seed,
            variables=variables or {},
            **{"character": character, "channel": "api", "handle": handle} | fields,
        )
        self.store.conversations.commit([Change(conversation)])
        by, value = ("handle", handle) if handle else ("id", conversation.id)
        stored = _playable(self.store.conversations.find(by, value)[0])
        log("started", stored)
        return stored

    def conversation(self, id: str) -> StoredConversation:
        """The conversation of a player who knows its id."""
        return _playable(self.store.conversations.get(id))

    async def say(self, id: str, said: Said) -> Answer:
        """Take a turn. It is on disk before this returns."""
        answer = await self.desk.submit(id, partial(self._plan, id, said))
        log("turn", *answer)
        return answer

    def finish(self, id: str) -> StoredConversation:
        """End a conversation at the player's wish."""
        self.store.conversations.end(self.conversation(id).id, "player")
        conversation = self.conversation(id)
        log("finished", conversation)
        return conversation

    def _plan(self, id: str, said: Said) -> Planned:
        found, earlier = self.store.conversations.find("id", id, said.key)
        conversation = _playable(found)
        if earlier:
            return turns.retried(conversation, earlier, said)
        if conversation.ending or (conversation.deadline or said.received) < said.received:
            raise Ended("This conversation has ended.")
        if conversation.channel == "wizard":
            raise Conflict("A person answers in this conversation.")
        edition = self.library.edition(conversation.version)
        return turns.planned(turns.advance(self.director, edition, conversation, said))


def _playable(conversation: StoredConversation | None) -> StoredConversation:
    if conversation is None or conversation.channel in BORROWED_CHANNELS:
        raise NotFound(_NO_CONVERSATION)
    return conversation
