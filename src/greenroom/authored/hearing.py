"""What the player meant, given where the conversation stands."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from greenroom.authored.context import FILLERS, SURE, Context, bare
from greenroom.character import Utterance
from greenroom.domain import Act, Domain
from greenroom.domain.everyday import is_english
from greenroom.manager import InformationState
from greenroom.manager.turn import NO, YES
from greenroom.understanding import Understander
from greenroom.understanding.clauses import (
    MAX_CLAUSES,
    has_tag,
    is_open_question,
    is_request,
    split_clauses,
    split_conjuncts,
)
from greenroom.understanding.negation import Negation

__all__ = ["MAX_LENGTH", "SURE", "Heard", "Hearing"]

MAX_LENGTH = 2000
MAX_GUESSES = 10

CLOSE = 0.8
"""A runner-up with this share of the best act's chance is worth asking about."""

_PROMISES = ("offer", "response-offer", "accept", "yes")
_QUESTIONS = ("whq", "ynq")
_STATEMENTS = ("threat", "compliment", "insult", "assert", "answer")
_DEEDS = ("offer", "threat", "compliment", "insult", "assert")
_ORDINAL = re.compile(
    r"\W*(?:the |number )?(?:(first|former|1|one)|second|latter|last|2|two)(?: one)?\W*", re.I
)


class Heard(NamedTuple):
    """One act of the player's."""

    act: str
    confidence: float
    ranked: tuple[tuple[str, float], ...] = ()
    """The likeliest acts, with their chances."""
    negative: bool = False
    """It was put in the negative, so a bare yes or no could be taken either way."""


NOTHING = Heard("unknown", 0.0)


class Hearing:
    """An understander, with the knowledge needed to read its results in context."""

    def __init__(self, domain: Domain, understander: Understander) -> None:
        self.domain = domain
        self.understander = understander
        self._acts = domain.player_acts
        self._negation = Negation(domain.spec.negations, english=is_english(domain.spec.language))
        self._context = Context(domain, understander)
        deeds = any(act.type in _DEEDS for act in self._acts.values())
        self._joins = deeds and self._negation.english

    def hear(self, said: Utterance, state: InformationState, choices: Sequence[str]) -> list[Heard]:
        """The acts in an utterance, in order. `choices` were just offered to the player."""
        best = [NOTHING]
        for guess in [said] if isinstance(said, str) else said[:MAX_GUESSES]:
            if guess.strip() and len(guess) <= MAX_LENGTH:
                heard = self._utterance(guess.encode(errors="ignore").decode(), state, choices)
                if _sureness(heard) >= SURE:
                    return heard
                best = heard if best == [NOTHING] else max(best, heard, key=_sureness)
        return best

    def rivals(self, heard: Heard, state: InformationState) -> tuple[Act, Act] | None:
        """Two questions that are too close to call, and that can be put to the player."""
        if heard.confidence >= SURE or heard.act == "unknown" or len(heard.ranked) < 2:
            return None
        (first, chance), (second, other_chance) = heard.ranked[:2]
        one, other = self._acts[first], self._acts[second]
        if first != heard.act or other_chance < CLOSE * chance or one.fact is other.fact:
            return None
        for act in (one, other):
            # An example's wording may give a secret away, even if the author did not mean it to.
            hidden = act.fact is None or (act.fact.secrets and act.fact.told not in state.marks)
            if hidden or not act.examples:
                return None
        return one, other

    def _utterance(self, text: str, state: InformationState, choices: Sequence[str]) -> list[Heard]:
        if choices and (ordinal := _ORDINAL.fullmatch(text)):
            return [Heard(choices[0 if ordinal[1] else 1], 1.0)]
        clauses = [text] if self._context.is_example(text) else split_clauses(text)
        heard = self._several(text, clauses, state, choices) if len(clauses) > 1 else []
        if len(heard) < 2:
            whole = self._clause(text, state, choices)
            # The words around a question help to place it. Any other act they only blur.
            if not heard or (whole.confidence >= SURE and self._places(whole, heard[0])):
                heard = (len(clauses) == 1 and self._joined(text, whole, state)) or [whole]
            elif [each.act for each in heard] == ["greeting"] and is_request(clauses[-1]):
                # A bare hello would leave the player to think that their question was heard.
                last = self._clause(clauses[-1], state, choices)
                heard += [last] if last.act == "unknown" else []
        if choices and heard[0].act in YES + NO:
            heard[0] = Heard(choices[0], 1.0) if heard[0].act in YES else NOTHING
        return heard

    def _places(self, whole: Heard, part: Heard) -> bool:
        """Whether both are questions, and the whole is no vaguer than its part."""
        outer, inner = self._acts[whole.act], self._acts[part.act]
        return bool(outer.topic and inner.topic and (outer.fact or not inner.fact))

    def _several(
        self, text: str, clauses: list[str], state: InformationState, choices: Sequence[str]
    ) -> list[Heard]:
        found: dict[str, Heard] = {}
        for index, clause in enumerate(clauses):
            heard = self._clause(clause, state, choices)
            if joined := self._joined(clause, heard, state):
                found |= {each.act: each for each in joined[:-1]}
                heard = joined[-1]
            act = self._acts[heard.act]
            if heard.act == "unknown" or heard.confidence < SURE:
                continue
            if act.type in _QUESTIONS and not is_request(clause):
                # "That sounds painful." leads up to a question, and is none itself.
                continue
            if act.type in FILLERS:
                # Only an opening yes or no answers the character; "Okay." may just be a start.
                answers = index == 0 and state.awaiting and act.type in YES + NO
                hedged = act.type in YES and self._negation.refuses(text)
                if not answers or hedged or bare(clause) in ("ok", "okay", "all right", "alright"):
                    continue
            if act.type == "offer":
                # In "I can't pay, but this stays between us", the offer is the answer.
                found = {key: each for key, each in found.items() if key not in NO}
            if act.fact and act.fact.told in state.marks and self._presses(act, found.values()):
                continue
            found.setdefault(act.fact.id if act.fact else act.id, heard)
            if act.topic:
                state = state._replace(topic=act.topic.id)
        # "Tell me about the van. Who drove it?" asks one thing.
        narrowed = {fact.topic for key in found if (fact := self.domain.facts.get(key))}
        kept = [h for key, h in found.items() if key.removeprefix("whq:") not in narrowed]
        return kept[:MAX_CLAUSES]

    def _presses(self, question: Act, before: Iterable[Heard]) -> bool:
        """After "You said you had left", "how could you hear it?" only names the evidence."""
        lies = (self._acts[each.act].fact for each in before if each.act.startswith("confront:"))
        return any(lie and question.fact and lie.evidence == question.fact.id for lie in lies)

    def _joined(self, text: str, whole: Heard, state: InformationState) -> list[Heard]:
        """The acts of "We'll keep the staff and the name", if it holds more than was heard."""
        act = self._acts[whole.act]
        if not self._joins or act.type not in (*_DEEDS, "unknown"):
            return []
        parts = split_conjuncts(text)
        if len(parts) < 2 or self._context.is_example(text) or self._negation.refuses(text):
            return []
        found: dict[str, Heard] = {}
        for part in parts:
            heard = self._clause(part, state, ())
            if self._acts[heard.act].type in _DEEDS and heard.confidence >= SURE:
                found.setdefault(heard.act, heard)
            elif self._negation.read(part).has_negation:
                # Its "not" may reach over the parts that follow.
                break
        more = len(found) > 1 or (whole.confidence < SURE and whole.act not in found)
        return list(found.values()) if more else []

    def _clause(self, text: str, state: InformationState, choices: Sequence[str]) -> Heard:
        reading = self._context.interpret(text, state, choices)
        act, confidence = self._acts[reading.label], reading.confidence
        if act.fact:
            # The questions about one fact have much the same answer, so their chances add up.
            same = (chance for id, chance in reading.ranked if self._acts[id].fact is act.fact)
            if act.type == "ynq" and is_open_question(text) and not self._context.is_example(text):
                act = self._acts[f"whq:{act.fact.id}"]
            negative = act.type == "ynq" and self._negation.read(text).has_negation
            return Heard(act.id, min(max(confidence, sum(same)), 1.0), reading.ranked, negative)
        if act.type in NO and not self._context.is_example(text):
            act = self._despite_negation(text, act, reading.ranked, state)
        promise = act.type in _PROMISES
        if (promise or (act.type in _STATEMENTS and not has_tag(text))) and self._negation.reverses(
            text, act.examples + act.builtin, promise=promise
        ):
            opposite = "reject" if promise else "unknown" if act.type == "answer" else "ack"
            return Heard(opposite, confidence, reading.ranked)
        if act.type == "unknown" and state.awaiting and self._negation.refuses(text):
            return Heard("reject", SURE, reading.ranked)
        return Heard(act.id, confidence, reading.ranked)

    def _despite_negation(
        self, text: str, refusal: Act, ranked: Sequence[tuple[str, float]], state: InformationState
    ) -> Act:
        """A reassurance only sounds like "I won't do that". Was it the offer that is wanted?"""
        vows = self._negation.vows(text) and not self._negation.refuses(text)
        if vows or self._negation.reassures(text):
            wanted = (state.awaiting or "").removeprefix("elicit-")
            if wanted in dict(ranked[:3]) and any(
                self._negation.read(example).has_negation for example in self._acts[wanted].examples
            ):
                return self._acts[wanted]
        return self._acts["unknown"] if vows else refusal


def _sureness(heard: list[Heard]) -> float:
    return min(0.0 if each.act == "unknown" else each.confidence for each in heard)
