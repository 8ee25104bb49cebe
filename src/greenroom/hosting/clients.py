"""Conversations with chat clients, which know a sender's name or a history but no id."""

from __future__ import annotations

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from greenroom.character import Value
from greenroom.errors import suggest
from greenroom.hosting import turns
from greenroom.hosting.host import MAX_TURNS, Host
from greenroom.hosting.log import log
from greenroom.hosting.refusals import NotFound, Refusal, TooLarge
from greenroom.hosting.turns import MAX_CHARACTERS, Answer, Planned, Said
from greenroom.store import Change
from greenroom.store.records import new_id

MAX_HISTORY = MAX_TURNS // 4


@lru_cache(1)
def _published(host: Host, second: int) -> list[str]:
    """Read at most once a second, since every turn of a chat client asks."""
    return list(host.store.versions.published())


@dataclass(frozen=True, slots=True)
class Clients:
    host: Host
    named: Sequence[str]
    """The ids of the characters on offer. With none, every published one is."""
    variables: Mapping[str, Value] = field(default_factory=dict)

    @property
    def characters(self) -> Sequence[str]:
        return self.named or _published(self.host, int(time.monotonic()))

    def choose(self, name: str | None) -> str:
        """The character that a client means. Where there is only one, any name will do."""
        if len(characters := self.characters) == 1:
            return characters[0]
        if name is None or name not in characters:
            fix = suggest(name or "", characters)
            raise NotFound(f"Name one of the characters that are served. {fix}")
        return name

    async def say_as(self, character: str, sender: str, said: Said) -> Answer:
        """Take a turn in a sender's one conversation with a character, starting it if need be."""
        handle = self._handle(character, sender)
        plan = partial(self._plan_as, character, sender, handle, said)
        answer = await self.host.desk.submit(handle, plan)
        log("turn", *answer)
        return answer

    def restart(self, character: str, sender: str) -> None:
        """End a sender's conversation, so that their next turn starts a new one."""
        conversations = self.host.store.conversations
        if found := conversations.find("handle", self._handle(character, sender))[0]:
            conversations.end(found.id, "player")
            conversations.release(found.id)

    async def say_after(
        self, character: str, texts: Sequence[str], participant: str | None = None, seed: int = 0
    ) -> Answer:
        """Answer the last of a player's turns, in the state that the earlier ones lead to.

        That state is taken from a stored conversation with just those turns, which this one then
        continues. If there is none, as after an edit, they are all played into a new one.
        """
        if not texts:
            raise Refusal("There is no message with the role 'user' to answer.")
        if len(texts) > MAX_HISTORY:
            raise TooLarge(f"A chat can have at most {MAX_HISTORY} turns. Start a new one.")
        # Clients keep a message in their history even though it was refused.
        kept = [*(text for text in texts[:-1] if len(text) <= MAX_CHARACTERS), texts[-1]]
        plan = partial(
            self._plan_after, character, kept, turns.receive(kept[-1]), participant, seed
        )
        answer = await self.host.desk.submit(new_id(), plan)
        log("turn", *answer)
        return answer

    def _handle(self, character: str, sender: str) -> str:
        return self.host.veil.digest("rasa", character, sender)

    def _plan_as(self, character: str, sender: str, handle: str, said: Said) -> Planned:
        conversation, earlier = self.host.store.conversations.find("handle", handle, said.key)
        if conversation and earlier:
            return turns.retried(conversation, earlier, said)
        conversation = conversation or turns.begin(
            self.host.library.current(character),
            seed=secrets.randbits(31),
            variables=self.variables,
            character=character,
            channel="rasa",
            participant=sender,
            handle=handle,
        )
        edition = self.host.library.edition(conversation.version)
        return turns.planned(turns.advance(self.host.director, edition, conversation, said))

    def _plan_after(
        self, character: str, texts: list[str], last: Said, participant: str | None, seed: int
    ) -> Planned:
        trail = partial(
            self.host.veil.digest, "openai", character, participant, seed, self.variables
        )
        conversation, history = None, [last]
        if len(texts) > 1:
            conversation, _ = self.host.store.conversations.find("trail", trail(texts[:-1]))
        if conversation is None:
            conversation = turns.begin(
                self.host.library.current(character),
                seed=seed,
                variables=self.variables,
                character=character,
                channel="openai",
                participant=participant,
                started=last.received,
            )
            history[:0] = (replace(turns.receive(t), received=last.received) for t in texts[:-1])
        edition, taken = self.host.library.edition(conversation.version), []
        for said in history:
            conversation, turn = turns.advance(self.host.director, edition, conversation, said)
            taken.append(turn)
        conversation = replace(conversation, trail=trail(texts))
        return Change(conversation, taken), Answer(conversation, taken[-1])
