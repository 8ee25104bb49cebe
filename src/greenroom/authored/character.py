"""An authored character: hearing, the manager and wording, joined into one turn."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from greenroom.authored.examples import train_understander
from greenroom.authored.hearing import SURE, Heard, Hearing
from greenroom.authored.speaking import Speech, as_lines_see_it
from greenroom.character import Character, Reply, SpokenLine, State, Utterance, Value, first_guess
from greenroom.manager import InformationState, Manager, step
from greenroom.understanding import Understander

FALLBACK = "fallback"
"""The act of a reply that came from the trained fallback."""


class AuthoredCharacter(Character):
    def __init__(
        self,
        manager: Manager,
        fallback: Character | None = None,
        understander: Understander | None = None,
    ) -> None:
        self.manager = manager
        self.domain = domain = manager.domain
        self.fallback = fallback
        self.hearing = Hearing(domain, understander or train_understander(manager))
        self.name = domain.spec.name or ""
        self.player = domain.spec.player
        self.language = domain.spec.language
        self.reads_quality = "quality" in domain.scope.used
        self.scene = domain.spec.scene.strip()
        self.warnings = tuple(domain.source.problems)
        self.sources = (*files_of(manager), *(fallback.sources if fallback else ()))

    def begin(self, *, seed: int = 0, variables: Mapping[str, Value] | None = None) -> State:
        return {
            "seed": seed,
            "manager": self.manager.dump(self.manager.begin(variables)),
            "uses": {},
            "last": None,
            "choices": [],
            "fallback": self.fallback.begin(seed=seed) if self.fallback else None,
        }

    def respond(
        self, state: State, said: Utterance, *, quality: int | None = None
    ) -> tuple[State, Reply]:
        now = self.manager.restore(state["manager"])
        heard = self.hearing.hear(said, now, state["choices"])
        if self.fallback and heard[0].act == "unknown" and not now.ended:
            inner, reply = self.fallback.respond(state["fallback"], said)
            if reply.acts != ["request-repair"]:
                return self._fall_back(state | {"fallback": inner}, now, heard, reply, quality)
        return self._take_turn(state, now, heard, quality, first_guess(said))

    def perform(self, state: State, act: str, *, quality: int | None = None) -> tuple[State, Reply]:
        now = self.manager.restore(state["manager"])
        return self._take_turn(state, now, [Heard(act, 1.0)], quality)

    def vocabulary(self) -> list[str]:
        names = [self.name, *re.findall(r"(?<=[a-z,] )[A-Z]\w+", self.scene)]
        for topic in self.domain.topics.values():
            if topic.secret is None:
                names += [topic.called] if topic.mention else []
                names += (fact.called for fact in topic.facts if not fact.secrets)
        return list(dict.fromkeys(names))

    def _take_turn(
        self,
        state: State,
        now: InformationState,
        heard: list[Heard],
        quality: int | None,
        words: str = "",
    ) -> tuple[State, Reply]:
        speech = Speech(self.domain, state["seed"], dict(state["uses"]), said=words)
        if heard[0].act == "repeat" and state["last"] and not now.ended:
            speech.repeat(state["last"])
            return self._finish(state, now, heard, speech, state["choices"])
        may_ask = self.domain.spec.grounding.clarify and len(heard) == 1 and not state["choices"]
        if may_ask and (rivals := self.hearing.rivals(heard[0], now)):
            # To the manager this is one more repair. Should it do anything else, it has its way.
            after, acts, _ = step(self.manager, now, "unknown", quality=quality)
            if len(acts) == 1 and acts[0].startswith("request-repair"):
                speech.offer_choice(*rivals, after)
                unknown = [heard[0]._replace(act="unknown")]
                return self._finish(state, after, unknown, speech, [act.id for act in rivals])
        taken: list[Heard] = []
        for each in heard:
            if not (taken and (now.ended or self._just_answered(each.act, speech))):
                now = self._step(now, each, speech, quality)
                taken.append(each)
        return self._finish(state, now, taken, speech)

    def _just_answered(self, act: str, speech: Speech) -> bool:
        """An offer can release the pending question that the player goes on to ask again."""
        fact = self.domain.player_acts[act].fact
        return fact is not None and any(said in fact.truths for said in speech.acts)

    def _step(
        self, now: InformationState, heard: Heard, speech: Speech, quality: int | None
    ) -> InformationState:
        unsure = heard.confidence < SURE
        after, acts, reasons = step(self.manager, now, heard.act, quality=quality, unsure=unsure)
        # The statement that follows a yes or no is right however the question was turned.
        keep = [
            index
            for index, act in enumerate(acts)
            if not (heard.negative and act in ("yes", "no") and index + 1 < len(acts))
        ]
        memory = as_lines_see_it(now, after)
        speech.add([acts[index] for index in keep], [reasons[index] for index in keep], memory)
        return after

    def _fall_back(
        self,
        state: State,
        now: InformationState,
        heard: list[Heard],
        reply: Reply,
        quality: int | None,
    ) -> tuple[State, Reply]:
        after, acts, reasons = step(self.manager, now, "offtopic", quality=quality)
        speech = Speech(self.domain, state["seed"], dict(state["uses"]), [FALLBACK])
        speech.reasons.append("fallback: The player was not understood, so the fallback answered.")
        speech.lines.append(SpokenLine(FALLBACK, reply.text))
        speech.add(acts[1:], reasons[1:], after)
        return self._finish(state, after, heard, speech)

    def _finish(
        self,
        state: State,
        after: InformationState,
        heard: list[Heard],
        speech: Speech,
        choices: Sequence[str] = (),
    ) -> tuple[State, Reply]:
        reply = Reply(
            text=" ".join(line.text for line in speech.lines),
            heard=[each.act for each in heard],
            acts=speech.acts,
            reasons=speech.reasons,
            confidence=min(each.confidence for each in heard),
            lines=speech.lines,
            closed=speech.acts[-1] == "closing",
            ended=after.ended,
            ranked=list(heard[0].ranked),
        )
        changes = {"uses": speech.uses, "last": speech.dump(), "choices": list(choices)}
        return state | changes | {"manager": self.manager.dump(after)}, reply


def stepped_acts(heard: Sequence[str], acts: Sequence[str]) -> Sequence[str]:
    """The acts that went through `step` in a logged turn, for replay without an encoder."""
    return ["offtopic"] if FALLBACK in acts and "repeat" not in heard else heard


def files_of(manager: Manager) -> tuple[Path, ...]:
    """The character's file, then its includes, its own charts and its recordings."""
    domain = manager.domain
    charts = (domain.source.path(("charts", i), name) for i, name in enumerate(domain.spec.charts))
    acts = domain.character_acts.values()
    media = (line.media for act in acts for line in act.lines + act.confess + act.stock)
    return tuple(dict.fromkeys([*domain.files, *charts, *filter(None, media)]))
