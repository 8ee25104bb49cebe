"""Debriefs of stored conversations, and who may have one when."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from greenroom.debrief.classes import ClassView, gather
from greenroom.debrief.findings import Debrief
from greenroom.debrief.review import Reviewer
from greenroom.hosting.library import Library
from greenroom.hosting.refusals import Conflict, NotFound, Refusal
from greenroom.hosting.sharing import debrief_setting
from greenroom.store import Store, StoredConversation


class Debriefs:
    def __init__(self, store: Store, library: Library) -> None:
        self._store = store
        self._reviewer = lru_cache(32)(lambda id: Reviewer.of(library.edition(id).character))

    def for_teacher(self, conversation: StoredConversation) -> Debrief:
        return self._review(conversation, for_trainee=False)

    def for_trainee(self, conversation: StoredConversation) -> Debrief:
        link = self._store.links.get(conversation.link) if conversation.link else None
        setting = debrief_setting(link) if link else "none"
        if setting == "none":
            raise NotFound("This conversation comes without a debrief.")
        if setting == "held" and conversation.ending:
            raise Conflict(
                "Your debrief is ready, but your teacher has not released it yet. "
                "Keep this address and come back later."
            )
        return self._review(conversation, for_trainee=True)

    def character_of(self, **filters: str | None) -> str:
        """The one character that these conversations are with."""
        if named := filters.get("character"):
            return named
        if link := self._store.links.get(filters.get("link") or ""):
            return link.character
        met = sorted(filter(None, self._store.conversations.counts("character", **filters)))
        if len(met) != 1:
            several = f"Choose one character: {', '.join(met)}."
            raise Refusal(several if met else "There are no conversations yet.")
        return met[0]

    def of_class(self, **filters: str | None) -> ClassView:
        """The conversations with one character in which something was said."""
        filters["character"] = self.character_of(**filters)
        labels = {link.id: link.label for link in self._store.links.all()}
        return gather(self._each(filters), labels)

    def _each(
        self, filters: dict[str, str | None]
    ) -> Iterator[tuple[StoredConversation, Debrief | None]]:
        for conversation, turns in self._store.conversations.with_turns(**filters):
            if turns and conversation.ending:
                reviewer = self._reviewer(conversation.version)
                yield conversation, reviewer.review(turns, conversation.variables, advice=False)
            elif turns:
                yield conversation, None

    def _review(self, conversation: StoredConversation, *, for_trainee: bool) -> Debrief:
        if not conversation.ending:
            raise Conflict("There is no debrief until the conversation has ended.")
        turns = self._store.conversations.turns(conversation.id)
        reviewer = self._reviewer(conversation.version)
        return reviewer.review(turns, conversation.variables, for_trainee=for_trainee)
