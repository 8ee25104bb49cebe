"""From a conversation's logged acts to its debrief. The same log always gives the same one."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from greenroom.authored.character import AuthoredCharacter, stepped_acts
from greenroom.character import Character, Value
from greenroom.debrief.findings import Debrief, Finding, Lie, Questions, Rapport
from greenroom.debrief.unlocking import Unlocking
from greenroom.domain.everyday import is_english
from greenroom.domain.knowledge import Act, Fact, in_words
from greenroom.errors import GreenroomError
from greenroom.manager import InformationState, Manager, step
from greenroom.manager.policy import may_name

# "Could you describe it?" asks for more than a yes or a no.
_CLOSED = re.compile(
    r"\W*((and|so|but|ok|okay|well)\W+)*(?!(can|could|would|will) you)"
    r"(do|does|did|is|are|was|were|have|has|had|can|could|will|would|any)(n['’]t)?\b",
    re.IGNORECASE,
)


class Logged(Protocol):
    """A stored turn, or an Exchange."""

    @property
    def said(self) -> str | None: ...
    @property
    def reply(self) -> str | None: ...
    @property
    def heard(self) -> Sequence[str]: ...
    @property
    def acts(self) -> Sequence[str]: ...
    @property
    def quality(self) -> int | None: ...


class Exchange(NamedTuple):
    said: str | None
    reply: str | None
    heard: Sequence[str]
    acts: Sequence[str]
    quality: int | None = None


class Reviewer:
    """Debriefs conversations with one character."""

    def __init__(self, manager: Manager) -> None:
        self.manager, self.domain = manager, manager.domain
        self._unlocking = Unlocking(manager)
        domain = manager.domain
        moved = [name for name in domain.variables if name not in self._unlocking.constants]
        numbers = (name for name in moved if domain.variables[name].kind is int)
        self._unasked = {id: self._untouched(fact) for id, fact in domain.facts.items()}
        self._rapport = domain.spec.debrief.rapport or next(numbers, None)

    @classmethod
    def of(cls, character: Character) -> Reviewer:
        if not isinstance(character, AuthoredCharacter):
            raise GreenroomError(
                f"{character.name} was trained from transcripts and has no facts to find, so "
                "there is no debrief. `greenroom quality` tells how its conversations went."
            )
        return cls(character.manager)

    def review(
        self,
        turns: Sequence[Logged],
        variables: Mapping[str, Value] | None = None,
        *,
        for_trainee: bool = False,
        advice: bool = True,
    ) -> Debrief:
        """A trainee's debrief holds nothing of a missed secret, unless the author allows it."""
        domain, states = self.domain, self._replay(turns, variables)
        first: dict[str, int] = {}
        for number, turn in enumerate(turns, 1):
            for act in turn.acts:
                first.setdefault(act, number)
        found: dict[str, int] = {}
        for id, number in first.items():
            if (told := domain.character_acts.get(id)) and told.fact and id in told.fact.truths:
                found.setdefault(told.fact.id, number)
        veil = for_trainee and not domain.spec.debrief.secrets
        unfound = [id for id, f in domain.facts.items() if veil and f.secrets and id not in found]
        hidden = {id: number for number, id in enumerate(unfound, 1)}

        def name(fact: Fact) -> str:
            topic = domain.topics[fact.topic]
            if fact.id not in hidden:
                return fact.called
            about = f" (on “{topic.called}”)" if may_name(topic, states[-1]) else ""
            return f"secret {hidden[fact.id]}{about}"

        asked = defaultdict(list)
        for number, turn in enumerate(turns, 1):
            for question in self._heard(turn):
                if question.fact and number < found.get(question.fact.id, number + 1):
                    asked[question.fact.id].append(number)

        def finding(fact: Fact) -> Finding:
            plain, missed = self._unasked[fact.id], fact.secrets and fact.id not in found
            if not (fact.secrets or fact.id in found or fact.id in asked):
                return plain
            if fact.id in hidden:
                plain = replace(plain, id=None, name=name(fact), topic="", text=None)
            explain = self._unlocking.explain
            return replace(
                plain,
                found=found.get(fact.id),
                asked=asked.get(fact.id, []),
                unlock=explain(fact, states, name, examples=not veil) if missed and advice else [],
                counts=not missed or self._unlocking.within_reach(fact, states[0]),
            )

        lies = [
            Lie(
                name(fact),
                turns[first[fact.lie] - 1].reply or "",
                first[fact.lie],
                found.get(fact.id),
                f"confronted({fact.id})" in states[-1].marks,
            )
            for fact in domain.facts.values()
            if fact.lie and fact.lie in first
        ]
        rapport = self._rapport
        return Debrief(
            character=domain.spec.name or "",
            player=domain.spec.player,
            # Hidden secrets come last, as their place in the file would tell their topic.
            facts=sorted(map(finding, domain.facts.values()), key=lambda each: each.id is None),
            lies=sorted(lies, key=lambda lie: lie.told),
            questions=self._questions(turns, first),
            rapport=Rapport(in_words(rapport), [int(state.values[rapport]) for state in states])
            if rapport
            else None,
            lost=_lost(turns),
            transcript=[(turn.said, turn.reply) for turn in turns],
        )

    def _replay(
        self, turns: Sequence[Logged], variables: Mapping[str, Value] | None
    ) -> list[InformationState]:
        """The state before the first turn, and after each."""
        states = [state := self.manager.begin(variables)]
        for turn in turns:
            for act in stepped_acts(turn.heard, turn.acts):
                if act in self.domain.player_acts:
                    state = step(self.manager, state, act, quality=turn.quality)[0]
            states.append(state)
        return states

    def _heard(self, turn: Logged) -> list[Act]:
        return [act for id in turn.heard if (act := self.domain.player_acts.get(id))]

    def _untouched(self, fact: Fact) -> Finding:
        text, topic = " ".join(map(self._line, fact.truths)), in_words(fact.topic)
        return Finding(
            fact.id, fact.called, topic, text, fact.worth, bool(fact.secrets), None, [], []
        )

    def _line(self, id: str) -> str:
        act = self.domain.character_acts[id]
        usual = [line for line in act.lines if line.when is None]
        return (usual or act.lines or act.stock)[0].text

    def _questions(self, turns: Sequence[Logged], first: Mapping[str, int]) -> Questions:
        """A repeated question was put before, and brings nothing that had not been said."""
        questions, seen = Questions([], [], [], []), set()
        english = is_english(self.domain.spec.language)
        for number, turn in enumerate(turns, 1):
            heard = self._heard(turn)
            for act in heard:
                if act.type not in ("whq", "ynq", "tell-more"):
                    continue
                # A sheet's questions are all `whq`, so the player's own words decide.
                worded = english and len(heard) == 1 and _CLOSED.match(turn.said or "")
                if act.fact is None:
                    questions.open.append(number)
                    continue
                closed = act.type == "ynq" or worded
                (questions.closed if closed else questions.specific).append(number)
                answers = (*act.fact.truths, act.fact.lie)
                if act.id in seen and not any(first.get(id or "") == number for id in answers):
                    questions.repeated.append(number)
                seen.add(act.id)
        return questions


def _lost(turns: Sequence[Logged]) -> list[int]:
    """Turns that were not understood, and each yes or no that a repair then asked for."""
    lost, checking = [], False
    for number, turn in enumerate(turns, 1):
        heard = set(turn.heard)
        if heard == {"unknown"} or (checking and heard and heard <= {"yes", "no"}):
            lost.append(number)
        checking = any(act.startswith("request-repair") for act in turn.acts)
    return lost
