"""A stored conversation's next turn, and its replay. Nothing here touches the database."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from greenroom.character import Character, Reply, SpokenLine, Utterance, Value
from greenroom.directing import Director
from greenroom.hosting.library import Edition
from greenroom.hosting.refusals import Conflict, TooLarge
from greenroom.store import Change, StoredConversation, StoredTurn
from greenroom.store.tables import storable

MAX_CHARACTERS = 2000


@dataclass(frozen=True, slots=True)
class Said:
    """A player's turn as it arrived."""

    text: str
    alternatives: list[str]
    key: str | None
    received: float


class Answer(NamedTuple):
    """A turn, and its conversation after it."""

    conversation: StoredConversation
    turn: StoredTurn


Planned = tuple[Change | None, Answer]


def receive(text: str, alternatives: Sequence[str] = (), key: str | None = None) -> Said:
    """Check a turn's length. The character hears exactly what will be stored."""
    if any(len(each) > MAX_CHARACTERS for each in (text, *alternatives)):
        raise TooLarge(f"That is too long. Say it in at most {MAX_CHARACTERS:,} characters.")
    return Said(storable(text), [storable(each) for each in alternatives], key, time.time())


def begin(
    edition: Edition, *, seed: int, variables: Mapping[str, Value], **fields: Any
) -> StoredConversation:
    """A conversation before its first turn, not yet stored."""
    state = edition.character.begin(seed=seed, variables=variables)
    return StoredConversation(
        version=edition.version.id, seed=seed, variables=dict(variables), state=state, **fields
    )


def advance(
    director: Director, edition: Edition, conversation: StoredConversation, said: Said
) -> Answer:
    """Let the character answer, and end the conversation if that was its last turn."""
    utterance = _utterance(said.text, said.alternatives)
    state, reply, quality = director.respond(edition.character, conversation.state, utterance)
    number, now = conversation.turns + 1, time.time()
    turn = StoredTurn(
        conversation=conversation.id,
        number=number,
        said=said.text,
        reply=reply.text,
        received=said.received,
        answered=now,
        key=said.key,
        confidence=float(reply.confidence),
        quality=quality,
        closed=reply.closed,
        alternatives=said.alternatives,
        heard=reply.heard,
        acts=reply.acts,
        reasons=reply.reasons,
        ranked=[(act, float(chance)) for act, chance in reply.ranked],
        lines=[stored_line(line, edition) for line in reply.lines],
    )
    after = replace(conversation, state=state, turns=number)
    if not after.ending and (reply.ended or number == after.max_turns):
        after = replace(after, ended=now, ending="character" if reply.ended else "turns")
    return Answer(after, turn)


def planned(answer: Answer) -> Planned:
    return Change(answer.conversation, [answer.turn]), answer


def retried(conversation: StoredConversation, turn: StoredTurn, said: Said) -> Planned:
    """The answer that was given the first time."""
    if turn.said != said.text:
        raise Conflict(
            "This idempotency key was used for other words. Make a new one for each turn."
        )
    return None, Answer(conversation, turn)


def replay(
    character: Character, conversation: StoredConversation, turns: Sequence[StoredTurn]
) -> list[Reply]:
    """The replies that a character gives to the same words, from the same seed and variables."""
    talk = character.start(conversation.seed, conversation.variables)
    return [
        talk.say(_utterance(turn.said, turn.alternatives), quality=turn.quality)
        for turn in turns
        if turn.said is not None
    ]


def same(turn: StoredTurn, replayed: Reply) -> bool:
    """Words that a language model chose cannot be had again, so there the acts are compared."""
    reworded = any(line["id"] == "model" for line in turn.lines)
    return turn.acts == replayed.acts and (reworded or turn.reply == replayed.text)


def _utterance(text: str, alternatives: Sequence[str]) -> Utterance:
    return [text, *alternatives] if alternatives else text


def stored_line(line: SpokenLine, edition: Edition) -> dict[str, str]:
    stored = {"id": line.id, "text": line.text}
    if line.media:
        stored["media"] = edition.place(line.media)
    if line.bml:
        stored["bml"] = line.bml
    return stored
