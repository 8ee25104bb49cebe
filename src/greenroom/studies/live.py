"""The talks of a study: beginning them, taking their sides, and waiting for the other side."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from greenroom.hosting import turns as taking
from greenroom.hosting.host import MAX_TURNS
from greenroom.hosting.log import log
from greenroom.hosting.refusals import Conflict, Ended, NotFound, Refusal
from greenroom.hosting.turns import Answer, Said
from greenroom.store import Change
from greenroom.store.records import Ending
from greenroom.store.studies_talks import StoredTalk
from greenroom.studies.running import Runner, Step
from greenroom.studies.seats import Moment, Seat
from greenroom.studies.suggestions import Repertoire, Suggestion
from greenroom.studies.watching import Watcher

LIVE, AUTOMATIC = "wizard", "study"
"""The channels of talks in which a person answers, and of those in which the character does."""
WAIT_SECONDS = 4
"""A server that is told to stop waits for its open requests, so none may stay open for long."""
PRESENT_SECONDS = 20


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
        if step.answer and step.participant.seen < time.time() - PRESENT_SECONDS / 2:
            self.runner.studies.touch(participant)
            if step.screen.cast and step.screen.cast.mode == "partner":
                # Somebody else may have begun to wait while this participant was away.
                self.begin(step)
                step = self.runner.step(participant, number)
        talk = self.runner.talks.get(step.answer.conversation or "") if step.answer else None
        if talk is None or step.screen.cast is None:
            raise NotFound("There is no such conversation. Reload this page.")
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

    def read(self, seat: Seat) -> Moment:
        if (conversation := self._conversations.get(seat.id)) is None:
            raise NotFound("There is no such conversation. It may have been deleted.")
        return Moment(seat, conversation, self._conversations.turns(seat.id)[: conversation.turns])

    async def follow(self, seat: Seat, revision: int | None) -> Moment:
        """The talk once past `revision`, or after a few seconds. Holding lines go out here."""
        moment = await asyncio.to_thread(self.read, seat)
        if moment.conversation.revision != revision or moment.conversation.ending:
            return moment
        due = None if seat.answering else moment.holding_due()
        seconds = min(WAIT_SECONDS, due - time.time()) if due else WAIT_SECONDS
        if seat.cast.mode == "automatic":
            await asyncio.sleep(seconds)
        elif seconds > 0:
            await self._watcher.wait(seat.id, moment.conversation.revision, seconds)
        if due and due <= time.time():
            await self.host.desk.submit(seat.id, lambda: (self._hold(seat), None))
            self._watcher.changed(seat.id)
        return await asyncio.to_thread(self.read, seat)

    async def say(self, seat: Seat, said: Said, act: str | None = None) -> Answer:
        """Take a turn for this side. With `act`, the character answers that instead."""
        if seat.cast.mode == "automatic":
            return await self.host.say(seat.id, said)
        if not (act or said.text.strip()):
            raise Refusal("Write something first.")
        answer = await self.host.desk.submit(seat.id, lambda: self._plan(seat, said, act))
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
        moment = self.read(seat)
        return self.repertoire(seat).suggest(moment.conversation.state, moment.turns, query.strip())

    def repertoire(self, seat: Seat) -> Repertoire:
        cast = seat.cast
        return self._repertoires(cast.version, cast.mode, cast.lines, cast.stand_in)

    def _repertoire(self, version: str, mode: str, lines: Sequence[str], bare: bool) -> Repertoire:
        character = None if bare else self.host.library.edition(version).character
        return Repertoire(character, mode, lines)

    def _plan(self, seat: Seat, said: Said, act: str | None) -> taking.Planned:
        moment = self.read(seat)
        if earlier := next((t for t in moment.turns if said.key and t.key == said.key), None):
            return None, Answer(moment.conversation, earlier)
        if moment.conversation.ending:
            raise Ended("This conversation has ended.")
        edition = self.host.library.edition(moment.conversation.version)
        if not seat.answering:
            return taking.planned(moment.hear(said, edition))
        if not act:
            spoken = self.repertoire(seat).spoken if seat.cast.has_wizard else {}
            return taking.planned(moment.word(said, spoken.get(said.text)))
        if act not in self.repertoire(seat).acts:
            raise Refusal("The character does not know this meaning.")
        return taking.planned(moment.mean(said, act, edition))

    def _relabel(self, seat: Seat, number: int, act: str) -> None:
        if said := [turn for turn in self.read(seat).unanswered(number) if turn.said is not None]:
            self.runner.talks.relabel(said[-1], act)

    def _hold(self, seat: Seat) -> Change | None:
        due = (moment := self.read(seat)).holding_due()
        return taking.planned(moment.hold())[0] if due and due <= time.time() else None
