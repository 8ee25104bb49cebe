"""Which charts a character runs, in the order that they get to speak."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from greenroom.domain.knowledge import Domain
from greenroom.domain.parsing import Scope
from greenroom.errors import FileError, suggest
from greenroom.manager.chart import MOVE, Chart
from greenroom.manager.moves import moves_of
from greenroom.manager.scxml import read_chart
from greenroom.manager.turn import SITUATIONS

BEHAVIOURS = (
    "repair",
    "greeting",
    "apology",
    "thanks",
    "compliment",
    "insult",
    "offer",
    "threat",
    "topic-shift",
    "question-answer",
    "goal",
    "acknowledgement",
    "pre-closing",
    "closing",
    "initiative",
)
FOLDER = Path(__file__).with_name("charts")


@cache
def builtin_chart(name: str) -> Chart:
    return read_chart(FOLDER / f"{name}.scxml", Scope(dict(SITUATIONS)), {}, lambda event: "")


def load_charts(domain: Domain) -> tuple[Chart, ...]:
    """The charts that can be read. Mistakes are left in the domain's source."""
    source, switches = domain.source, domain.spec.behaviours
    for name in switches.keys() - BEHAVIOURS:
        message = f"There is no behaviour called '{name}'."
        source.report(("behaviours", name), "unknown-name", message, suggest(name, BEHAVIOURS))
    charts = {name: builtin_chart(name) for name in BEHAVIOURS if switches.get(name, True)}
    own: dict[str, Chart] = {}
    for index, file in enumerate(domain.spec.charts):
        keys = ("charts", index)
        path = source.path(keys, file)
        if not path.is_file():
            fix = "Give the chart's path from the folder of this file."
            source.report(keys, "missing-file", f"There is no {path}.", fix)
            continue
        scope = replace(domain.scope, names=SITUATIONS | domain.scope.names)
        try:
            chart = read_chart(path, scope, domain.variables, _event_checker(domain))
        except FileError as error:
            source.problems += error.problems
            continue
        if own.setdefault(chart.name, chart) is not chart:
            message = f"Two charts are called '{chart.name}'."
            source.report(keys, "duplicate", message, "Change the name in one <scxml> element.")
    charts |= own
    if not domain.initiatives and "initiative" not in own:
        charts.pop("initiative", None)
    return tuple(sorted(charts.values(), key=lambda chart: chart.name == "initiative"))


def _event_checker(domain: Domain) -> Callable[[str], str]:
    events = {"*", *(MOVE + move for move in moves_of(domain))}
    events.update(_prefixes(f"player.{act.event}" for act in domain.player_acts.values()))
    events.update(_prefixes(f"said.{act.event}" for act in domain.character_acts.values()))
    events.update(event for name in BEHAVIOURS for event in _events(builtin_chart(name)))
    return lambda event: "" if event in events else suggest(event, sorted(events))


def _events(chart: Chart) -> set[str]:
    return {transition.event for row in chart.table.values() for transition in row}


def _prefixes(events: Iterable[str]) -> set[str]:
    return {event.rsplit(".", cut)[0] for event in events for cut in range(event.count(".") + 1)}
