"""A talk with the draft, with all that the character heard, weighed and remembers.

Nothing is stored: the page sends the whole talk, and it is played again from the start. So an
edit shows at once in every reply, and rewinding is sending less.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field

from greenroom.authored.character import AuthoredCharacter
from greenroom.authored.hearing import MAX_LENGTH, SURE
from greenroom.character import Reply, State, Value
from greenroom.domain.knowledge import in_words
from greenroom.studio.conditions import Conditions

MAX_TURNS = 200


class Talk(BaseModel):
    said: Annotated[
        list[Annotated[str, Field(max_length=MAX_LENGTH)]], Field(max_length=MAX_TURNS)
    ] = []
    seed: int = 0
    variables: dict[str, Value] = {}
    exact: bool = True
    """False lets a large character answer from a quick fit."""
    name: Annotated[str, Field(max_length=200)] = ""
    """What to call it as a test."""


def play(character: AuthoredCharacter, talk: Talk) -> tuple[list[Reply], State]:
    """The replies, and the state after the last."""
    conversation = character.start(talk.seed, talk.variables)
    return [conversation.say(text) for text in talk.said], conversation.state


def rehearse(character: AuthoredCharacter, conditions: Conditions, talk: Talk) -> dict[str, Any]:
    replies, state = play(character, talk)
    manager = character.manager
    now = manager.restore(state["manager"])
    happened = (conditions.happened(mark) for mark in sorted(now.marks))
    return {
        "turns": [_turn(*pair, conditions) for pair in zip(talk.said, replies, strict=True)],
        "variables": {name: now.values[name] for name in manager.domain.variables},
        "topic": manager.domain.topics[now.topic].called if now.topic else None,
        "happened": list(filter(None, happened)),
        "told": sum(fact.told in now.marks for fact in manager.domain.facts.values()),
        "charts": [
            {"name": chart.name, "state": in_words(active), "moved": active != chart.initial}
            for chart, active in zip(manager.charts, now.charts, strict=True)
        ],
    }


def _turn(said: str, reply: Reply, conditions: Conditions) -> dict[str, Any]:
    return {
        "said": said,
        "reply": reply.text,
        "heard": reply.heard,
        "confidence": reply.confidence,
        "unsure": reply.confidence < SURE,
        "ranked": reply.ranked,
        "acts": _acts(reply.acts, reply.reasons, conditions),
    }


def _acts(acts: Sequence[str], reasons: Sequence[str], conditions: Conditions) -> list[Any]:
    return [
        {"id": act, "reason": conditions.reason(reason), "exactly": reason}
        for act, reason in zip(acts, reasons, strict=True)
    ]
