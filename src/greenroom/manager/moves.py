"""What a chart's move comes to in a given turn.

A chart says `character.assert`; the move finds which values that means. A move that finds
nothing to say is not made, and the chart's next transition is tried.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from greenroom.domain.knowledge import Domain, Initiative
from greenroom.manager.policy import barrier, may_name
from greenroom.manager.turn import NO, Turn


class Content(NamedTuple):
    acts: tuple[str, ...]
    reason: str = ""
    initiative: Initiative | None = None


Move = Callable[[Turn], Content | None]


def _one(act: str | None, reason: str = "") -> Content | None:
    return Content((act,), reason) if act else None


def _truth(turn: Turn) -> Content | None:
    verdict = turn.verdict
    return Content(verdict.truths, verdict.reason) if verdict.truths else None


def _elicitation(kind: str) -> Move:
    def move(turn: Turn) -> Content | None:
        act = turn.verdict.elicit
        return _one(act, turn.verdict.reason) if act and act.startswith(kind) else None

    return move


def _response(kind: str) -> Move:
    return lambda turn: _one(turn.heard.response) if turn.heard.type == kind else None


def _about_topic(kind: str) -> Move:
    def move(turn: Turn) -> Content | None:
        named = turn.topic and may_name(turn.domain.topics[turn.topic], turn)
        return _one(f"{kind}:{turn.topic}") if named else None

    return move


def _authored_or(turn: Turn, act: str, plain: str) -> Content | None:
    return _one(act if act in turn.domain.character_acts else plain)


def _acknowledgement(turn: Turn) -> Content | None:
    heard, asked = turn.heard, turn.answered
    if heard.type in ("assert", "answer") and heard.mark in turn.marks:
        return _one(heard.response)
    if heard.type == "response-offer" and heard.mark in turn.marks:
        return _authored_or(turn, f"response-accept:{heard.subject}", "ack")
    if heard.type in NO and asked and asked.type == "offer":
        return _authored_or(turn, f"response-reject:{asked.subject}", "ack")
    return _one("ack")


def _proposal(turn: Turn) -> Content | None:
    act = turn.heard.response if turn.heard.type == "elicit-offer" else None
    return _one(act) if act and turn.domain.character_acts[act].when.holds(turn) else None


def _next_goal(turn: Turn) -> Content | None:
    waiting = (name for name in turn.domain.spec.goals if f"raised({name})" not in turn.marks)
    return next((Content((f"goal:{name}",)) for name in waiting), None)


def _initiative(*, ends: bool) -> Move:
    def move(turn: Turn) -> Content | None:
        for due in turn.domain.initiatives:
            ripe = due.ends == ends and due.mark not in turn.marks and due.when.holds(turn)
            if ripe and (acts := _initiative_acts(due, turn)):
                return Content(acts, f"The initiative {due.id} is due: {due.when.text}.", due)
        return None

    return move


def _initiative_acts(initiative: Initiative, turn: Turn) -> tuple[str, ...]:
    acts, fact = initiative.acts, initiative.volunteer
    if not all(turn.domain.character_acts[act].when.holds(turn) for act in acts):
        return ()
    if fact:
        if fact.told in turn.marks or barrier(fact, turn):
            return ()
        lead = sum(act.startswith("remark:") for act in acts)
        acts = (*acts[:lead], *fact.truths, *acts[lead:])
    return (*acts, "closing") if initiative.ends else acts


MOVES: dict[str, Move] = {
    "assert": _truth,
    "assert-lie": lambda turn: _one(turn.verdict.lie, turn.verdict.reason),
    "asserted-all": lambda turn: _one("asserted-all", turn.verdict.reason),
    "refuse-answer": lambda turn: _one("refuse-answer", turn.verdict.reason),
    "elicit-offer": _elicitation("elicit-offer"),
    "elicit-threat": _elicitation("elicit-threat"),
    "response-offer": _response("offer"),
    "response-threat": _response("threat"),
    "response-compliment": _response("compliment"),
    "response-insult": _response("insult"),
    "response-confront": lambda turn: _one(turn.heard.response) if turn.caught else None,
    "repeat-back": _about_topic("repeat-back"),
    "request-repair-object": _about_topic("request-repair-object"),
    "request-repair-attribute": _about_topic("request-repair-attribute"),
    "ack": _acknowledgement,
    "offer": _proposal,
    "reject": lambda turn: _authored_or(turn, f"reject:{turn.heard.subject}", "reject"),
    "goal": _next_goal,
    "initiative": _initiative(ends=False),
    "end": _initiative(ends=True),
}


def moves_of(domain: Domain) -> dict[str, Move]:
    """Every move that a chart can make: those above, and each of the character's acts by name."""

    def fixed(act: str) -> Move:
        content = Content((act,))
        return lambda turn: content

    acts = domain.character_acts.values()
    return {act.event: fixed(act.id) for act in acts if act.id != "request-repair-choice"} | MOVES
