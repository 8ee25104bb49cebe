"""The talks of a study. Where a person answers, each side's turns are stored by themselves.

A wizard either gives the words, or gives the meaning of the participant's words and lets the
character answer (Hajdinjak and Mihelič 2004). The character's state moves on only when it answers.
"""

from __future__ import annotations

import asyncio
import re
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from greenroom.authored.character import AuthoredCharacter
from greenroom.hosting import turns as taking
from greenroom.hosting.host import MAX_TURNS
from greenroom.hosting.log import log
from greenroom.hosting.refusals import Conflict, Ended, NotFound, Refusal
from greenroom.hosting.turns import Answer, Said
from greenroom.store import Change, StoredConversation, StoredTurn
from greenroom.store.records import Ending
from greenroom.store.studies_talks import StoredTalk
from greenroom.studies.plan import Cast, Task
from greenroom.studies.running import Runner, Step
from greenroom.studies.suggestions import Repertoire, Suggestion
from greenroom.studies.watching import Watcher

LIVE, AUTOMATIC = "wizard", "study"
"""The channels of talks in which a person answers, and of those in which the character does."""
WAIT_SECONDS = 4
"""A server that is told to stop waits for its open requests, so none may stay open for long."""
PRESENT_SECONDS = 20
HOLDING = "holding"

_FIELD = re.compile(r"\{[^{}]+\}")
Make = Callable[[StoredConversation, list[StoredTurn]], tuple[dict[str, Any], dict[str, Any]]]
"""Gives the fields of a conversation's next turn, and the conversation's own changes."""


@dataclass(frozen=True, slots=True)
class Seat:
    """One side of one talk."""

    talk: StoredTalk
    task: Task
    cast: Cast
    answering: bool
    """This is the character's side."""

    @property
    def id(self) -> str:
        return self.talk.conversation

    @property
    def part(self) -> dict[str, str]:
        """Whom a participant in this seat talks to, whom they play, and their scenario."""
        cast = self.cast
        if self.answering:
            return {"name": cast.player, "player": cast.name, "scene": cast.brief}
        return {"name": cast.name, "player": cast.player, "scene": cast.scene}


class Live:
    def __init__(self, runner: Runner) -> None:
        self.runner, self.host = runner, runner.host
        self._conversations = runner.host.store.conversations
        self._watcher = Watcher(runner.talks.revisions)
        self._repertoires = lru_cache(16)(self._repertoire)

    def begin(self, step: Step) -> None:
        """Start a step's talk, or join a partner who is waiting. Doing so again changes nothing."""
        if (cast := step.screen.cast) is None:
            raise NotFound("This page has no conversation.")
        automatic, seconds = cast.mode == "automatic", step.task.seconds
        conversation = taking.begin(
            self.host.library.edition(cast.version),
            seed=secrets.randbits(31),
            variables=cast.variables,
            character=cast.character,
            channel=AUTOMATIC if automatic else LIVE,
            participant=step.participant.name,
            max_turns=(step.task.turns or MAX_TURNS) if automatic else MAX_TURNS,
            deadline=time.time() + seconds if seconds and automatic else None,
        )
        task, unit, variant = step.participant.steps[step.number]
        talk = StoredTalk(
            conversation=conversation.id,
            study=step.study.name,
            task=task,
            unit=unit,
            variant=variant,
            player=step.participant.id,
        )
        since = time.time() - PRESENT_SECONDS if cast.mode == "partner" else None
        self.runner.talks.begin(
            talk, step.number, conversation, partner_seen_since=since, seconds=seconds
        )

    def participant_seat(self, participant: str, number: int) -> Seat:
        step = self.runner.step(participant, number)
        talk = self.runner.talks.get(step.answer.conversation or "") if step.answer else None
        if talk is None or step.screen.cast is None:
            raise NotFound("There is no such conversation. Reload this page.")
        if step.participant.seen < time.time() - PRESENT_SECONDS / 2:
            self.runner.studies.touch(participant)
        return Seat(talk, step.task, step.screen.cast, talk.player != participant)

    def wizard_seat(self, key: str, conversation: str) -> Seat:
        study, talk = self.runner.study("wizard_key", key), self.runner.talks.get(conversation)
        if talk and talk.study == study.name:
            task, screen = self.runner.plan(study).at((talk.task, talk.unit, talk.variant))
            if screen.cast and screen.cast.has_wizard:
                return Seat(talk, task, screen.cast, True)
        raise NotFound("There is no such conversation. It may have been deleted.")

    def lobby(self, key: str) -> list[dict[str, Any]]:
        """The talks that need a wizard or have one, oldest first."""
        study, now, listed = self.runner.study("wizard_key", key), time.time(), []
        for talk, started, seen in self.runner.talks.going_on(study.name, LIVE):
            _, screen = self.runner.plan(study).at((talk.task, talk.unit, talk.variant))
            if screen.cast and screen.cast.has_wizard:
                listed.append(
                    {
                        "id": talk.conversation,
                        "name": screen.cast.name,
                        "wizard": talk.other,
                        "minutes": int(now - started) // 60,
                        "present": seen > now - PRESENT_SECONDS,
                    }
                )
        return listed

    def take(self, seat: Seat, wizard: str) -> None:
        """Of two wizards who take a talk at once, one is refused."""
        if not self.runner.talks.take(seat.id, wizard, seat.task.seconds):
            taken = self.runner.talks.get(seat.id)
            if taken and taken.other != wizard:
                raise Conflict(f"{taken.other} has just taken this conversation.")

    def notice(self, seat: Seat) -> str:
        """What a participant is told until somebody has taken the other side."""
        if seat.cast.mode == "automatic" or (self.runner.talks.get(seat.id) or seat.talk).other:
            return ""
        waiting = "Waiting for the other person" if seat.cast.mode == "partner" else "Connecting"
        return f"{waiting}. This can take a few minutes."

    def read(self, seat: Seat) -> tuple[StoredConversation, list[StoredTurn]]:
        if (conversation := self._conversations.get(seat.id)) is None:
            raise NotFound("There is no such conversation. It may have been deleted.")
        return conversation, self._conversations.turns(seat.id)[: conversation.turns]

    async def follow(
        self, seat: Seat, revision: int | None
    ) -> tuple[StoredConversation, list[StoredTurn]]:
        """The talk once past `revision`, or after a few seconds. Holding lines go out here."""
        conversation, turns = await asyncio.to_thread(self.read, seat)
        if conversation.revision != revision or conversation.ending:
            return conversation, turns
        due = None if seat.answering else _holding_due(seat.cast, turns)
        seconds = min(WAIT_SECONDS, due[0] - time.time()) if due else WAIT_SECONDS
        if seat.cast.mode == "automatic":
            await asyncio.sleep(seconds)
        elif seconds > 0:
            await self._watcher.wait(seat.id, conversation.revision, seconds)
        if due and due[0] <= time.time():
            await self.host.desk.submit(seat.id, lambda: (self._hold(seat), None))
            self._watcher.changed(seat.id)
        return await asyncio.to_thread(self.read, seat)

    async def say(self, seat: Seat, said: Said, act: str | None = None) -> Answer:
        """Take a turn for this side. With `act`, the character answers that instead."""
        if seat.cast.mode == "automatic":
            return await self.host.say(seat.id, said)
        if not (act or said.text.strip()):
            raise Refusal("Write something first.")

        def make(
            conversation: StoredConversation, turns: list[StoredTurn]
        ) -> tuple[dict[str, Any], dict[str, Any]]:
            if seat.answering:
                return self._reply(seat, conversation, turns, said.text, act)
            if turns_left(seat, turns) == 0:
                raise Conflict("You have used all of your turns. The last answer is on its way.")
            return self._hear(seat, conversation, said), {}

        answer = await self.host.desk.submit(seat.id, lambda: self._plan(seat, said, make))
        self._watcher.changed(seat.id)
        log("turn", *answer)
        if act:
            await asyncio.to_thread(self._relabel, seat, answer.turn.number, act)
        return answer

    async def end(self, seat: Seat) -> None:
        ending: Ending = "character" if seat.answering else "player"
        await asyncio.to_thread(self._conversations.end, seat.id, ending)
        self._watcher.changed(seat.id)

    def suggest(self, seat: Seat, query: str) -> list[Suggestion]:
        conversation, turns = self.read(seat)
        return self.repertoire(seat).suggest(conversation.state, turns, query.strip())

    def repertoire(self, seat: Seat) -> Repertoire:
        cast = seat.cast
        return self._repertoires(cast.version, cast.mode, cast.lines, cast.stand_in)

    def _repertoire(self, version: str, mode: str, lines: Sequence[str], bare: bool) -> Repertoire:
        character = None if bare else self.host.library.edition(version).character
        return Repertoire(character, mode, lines)

    def _plan(self, seat: Seat, said: Said, make: Make) -> taking.Planned:
        conversation, turns = self.read(seat)
        if earlier := next((turn for turn in turns if said.key and turn.key == said.key), None):
            return None, Answer(conversation, earlier)
        if conversation.ending:
            raise Ended("This conversation has ended.")
        fields, changes = make(conversation, turns)
        if conversation.turns + 1 >= MAX_TURNS:
            changes["ending"] = "turns"
        return taking.planned(_added(conversation, fields | {"key": said.key}, changes))

    def _hear(self, seat: Seat, conversation: StoredConversation, said: Said) -> dict[str, Any]:
        """The character's own reading is kept, for the wizard's suggestions and for its author."""
        fields = {"said": said.text, "received": said.received, "alternatives": said.alternatives}
        character = self.host.library.edition(conversation.version).character
        if seat.cast.stand_in or not isinstance(character, AuthoredCharacter):
            return fields
        _, reply = character.respond(conversation.state, [said.text, *said.alternatives])
        ranked = [(act, float(chance)) for act, chance in reply.ranked]
        return fields | {
            "heard": reply.heard,
            "confidence": float(reply.confidence),
            "ranked": ranked,
        }

    def _reply(
        self,
        seat: Seat,
        conversation: StoredConversation,
        turns: list[StoredTurn],
        text: str,
        act: str | None,
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        changes: dict[str, Any] = {"ending": "turns"} if turns_left(seat, turns) == 0 else {}
        if seat.cast.mode == "partner":
            return {"reply": text, "lines": [{"id": "partner", "text": text}]}, changes
        repertoire = self.repertoire(seat)
        if act is None:
            if seat.cast.mode == "meaning":
                raise Refusal("In this talk the wizard enters meanings, and the character answers.")
            blanks = {blank for line in seat.cast.lines for blank in _FIELD.findall(line)}
            if left := [blank for blank in _FIELD.findall(text) if blank in blanks]:
                raise Refusal(f"Fill in {left[0]} first.")
            acts = [repertoire.spoken[text]] if text in repertoire.spoken else []
            lines = [{"id": "wizard", "text": text}]
            reasons = ["wizard: The wizard chose these words."] * len(acts)
            return {"reply": text, "acts": acts, "reasons": reasons, "lines": lines}, changes
        if act not in repertoire.acts:
            raise Refusal("The character does not know this meaning.")
        edition = self.host.library.edition(conversation.version)
        changes["state"], reply = edition.character.perform(conversation.state, act)
        if reply.ended:
            changes["ending"] = "character"
        lines = [taking.stored_line(line, edition) for line in reply.lines]
        fields = {"reply": reply.text, "acts": reply.acts, "reasons": reply.reasons}
        return fields | {"lines": lines, "closed": reply.closed}, changes

    def _relabel(self, seat: Seat, number: int, act: str) -> None:
        unanswered = _unanswered(self._conversations.turns(seat.id)[: number - 1])
        if said := [turn for turn in unanswered if turn.said is not None]:
            self.runner.talks.relabel(said[-1], act)

    def _hold(self, seat: Seat) -> Change | None:
        """A holding line is stored as neither side's, so that no corpus learns to say it."""
        conversation, turns = self.read(seat)
        due = _holding_due(seat.cast, turns)
        if conversation.ending or not due or due[0] > time.time():
            return None
        fields = {"lines": [{"id": HOLDING, "text": due[1]}]}
        return taking.planned(_added(conversation, fields, {}))[0]


def turns_left(seat: Seat, turns: Sequence[StoredTurn]) -> int | None:
    """How often the player may still speak."""
    limit = seat.task.turns
    return limit and max(limit - sum(turn.said is not None for turn in turns), 0)


def holding_line(turn: StoredTurn) -> str | None:
    return turn.lines[0]["text"] if turn.said is None and turn.reply is None else None


def _added(
    conversation: StoredConversation, fields: dict[str, Any], changes: dict[str, Any]
) -> Answer:
    number, now = conversation.turns + 1, time.time()
    blank: dict[str, Any] = {"said": None, "reply": None, "received": now, "answered": now}
    turn = StoredTurn(conversation=conversation.id, number=number, **blank | fields)
    ended = now if "ending" in changes else None
    return Answer(replace(conversation, turns=number, ended=ended, **changes), turn)


def _unanswered(turns: Sequence[StoredTurn]) -> Sequence[StoredTurn]:
    return turns[max((turn.number for turn in turns if turn.reply is not None), default=0) :]


def _holding_due(cast: Cast, turns: Sequence[StoredTurn]) -> tuple[float, str] | None:
    """When the next holding line is to be said, and its words. Each is said once per wait."""
    waiting = _unanswered(turns)
    said = sum(holding_line(turn) is not None for turn in waiting)
    if not cast.has_wizard or not waiting or said >= len(cast.holding):
        return None
    return waiting[0].received + (said + 1) * cast.holding_after, cast.holding[said]
