"""Admitting participants, and finding where each one is. Nothing is remembered but plans."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any
from urllib.parse import quote

from greenroom.errors import suggest
from greenroom.hosting import Host
from greenroom.hosting.refusals import Conflict, NotFound, Refusal
from greenroom.store.studies import Participant, StoredAnswer, StoredStudy, Studies
from greenroom.store.studies_talks import Talks
from greenroom.store.tables import storable
from greenroom.studies.plan import Plan, Screen, Task
from greenroom.studies.schedule import schedule
from greenroom.studies.schema import Terms

AWAY_SECONDS = 3600
"""Somebody who has been away so long has probably left, and their slot is given out again."""


@dataclass(frozen=True, slots=True)
class Step:
    """One of a participant's screens, and their work on it so far."""

    study: StoredStudy
    participant: Participant
    number: int
    task: Task
    screen: Screen
    answer: StoredAnswer | None


class Runner:
    """One process's way to the studies of a store. Its methods wait for the database."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.studies, self.talks = Studies(host.store.database), Talks(host.store.database)
        self._plans = lru_cache(16)(lambda name, _: Plan.restore(self.studies.plan(name)))

    def study(self, by: str, value: str) -> StoredStudy:
        """A study by its name, link or wizard_key."""
        if study := self.studies.find(by, value):
            return study
        if by == "name":
            fix = suggest(value, [each.name for each in self.studies.all()])
            raise NotFound(f"There is no study called '{value}'. {fix}")
        raise NotFound("This link does not lead anywhere. Check that you have all of it.")

    def plan(self, study: StoredStudy) -> Plan:
        return self._plans(study.name, study.edition)

    def join(self, link: str, name: str | None, key: str) -> Participant:
        """Admit somebody who has consented. The same `key` gives the same participant again."""
        study, name = self.study("link", link), storable((name or "").strip())
        terms, plan = terms_of(study), self.plan(study)
        if terms.ask_participant and not name:
            raise Refusal("This study needs your participant id.")
        id = self.host.veil.digest("study", study.link, name, key)
        name = name or f"anon-{self.host.veil.digest('name', id)[:8]}"

        def make(others: Sequence[Any]) -> Participant:
            if study.closed:
                raise Conflict("This study has closed. Thank you for your interest.")
            if any(other.name.casefold() == name.casefold() for other in others):
                raise Conflict(
                    "This participant id has begun the study already. Go back to the browser "
                    "where you began, or ask whoever sent the link for your personal one."
                )
            held = {other.slot for other in others if _holds_slot(other, terms)}
            slot = next(slot for slot in count() if slot not in held)
            if terms.participants and slot >= terms.participants:
                raise Conflict("This study has all the people that it needs. Thank you.")
            steps = schedule(plan, slot)
            return Participant(id=id, study=study.name, name=name, slot=slot, steps=steps)

        return self.studies.admit(study.name, id, make)

    def participant(self, id: str) -> tuple[StoredStudy, Participant]:
        if (participant := self.studies.participant(id)) is None:
            raise NotFound("This link does not lead anywhere. Open the one that you were sent.")
        return self.study("name", participant.study), participant

    def current(self, id: str) -> Step | None:
        """The first screen that a participant has not sent in, or None once they have finished."""
        study, participant = self.participant(id)
        done = self.studies.done(id)
        number = next(number for number in count() if number not in done)
        return None if participant.finished else self._step(study, participant, number)

    def step(self, id: str, number: int) -> Step:
        """A screen that the participant has reached."""
        study, participant = self.participant(id)
        if not 0 <= number < len(participant.steps):
            raise NotFound("The study has no such page.")
        step = self._step(study, participant, number)
        if number and not step.answer and number - 1 not in self.studies.done(id):
            raise Conflict("An earlier page is not finished. Reload this one.")
        return step

    def completion(self, study: StoredStudy, participant: Participant) -> tuple[str, str | None]:
        """The code that shows that somebody has finished, and the address that they go on to."""
        terms = terms_of(study)
        code = terms.completion_code or self.host.veil.digest("code", participant.id)[:8].upper()
        if not (url := terms.completion_url):
            return code, None
        url = url.replace("{code}", quote(code, safe=""))
        return code, url.replace("{participant}", quote(participant.name, safe=""))

    def _step(self, study: StoredStudy, participant: Participant, number: int) -> Step:
        task, screen = self.plan(study).at(participant.steps[number])
        answer = self.studies.answer(participant.id, number)
        return Step(study, participant, number, task, screen, answer)


def terms_of(study: StoredStudy) -> Terms:
    return Terms.model_validate(study.terms)


def _holds_slot(participant: Any, terms: Terms) -> bool:
    present = participant.finished or participant.seen > time.time() - AWAY_SECONDS
    return bool(present) and participant.misses <= terms.allowed_misses
