"""Decide a question: the truth, a lie, an elicitation or a refusal (Gandhe 2014, section 3.5.2)."""

from __future__ import annotations

from typing import Literal, NamedTuple

from greenroom.domain.conditions import Memory
from greenroom.domain.knowledge import Act, Fact, Secret, Topic

Outcome = Literal["none", "truth", "lie", "elicit", "refuse", "exhausted"]


class Verdict(NamedTuple):
    outcome: Outcome
    reason: str
    truths: tuple[str, ...] = ()
    """The true answer, whether or not it may be given."""
    lie: str | None = None
    elicit: str | None = None
    agrees: bool | None = None
    """For a yes/no question that gets an answer: whether that answer is yes."""
    repeats: bool = False


NO_QUESTION = Verdict("none", "No question is under discussion.")


def barrier(fact: Fact, memory: Memory) -> Secret | None:
    """The secret that keeps this fact from being told now, if any does."""
    if fact.told not in memory.marks:
        for secret in fact.secrets:
            if not secret.tell_when.holds(memory):
                return secret
    return None


def may_name(topic: Topic, memory: Memory) -> bool:
    """Whether grounding and repair may speak of this topic."""
    return topic.mention and (topic.secret is None or _begun(topic, memory))


def said_mark(act: str) -> str:
    """Of a fact with several true values, marks the one that this act states."""
    return f"said({act})"


def decide(question: Act, memory: Memory) -> Verdict:
    """What the character will do about a `whq`, a `ynq` or a confrontation."""
    fact, marks = question.fact, memory.marks
    if fact is None:
        return _decide_open(question.topic, memory) if question.topic else NO_QUESTION
    closed = question.type == "ynq"
    truths = fact.truths
    agrees = closed and f"assert:{question.subject}" in truths
    if agrees:
        truths = (f"assert:{question.subject}",)
    secret = barrier(fact, memory)
    if secret is None:
        reason = _why_true(fact, memory)
        if closed:
            return Verdict("truth", reason, truths, fact.lie, None, agrees)
        told = fact.told in marks
        repeats = told and (len(truths) == 1 or all(said_mark(act) in marks for act in truths))
        return Verdict("truth", reason, truths, fact.lie, None, None, repeats)
    verdict = _withhold(secret, fact, truths, memory)
    if closed and verdict.outcome == "lie":
        return verdict._replace(agrees=fact.lie == f"assert-lie:{question.subject}", repeats=False)
    return verdict


def _why_true(fact: Fact, memory: Memory) -> str:
    if not fact.secrets:
        return f"{fact.id} is no secret."
    if fact.told in memory.marks:
        return f"{fact.id} was told before."
    return f"tell_when holds: {' and '.join(secret.tell_when.text for secret in fact.secrets)}."


def _decide_open(topic: Topic, memory: Memory) -> Verdict:
    marks = memory.marks
    untold = [fact for fact in topic.facts if fact.volunteer and fact.told not in marks]
    secret = topic.secret
    if secret and not secret.tell_when.holds(memory) and (untold or not _begun(topic, memory)):
        fact = next((fact for fact in untold if fact.lie), None)
        return _withhold(secret, fact, untold[0].truths if untold else (), memory)
    for fact in untold:
        if barrier(fact, memory) is None:
            reason = f"{fact.id} is the next untold fact that may be told."
            return Verdict("truth", reason, fact.truths)
    reason = f"No untold fact of {topic.id} may be volunteered."
    return Verdict("exhausted", reason, untold[0].truths if untold else ())


def _begun(topic: Topic, memory: Memory) -> bool:
    return any(fact.told in memory.marks for fact in topic.facts)


def _withhold(
    secret: Secret, fact: Fact | None, truths: tuple[str, ...], memory: Memory
) -> Verdict:
    unmet = f"tell_when does not hold: {secret.tell_when.text}."
    lie = fact.lie if fact else None
    if fact and lie:
        if fact.lied in memory.marks:
            return Verdict("lie", f"{unmet} The earlier lie stands.", truths, lie, None, None, True)
        if secret.lie_when.holds(memory):
            return Verdict("lie", f"{unmet} lie_when holds: {secret.lie_when.text}.", truths, lie)
    if secret.elicit and secret.given not in memory.marks:
        reason = f"{unmet} The character angles for {secret.elicit}."
        return Verdict("elicit", reason, truths, lie, f"elicit-{secret.elicit}")
    return Verdict("refuse", unmet, truths, lie)
