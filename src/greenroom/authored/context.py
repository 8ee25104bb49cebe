"""An understander's reading of one clause, weighed by its form and by what went before."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence

from greenroom.domain import Act, Domain, Fact, Topic
from greenroom.manager import InformationState
from greenroom.manager.policy import may_name
from greenroom.manager.turn import NO, YES
from greenroom.understanding import Interpretation, Understander
from greenroom.understanding.clauses import (
    addresses_listener,
    follow_up,
    is_commitment,
    is_doubt,
    is_question,
    leans_on_topic,
    speaks_of_another,
    with_topic,
)
from greenroom.understanding.negation import expanded

SURE = 0.5
"""Below this confidence the character is unsure of what it heard."""

# Log-odds for the acts that the conversation, or the form of the words, makes likely.
ON_TOPIC, LEANING, EXPECTED, OFFERED_CHOICE, COMMITTED = 0.5, 2.5, 1.0, 2.0, 1.0

ANSWERS = (*YES, *NO, "ack")
FILLERS = (*ANSWERS, "repeat", "tell-more", "offtopic")
_REPLIES = ("assert:", "assert-lie:", "elicit-", "refuse-answer", "request-repair")


class Context:
    """What one character's acts say about which of them a clause can be."""

    def __init__(self, domain: Domain, understander: Understander) -> None:
        self.domain = domain
        self.understander = understander
        self._acts = acts = domain.player_acts
        self._own = {bare(text): text for act in acts.values() for text in act.examples}
        self._examples = {bare(text): text for act in acts.values() for text in act.builtin}
        self._examples |= self._own
        self._deeds = [act.id for act in acts.values() if act.type in ("offer", "threat", "assert")]
        self._about: dict[str, list[str]] = {}
        if len(domain.topics) > 1:
            for act in acts.values():
                if act.topic and act.type != "set-topic":
                    self._about.setdefault(act.topic.id, []).append(act.id)

    def is_example(self, text: str) -> bool:
        """Whether these very words are listed under some act."""
        return bare(text) in self._examples

    def interpret(
        self, text: str, state: InformationState, choices: Sequence[str]
    ) -> Interpretation:
        key = bare(text)
        if key in self._examples and _words(self._examples[key]) != _words(text):
            # To an encoder, "I do not believe you" is some way from "I don't believe you".
            text = self._examples[key]
        # "Why not?" accepts only if there is something to accept.
        settled = key in (self._examples if state.awaiting else self._own)
        asks = None if settled else follow_up(text)
        topics = self._topics(state)
        on_topic = [act for topic in topics for act in self._about.get(topic.id, ())]
        leaning = bool(on_topic) and bool(asks or leans_on_topic(text))
        bias = dict.fromkeys(on_topic, LEANING if leaning else ON_TOPIC)
        bias |= dict.fromkeys(self._deeds if is_commitment(text) else (), COMMITTED)
        bias |= dict.fromkeys(self._expected(state), EXPECTED)
        bias |= dict.fromkeys(choices, OFFERED_CHOICE)
        reading = self.understander.interpret(text, bias=bias)
        if asks and state.question:
            return self._followed_up(asks, reading, state, on_topic)
        if key in self._examples:
            return reading
        if is_doubt(text) and self._acts[reading.label].type in (*FILLERS, "unknown"):
            # The answer is put to the character again, who stands by it.
            return _as(state.question if self._under_discussion(state) else None, reading)
        if leaning and (reading.label == "unknown" or reading.confidence < SURE):
            reading = self._within_topic(text, reading, topics[-1], state, bias)
        if is_question(text):
            reading = self._without(reading, lambda act: act.type in ANSWERS)
        if on_topic and speaks_of_another(text):
            # Within the player's own topic, "he" may be the one whom "your brother" named.
            own = topics[-1]
            reading = self._without(reading, lambda act: act.topic is not own and _personal(act))
        return reading

    def _topics(self, state: InformationState) -> list[Topic]:
        """The current topic, and then the player's if the character has strayed from it."""
        if state.topic is None:
            return []
        current = self.domain.topics[state.topic]
        asked = self._acts[state.question].topic if state.question else None
        strayed = asked is not current and self._volunteered(state)
        return [current, asked] if asked and strayed else [current]

    def _volunteered(self, state: InformationState) -> bool:
        return any(
            each.volunteer and each.volunteer.topic == state.topic and each.mark in state.marks
            for each in self.domain.initiatives
        )

    def _under_discussion(self, state: InformationState) -> Fact | None:
        """The fact last asked for, unless the character has since spoken of something else."""
        if state.question and any(act.startswith(_REPLIES) for act in state.last):
            return self._acts[state.question].fact
        return None

    def _followed_up(
        self, asks: str, reading: Interpretation, state: InformationState, on_topic: list[str]
    ) -> Interpretation:
        """A bare "Who?" or "How much?" is about the last answer, or at least about its topic."""
        if fact := self._under_discussion(state):
            whole = self._acts[f"whq:{fact.id}"]
            if any(bare(example).startswith(f"{asks} ") for example in whole.examples):
                return _as(whole.id, reading)
        if on_topic:
            return self._without(reading, lambda act: act.id not in on_topic)
        return self._without(reading, lambda act: act.type in FILLERS)

    def _without(self, reading: Interpretation, unfit: Callable[[Act], bool]) -> Interpretation:
        """If the best act cannot be meant, the next one is taken only if it then stands out."""
        if reading.label == "unknown" or not unfit(self._acts[reading.label]):
            return reading
        kept = [(id, chance) for id, chance in reading.ranked if not unfit(self._acts[id])]
        left = 1 - sum(chance for id, chance in reading.ranked if unfit(self._acts[id]))
        if kept and kept[0][1] >= SURE * left > 0:
            ranked = tuple((id, min(chance / left, 1.0)) for id, chance in kept)
            return Interpretation(*ranked[0], ranked)
        return _as(None, reading)

    def _within_topic(
        self,
        text: str,
        reading: Interpretation,
        topic: Topic,
        state: InformationState,
        bias: dict[str, float],
    ) -> Interpretation:
        """A second try at a clause whose pronoun stands for most of its meaning."""
        if may_name(topic, state):
            second = self.understander.interpret(with_topic(text, topic.called), bias=bias)
            # The topic's name must only tip the balance, not be all that was understood.
            fact = self._acts[second.label].fact
            if fact in topic.facts and second.label in dict(reading.ranked[:2]):
                return second
        best, chance = reading.ranked[0]
        unaided = max(reading.ranked, key=lambda each: each[1] / math.exp(bias.get(each[0], 0)))
        fact = self._acts[best].fact
        if fact in topic.facts and unaided[0] == best and chance >= SURE:
            # The words and the topic point to the same fact, each without the other.
            return _as(best, reading)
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


def bare(text: str) -> str:
    """The words alone, with "don't" and "do not" made the same."""
    return " ".join(_words(expanded(text)))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _as(act: str | None, reading: Interpretation) -> Interpretation:
    if act is None:
        return Interpretation("unknown", reading.confidence, reading.ranked)
    return Interpretation(act, max(dict(reading.ranked).get(act, 0), SURE), reading.ranked)


def _personal(act: Act) -> bool:
    """Whether it is only ever asked of the character's own self."""
    return bool(act.fact and act.examples) and all(map(addresses_listener, act.examples))
