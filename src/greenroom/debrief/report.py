"""Debriefs as reports, for the terminal and for a file."""

from __future__ import annotations

import math
from collections.abc import Sequence

from greenroom.debrief.classes import ClassView
from greenroom.debrief.findings import Debrief, Finding
from greenroom.measures import Estimate
from greenroom.reports import (
    Block,
    Cell,
    Curve,
    Histogram,
    LinePlot,
    Percent,
    Report,
    Section,
    Table,
)

MOST_MISSED = 10


def debrief_report(debrief: Debrief) -> Report:
    found = [fact for fact in debrief.facts if fact.found]
    summary = (
        f"{debrief.score:g} of {debrief.possible:g} points: {len(found)} of "
        f"{sum(fact.counts for fact in debrief.facts)} facts, in {debrief.turns} turns."
    )
    lost = f"Lost to misunderstanding, and not counted: {_turns(debrief.lost)}."
    lies = [
        f"Turn {lie.told}, about {lie.name}: “{lie.text}” "
        + (f"Overturned in turn {lie.overturned}." if lie.overturned else "Believed.")
        for lie in debrief.lies
    ]
    kinds = ("open", "specific", "closed", "repeated")
    asked = [(kind, getattr(debrief.questions, kind)) for kind in kinds]
    questions: list[list[Cell]] = [
        [kind.capitalize(), len(turns), _turns(turns)] for kind, turns in asked
    ]
    missed = [fact for fact in debrief.facts if not fact.found and not fact.secret]
    said: list[list[Cell]] = [
        [number, *words] for number, words in enumerate(debrief.transcript, 1)
    ]
    sections: dict[str, Sequence[Block]] = {
        "": [summary, *([lost] if debrief.lost else [])],
        "Secrets": [line for fact in debrief.secrets for line in _secret(fact)],
        "Lies": lies,
        "Found": _table(["Fact", "Points", "Turn"], [[*_fact(f), f.found] for f in found]),
        "Missed": _table(["Fact", "Points", "Answer"], [[*_fact(f), f.text] for f in missed]),
        "Questions": [Table(["Kind", "Count", "Where"], questions)],
        "Rapport": _rapport(debrief),
        "Transcript": _table(["Turn", debrief.player, debrief.character], said),
    }
    filled = [Section(title, blocks) for title, blocks in sections.items() if blocks]
    return Report(f"Debrief: {debrief.character}", filled, debrief.as_json())


def class_report(view: ClassView, character: str) -> Report:
    finished, waiting = view.finished, len(view.attempts) - len(view.finished)
    summary = f"{len(finished):,} finished"
    if (median := view.median("percent")) is not None:
        summary += f", with a median of {median:.0f}% of the points"
    summary += f". {waiting:,} still open; --end-open ends them." if waiting else "."
    shown = ("percent", "facts found", "secrets found", "lies believed", "turns", "turns lost")
    people: list[list[Cell]] = [
        [each.participant or each.conversation[:8], *(_figure(each.measures.get(m)) for m in shown)]
        for each in view.attempts
    ]
    lacking: list[list[Cell]] = [
        [f"{fact.name} ({fact.topic})", f"{fact.worth:g}", Percent(fact.share)]
        for fact in view.most_missed[:MOST_MISSED]
    ]
    scores = [score for each in finished if (score := each.measures["percent"]) is not None]
    spread = Histogram(
        caption="Scores.", x_label="% of the points", values=scores, edges=range(0, 101, 10)
    )
    sections = [
        Section("", [summary, *([spread] if scores else [])]),
        Section("Most missed", _table(["Fact", "Points", "Found by %"], lacking)),
        Section("Participants", _table(["Participant", *map(str.capitalize, shown)], people)),
    ]
    return Report(f"Class debrief: {character}", [s for s in sections if s.blocks], view.as_json())


def _secret(fact: Finding) -> list[str]:
    name = f"{fact.name[0].upper()}{fact.name[1:]}"
    if fact.found:
        return [f"{name}: found in turn {fact.found}."]
    text = f" “{fact.text}”" if fact.text else ""
    asked = f" Asked for in {_turns(fact.asked)}." if fact.asked else ""
    return [f"{name}: missed.{text}{asked} {' '.join(fact.unlock)}"]


def _rapport(debrief: Debrief) -> list[Block]:
    if not (rapport := debrief.rapport):
        return []
    name, values = rapport.name.capitalize(), rapport.values
    moves = ", ".join(f"{change:+} in turn {turn}" for turn, change in rapport.changes)
    curve = Curve(range(len(values)), [Estimate(v, math.nan, math.nan) for v in values])
    return [
        f"{name} went from {values[0]} to {values[-1]}: {moves}."
        if moves
        else f"{name} stayed at {values[0]}.",
        LinePlot(caption=f"{name} after each turn.", x_label="Turn", curves={name: curve}),
    ]


def _fact(fact: Finding) -> list[str]:
    return [f"{fact.name} ({fact.topic})", f"{fact.worth:g}"]


def _figure(value: float | None) -> int | None:
    return None if value is None else round(value)


def _table(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> list[Block]:
    return [Table(header, rows)] if rows else []


def _turns(turns: Sequence[int]) -> str:
    turns = sorted(set(turns))
    return f"turn{'s' * (len(turns) > 1)} {', '.join(map(str, turns))}" if turns else ""
