"""A picture of a state chart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from greenroom.checking.pictures import svg
from greenroom.checking.pictures.svg import AMBER, BLUE, GREY, Arrow, Card, Look, Picture, Row
from greenroom.errors import GreenroomError, suggest
from greenroom.manager import Manager
from greenroom.manager.chart import MOVE, Chart, Transition
from greenroom.text.phrases import counted

States = tuple[str, ...]

_STATE = Look("#f4f6f8", "#7c8693", 12)
_GROUP = Look("#ffffff", "#7c8693", 12, dashed=True)


def choose_charts(manager: Manager, name: str | None = None) -> Sequence[Chart]:
    """The chart of this name, or all of them."""
    charts = {chart.name: chart for chart in manager.charts}
    if name is not None and name not in charts:
        raise GreenroomError(f"The character has no chart '{name}'. {suggest(name, charts)}")
    return manager.charts if name is None else [charts[name]]


def draw_chart(chart: Chart) -> str:
    moves = _moves(chart)
    shared = (group for group, _ in moves if len(group) > 1)
    groups = [(chart.initial,), *shared, *((state,) for state in chart.table)]
    cards = {}
    for group in dict.fromkeys(groups):
        note = "In any of" if len(group) > 1 else "Start" if group == (chart.initial,) else ""
        rows = [Row(note, 11, GREY), Row(", ".join(group), 13, bold=True)]
        staying = [Row("Stays here on", 11, GREY), *_rows(chart, moves.get((group, None), []))]
        look = _GROUP if len(group) > 1 else svg.LEAFY if note else _STATE
        cards[group] = Card(rows + (staying if len(staying) > 1 else []), look, 190)
    arrows = []
    for (group, target), transitions in moves.items():
        if target is not None:
            colour = AMBER if all(t.event.startswith(MOVE) for t in transitions) else BLUE
            label = Card(_rows(chart, transitions), svg.BARE, 200)
            arrows.append(Arrow(cards[group], cards[target,], label, colour))
    picture = Picture(chart.name, f"A state chart with {counted(len(chart.table), 'state')}.")
    picture.write(Row("Blue is what the chart hears, and brown what it may say.", 12, GREY))
    picture.graph(list(cards.values()), arrows)
    return picture.svg()


def _moves(chart: Chart) -> dict[tuple[States, str | None], list[Transition]]:
    """Transitions by the states that they leave and the one that they enter: None if they stay.

    The table repeats an outer state's transition for each state inside it. It is drawn once.
    """
    copies = defaultdict[tuple[tuple[str, int], str], dict[str, Transition]](dict)
    for state, row in chart.table.items():
        for transition in row:
            copies[transition.origin, transition.event].setdefault(state, transition)
    moves = defaultdict[tuple[States, str | None], list[Transition]](list)
    for found in copies.values():
        stays = all(transition.target == state for state, transition in found.items())
        for target in [None] if stays else dict.fromkeys(t.target for t in found.values()):
            group = tuple(state for state, t in found.items() if stays or t.target == target)
            moves[group, None if group == (target,) else target].append(found[group[0]])
    return moves


def _rows(chart: Chart, transitions: list[Transition]) -> Iterator[Row]:
    notes = [list(_notes(chart, transition)) for transition in transitions]
    for transition, own, following in zip(transitions, notes, [*notes[1:], None], strict=False):
        yield Row(transition.event, 12, AMBER if transition.event.startswith(MOVE) else BLUE)
        yield from own if own != following else ()
        if following and not own:
            yield Row("or", 11, GREY)


def _notes(chart: Chart, transition: Transition) -> Iterator[Row]:
    if transition.condition:
        yield Row(f"if {transition.condition.text}", 11, GREY)
    for each in transition.assignments:
        yield Row(f"{each.variable.removeprefix(chart.name + '.')} = {each.value.text}", 11, GREY)
