"""The information state while a turn is under way, and how each act updates it."""

from __future__ import annotations

from typing import get_args

from greenroom.domain.conditions import Node, Situation
from greenroom.domain.knowledge import Act, Domain, Effect
from greenroom.domain.parsing import Kind
from greenroom.manager.policy import NO_QUESTION, Outcome, Verdict, decide, said_mark
from greenroom.manager.state import InformationState

_FLAGS = ("agreeing", "denying", "repeating", "eliciting", "grounding-due")
SITUATIONS: dict[str, tuple[Node, Kind]] = {
    "verdict": (Situation("outcome"), get_args(Outcome)),
    **{name: (Situation(name.replace("-", "_")), bool) for name in _FLAGS},
}
"""What a chart's conditions can ask, beyond what an author's can."""

COUNTED = {
    "offer": "offers",
    "threat": "threats",
    "compliment": "compliments",
    "insult": "insults",
}
AWAIT_AN_ANSWER = ("elicit-offer", "elicit-threat", "offer", "ask", "request-repair-object")
YES, NO = ("yes", "accept"), ("no", "reject")


class Turn:
    """A scratch copy of the state. It is also the `Memory` that conditions read."""

    __slots__ = (
        "_verdict",
        "answered",
        "awaiting",
        "caught",
        "charts",
        "domain",
        "ended",
        "grounding_due",
        "heard",
        "marks",
        "question",
        "topic",
        "values",
    )

    def __init__(self, domain: Domain, state: InformationState, act: Act) -> None:
        self.domain = domain
        self.charts = list(state.charts)
        self.values = dict(state.values)
        self.marks = state.marks
        self.topic = state.topic
        self.question = state.question
        self.answered = domain.character_acts[state.awaiting] if state.awaiting else None
        self.awaiting: str | None = None
        self.ended = self.caught = self.grounding_due = False
        self.heard = self._in_context(act)
        self._verdict: Verdict | None = None

    def _in_context(self, act: Act) -> Act:
        """The act that a yes, a no or "tell me more" amounts to here."""
        acts, asked = self.domain.player_acts, self.answered
        if act.type == "tell-more":
            question = acts.get(f"whq:{self.topic}")
            return (
                question
                if question and (question.examples or question.builtin)
                else acts["unknown"]
            )
        if asked is None or act.type not in YES + NO:
            return act
        if asked.type == "ask":
            return acts.get(f"answer:{asked.subject}.{'yes' if act.type in YES else 'no'}", act)
        if act.type in YES and asked.type == "offer":
            return acts[f"response-{asked.id}"]
        if act.type in YES and self.eliciting:
            return acts[asked.id.removeprefix("elicit-")]
        return act

    def hear(self, *, unsure: bool) -> None:
        """Update the state with the player's act."""
        act, asked = self.heard, self.answered
        self.count("turns")
        if act.topic:
            if act.topic.id != self.topic:
                setting = self.domain.spec.grounding.repeat_back
                self.grounding_due = setting == "always" or (unsure and setting == "unsure")
            self.topic = act.topic.id
            if act.type != "set-topic":
                self.question = act.id
        if act.mark and self.counts(act):
            self.caught = act.type == "confront"
            if self.mark(act.mark) or act.type == "insult":
                self.apply(act.effect)
                if act.type in COUNTED:
                    self.count(COUNTED[act.type])
            if act.type == "answer":
                self.mark(f"answered({act.subject.partition('.')[0]})")
        elif asked and act.type in NO:
            if asked.type == "offer":
                self.mark(f"rejected({asked.subject})")
            elif asked.type == "request-repair-object":
                self.topic = None

    def counts(self, act: Act) -> bool:
        """Whether the ground for this act of the player's has been laid."""
        if act.type == "response-offer":
            return f"proposed({act.subject})" in self.marks
        if act.type == "answer":
            question = act.subject.partition(".")[0]
            return f"posed({question})" in self.marks and (
                f"answered({question})" not in self.marks or act.mark in self.marks
            )
        if act.type == "confront" and (fact := act.fact):
            known = f"told({fact.evidence})" in self.marks
            return known and fact.lied in self.marks and fact.told not in self.marks
        return True

    def speak(self, act: Act) -> None:
        """Update the state with one of the character's acts."""
        if fact := act.fact:
            self.topic = fact.topic
            if act.type == "assert-lie":
                self.mark(fact.lied)
            else:
                if len(fact.truths) > 1:
                    self.mark(said_mark(act.id))
                if self.mark(fact.told):
                    self.apply(fact.effect)
        elif act.mark:
            self.mark(act.mark)
        if act.type in AWAIT_AN_ANSWER:
            self.awaiting = act.id

    def mark(self, mark: str) -> bool:
        """Remember that something happened, and return whether that is news."""
        if mark in self.marks:
            return False
        self.marks = self.marks | {mark}
        self.reconsider()
        return True

    def count(self, name: str) -> None:
        self.values[name] = int(self.values[name]) + 1

    def apply(self, effect: Effect) -> None:
        for name, change in effect:
            if type(change) is int:
                change += int(self.values[name])
            self.values[name] = self.domain.variables[name].clamp(change)
            self.reconsider()

    def reconsider(self) -> None:
        """Something that the verdict may rest on has changed."""
        self._verdict = None

    @property
    def verdict(self) -> Verdict:
        if self._verdict is None:
            question = self.domain.player_acts[self.question] if self.question else None
            self._verdict = decide(question, self) if question else NO_QUESTION
        return self._verdict

    @property
    def outcome(self) -> Outcome:
        return self.verdict.outcome

    @property
    def agreeing(self) -> bool:
        return self.verdict.agrees is True

    @property
    def denying(self) -> bool:
        return self.verdict.agrees is False

    @property
    def repeating(self) -> bool:
        return self.verdict.repeats and self.domain.spec.grounding.repeat_self

    @property
    def eliciting(self) -> bool:
        return self.answered is not None and self.answered.type.startswith("elicit-")
