"""A class's debriefs side by side: who found what, what most missed, and the grade sheet."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from greenroom.debrief.findings import Debrief
from greenroom.hosting.export import timestamp
from greenroom.store import StoredConversation
from greenroom.text.spreadsheets import Cell, write_table

MEASURES = (
    *("percent", "score", "possible", "facts found", "secrets found", "lies believed"),
    *("lies overturned", "open questions", "specific questions", "closed questions"),
    *("repeated questions", "turns", "turns lost"),
)


@dataclass(frozen=True, slots=True)
class Attempt:
    """One conversation. `measures` and `found` are empty until it has ended."""

    conversation: str
    participant: str | None
    link: str | None
    started: float
    measures: dict[str, float | None]
    found: dict[str, int | None]
    """For each fact within reach, the turn in which it was found."""


@dataclass(slots=True)
class Tally:
    """One fact across the class."""

    id: str
    name: str
    topic: str
    worth: float
    secret: bool
    found: int = 0
    chances: int = 0
    """The conversations in which it could have been found."""

    @property
    def share(self) -> float:
        return self.found / self.chances


@dataclass(slots=True)
class ClassView:
    attempts: list[Attempt] = field(default_factory=list)
    facts: dict[str, Tally] = field(default_factory=dict)

    @property
    def finished(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.measures]

    @property
    def most_missed(self) -> list[Tally]:
        """By the points that the class lost on each."""
        missed = [fact for fact in self.facts.values() if fact.found < fact.chances]
        return sorted(missed, key=lambda fact: (-fact.worth * (1 - fact.share), fact.share))

    def median(self, measure: str) -> float | None:
        values = [v for each in self.finished if (v := each.measures[measure]) is not None]
        return statistics.median(values) if values else None

    def as_json(self) -> dict[str, Any]:
        return {"attempts": self.attempts, "facts": list(self.facts.values())}


def gather(
    debriefs: Iterable[tuple[StoredConversation, Debrief | None]], labels: Mapping[str, str]
) -> ClassView:
    """Attempts in the order of participants' names. `labels` are the links' names by id."""
    view = ClassView()
    for conversation, debrief in debriefs:
        found = {}
        for fact in debrief.facts if debrief else ():
            if fact.id and fact.counts:
                if (tally := view.facts.get(fact.id)) is None:
                    tally = Tally(fact.id, fact.name, fact.topic, fact.worth, fact.secret)
                    view.facts[fact.id] = tally
                tally.chances += 1
                tally.found += fact.found is not None
                found[fact.id] = fact.found
        link, measures = labels.get(conversation.link or ""), _measures(debrief) if debrief else {}
        who = conversation.participant
        view.attempts.append(
            Attempt(conversation.id, who, link, conversation.started, measures, found)
        )
    view.attempts.sort(key=lambda each: (not each.participant, (each.participant or "").casefold()))
    return view


def write_grades(view: ClassView, path: Path) -> None:
    """A row for each conversation, with 1 or 0 under each fact."""

    def row(attempt: Attempt) -> list[Cell]:
        found = attempt.found
        return [
            attempt.participant,
            "finished" if attempt.measures else "not finished",
            *map(attempt.measures.get, MEASURES),
            attempt.link,
            timestamp(attempt.started),
            attempt.conversation,
            *(int(found[id] is not None) if id in found else None for id in view.facts),
        ]

    header = ["participant", "status", *MEASURES, "link", "started", "conversation", *view.facts]
    write_table(path, header, map(row, view.attempts))


def _measures(debrief: Debrief) -> dict[str, float | None]:
    questions, overturned = debrief.questions, sum(bool(lie.overturned) for lie in debrief.lies)
    values = (
        None if debrief.share is None else round(100 * debrief.share, 1),
        debrief.score,
        debrief.possible,
        sum(bool(fact.found) for fact in debrief.facts),
        sum(bool(fact.found) for fact in debrief.secrets),
        len(debrief.lies) - overturned,
        overturned,
        *map(len, (questions.open, questions.specific, questions.closed, questions.repeated)),
        debrief.turns,
        len(debrief.lost),
    )
    return dict(zip(MEASURES, values, strict=True))
