"""What the player meant, given where the conversation stands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from greenroom.character import Utterance
from greenroom.domain import Act, Domain
from greenroom.domain.everyday import is_english
from greenroom.manager import InformationState
from greenroom.manager.policy import may_name
from greenroom.manager.turn import NO, YES
from greenroom.understanding import Interpretation, Understander
from greenroom.understanding.clauses import (
    is_open_question,
    is_request,
    leans_on_topic,
    split_clauses,
    with_topic,
)
from greenroom.understanding.negation import Negation

MAX_LENGTH = 2000
MAX_GUESSES = 10

SURE = 0.5
"""Below this confidence the character is unsure of what it heard."""
CLOSE = 0.8
"""A runner-up with this share of the best act's chance is worth asking about."""

# Log-odds for the acts that the conversation makes likely.
ON_TOPIC, LEANING, EXPECTED, OFFERED_CHOICE = 0.5, 2.5, 1.0, 2.0

_PROMISES = ("offer", "response-offer", "accept", "yes")
_QUESTIONS = ("whq", "ynq")
_STATEMENTS = ("threat", "compliment", "insult", "assert", "answer")
_FILLERS = ("ack", "accept", "yes", "no", "reject", "repeat", "tell-more", "offtopic")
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
        self._whole = {_bare(text) for act in self._acts.values() for text in act.examples}
        self._whole |= {_bare(text) for act in self._acts.values() for text in act.builtin}
        self._about: dict[str | None, list[str]] = {}
        if len(domain.topics) > 1:
            for act in self._acts.values():
                if act.topic and act.type != "set-topic":
                    self._about.setdefault(act.topic.id, []).append(act.id)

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
        clauses = split_clauses(text)
        heard = []
        if len(clauses) > 1 and _bare(text) not in self._whole:
            heard = self._several(text, clauses, state, choices)
        if len(heard) < 2:
            whole = self._clause(text, state, choices)
            # The words around a question help to place it. Any other act they only blur.
            if not heard or (whole.confidence >= SURE and self._places(whole, heard[0])):
                heard = [whole]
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
            act = self._acts[heard.act]
            if heard.act == "unknown" or heard.confidence < SURE:
                continue
            if act.type in _QUESTIONS and not is_request(clause):
                # "That sounds painful." leads up to a question, and is none itself.
                continue
            if act.type in _FILLERS:
                # Only an opening yes or no answers the character; "Okay." may just be a start.
                answers = index == 0 and state.awaiting and act.type in YES + NO
                hedged = act.type in YES and self._negation.refuses(text)
                if not answers or hedged or _bare(clause) in ("ok", "okay", "all right", "alright"):
                    continue
            if act.type == "offer":
                # In "I can't pay, but this stays between us", the offer is the answer.
                found = {key: each for key, each in found.items() if key not in NO}
            found.setdefault(act.fact.id if act.fact else act.id, heard)
            if act.topic:
                state = state._replace(topic=act.topic.id)
        # "Tell me about the van. Who drove it?" asks one thing.
        narrowed = {fact.topic for key in found if (fact := self.domain.facts.get(key))}
        return [h for key, h in found.items() if key.removeprefix("whq:") not in narrowed]

    def _clause(self, text: str, state: InformationState, choices: Sequence[str]) -> Heard:
        reading = self._interpret(text, state, choices)
        act, confidence = self._acts[reading.label], reading.confidence
        if act.fact:
            # The questions about one fact have much the same answer, so their chances add up.
            same = (chance for id, chance in reading.ranked if self._acts[id].fact is act.fact)
            if act.type == "ynq" and is_open_question(text) and _bare(text) not in self._whole:
                act = self._acts[f"whq:{act.fact.id}"]
            negative = act.type == "ynq" and self._negation.read(text).has_negation
            return Heard(act.id, min(max(confidence, sum(same)), 1.0), reading.ranked, negative)
        if act.type in NO and self._negation.reassures(text) and _bare(text) not in self._whole:
            # It only sounds like "I won't do that". Was it the offer that the character wants?
            wanted = (state.awaiting or "").removeprefix("elicit-")
            if wanted in dict(reading.ranked[:3]) and any(
                self._negation.read(example).has_negation for example in self._acts[wanted].examples
            ):
                act = self._acts[wanted]
        promise = act.type in _PROMISES
        if (promise or act.type in _STATEMENTS) and self._negation.reverses(
            text, act.examples + act.builtin, promise=promise
        ):
            opposite = "reject" if promise else "unknown" if act.type == "answer" else "ack"
            return Heard(opposite, confidence, reading.ranked)
        if act.type == "unknown" and state.awaiting and self._negation.refuses(text):
            return Heard("reject", SURE, reading.ranked)
        return Heard(act.id, confidence, reading.ranked)

    def _interpret(
        self, text: str, state: InformationState, choices: Sequence[str]
    ) -> Interpretation:
        on_topic = self._about.get(state.topic, ())
        leaning = bool(on_topic) and leans_on_topic(text)
        bias = dict.fromkeys(on_topic, LEANING if leaning else ON_TOPIC)
        bias |= dict.fromkeys(self._expected(state), EXPECTED) | dict.fromkeys(
            choices, OFFERED_CHOICE
        )
        reading = self.understander.interpret(text, bias=bias)
        if leaning and state.topic and (reading.label == "unknown" or reading.confidence < SURE):
            topic = self.domain.topics[state.topic]
            if may_name(topic, state):
                second = self.understander.interpret(with_topic(text, topic.called), bias=bias)
                # The topic's name must only tip the balance, not be all that was understood.
                fact = self._acts[second.label].fact
                if fact in topic.facts and second.label in dict(reading.ranked[:2]):
                    return second
        return reading

    def _expected(self, state: InformationState) -> list[str]:
        if state.awaiting is None:
            return []
        asked = self.domain.character_acts[state.awaiting]
        if asked.type == "ask":
            answers = self.domain.spec.questions[asked.subject].answers
            return [*YES, *NO, *(f"answer:{asked.subject}.{name}" for name in answers)]
        named = (
            f"response-{asked.id}" if asked.type == "offer" else asked.id.removeprefix("elicit-")
        )
        return [*YES, *NO, *([named] if named in self._acts else [])]


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _sureness(heard: list[Heard]) -> float:
    return min(0.0 if each.act == "unknown" else each.confidence for each in heard)
