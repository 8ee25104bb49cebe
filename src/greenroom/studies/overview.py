"""How far a study has come: its participants, and how well each task is covered."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass

from greenroom.store.studies import Participant, StoredStudy
from greenroom.studies.plan import CHECKS, Plan
from greenroom.studies.running import AWAY_SECONDS, Runner, terms_of
from greenroom.studies.schedule import cycle, share


@dataclass(frozen=True, slots=True)
class Person:
    participant: Participant
    status: str
    """finished, working, away or failed."""
    done: int
    code: str | None


@dataclass(frozen=True, slots=True)
class Coverage:
    task: str
    kind: str
    screens: int
    each: int
    """How many of them one participant gets."""
    cycle: int
    """How many participants it takes for all of them to be seen."""
    answers: int = 0
    fewest: int = 0
    """The answers that the least answered screen has."""


def people(runner: Runner, study: StoredStudy) -> list[Person]:
    done, allowed = runner.studies.done_counts(study.name), terms_of(study).allowed_misses
    found = []
    for each in runner.studies.participants(study.name):
        status = "working" if each.seen > time.time() - AWAY_SECONDS else "away"
        status = "failed" if each.misses > allowed else "finished" if each.finished else status
        code = runner.completion(study, each)[0] if each.finished else None
        found.append(Person(each, status, done.get(each.id, 0), code))
    return found


def coverage(plan: Plan, everyone: list[Person]) -> list[Coverage]:
    """Answers of those who failed the attention checks do not count."""
    counts = Counter(
        tuple(step)
        for person in everyone
        if person.status != "failed"
        for step in person.participant.steps[: person.done]
    )
    found = []
    for number, task in enumerate(plan.tasks):
        answers = [
            counts[number, unit, variant]
            for unit, screens in enumerate(task.units)
            for variant in range(len(screens))
        ]
        if task.kind != CHECKS:
            sizes = len(answers), share(task), cycle(task)
            found.append(Coverage(task.name, task.kind, *sizes, sum(answers), min(answers)))
    return found
