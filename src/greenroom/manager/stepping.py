"""One turn of the manager (Gandhe 2014, section 3.5.1).

The player's act updates the information state and is sent to every chart. Then, for as long as
any chart has a move to make, the first such move is made: its acts update the state and are
sent to every chart in turn. No transition speaks twice in a turn, so every turn ends.
"""

from __future__ import annotations

from collections.abc import Callable

from greenroom.domain.knowledge import QUALITY, Act
from greenroom.errors import GreenroomError, suggest
from greenroom.manager.chart import Transition, assign, first_enabled
from greenroom.manager.machine import Manager
from greenroom.manager.moves import Content
from greenroom.manager.state import InformationState
from greenroom.manager.turn import Turn

Step = tuple[InformationState, tuple[str, ...], tuple[str, ...]]
Watch = Callable[[Turn, Transition, Act], None]


def step(
    manager: Manager,
    state: InformationState,
    act: str,
    *,
    quality: int | None = None,
    unsure: bool = False,
    watch: Watch | None = None,
) -> Step:
    """The next state, the character's acts, and the reason for each. It changes nothing.

    `quality` keeps its value until it is given again. `unsure` says that the act may have been
    misheard, which can only add a `repeat-back`. `watch` is shown each of the character's acts,
    and the transition that speaks it, just before the act updates the state.
    """
    domain = manager.domain
    heard = domain.player_acts.get(act)
    if heard is None:
        fix = suggest(act, domain.player_acts)
        raise GreenroomError(f"'{act}' is not an act that the player can perform. {fix}")
    if quality is not None and (isinstance(quality, bool) or quality not in QUALITY.values):
        raise GreenroomError(f"quality is a whole number from 1 to 5, not {quality!r}.")
    if state.ended:
        return state, ("closing",), ("The character has ended the conversation.",)
    if act == "repeat":
        acts = state.last or ("request-repair",)
        return state, acts, ("The player asked to hear the last turn again.",) * len(acts)
    turn = Turn(domain, state, heard)
    if quality is not None:
        turn.values["quality"] = int(quality)
    turn.hear(unsure=unsure)
    _send(manager, turn, f"player.{turn.heard.event}")
    acts, reasons = _speak(manager, turn, watch)
    if not acts:
        acts = ("request-repair" if turn.heard.type == "unknown" else "ack",)
        reasons = ("No behaviour that is on had anything to say.",)
    after = InformationState(
        tuple(turn.charts),
        turn.values,
        turn.marks,
        turn.topic,
        turn.question,
        turn.awaiting,
        acts,
        turn.ended,
    )
    return after, acts, reasons


def _send(manager: Manager, turn: Turn, event: str) -> None:
    charts = turn.charts
    for index, table in manager.listeners(event):
        if (row := table.get(charts[index])) and (transition := first_enabled(row, turn)):
            _take(turn, index, transition)


def _take(turn: Turn, index: int, transition: Transition) -> None:
    turn.charts[index] = transition.target
    if transition.assignments:
        assign(transition.assignments, turn)
        turn.reconsider()


def _speak(
    manager: Manager, turn: Turn, watch: Watch | None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    acts: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    spoken: list[tuple[str, int]] = []
    while not turn.ended and (chosen := _next_move(manager, turn, spoken)):
        index, transition, content = chosen
        spoken.append(transition.origin)
        reason = transition.reason or content.reason or f"The move on line {transition.line}."
        acts += content.acts
        reasons += (f"{manager.charts[index].name}: {reason}",) * len(content.acts)
        said = [turn.domain.character_acts[act] for act in content.acts]
        for act in said:
            if watch:
                watch(turn, transition, act)
            turn.speak(act)
        if initiative := content.initiative:
            turn.mark(initiative.mark)
            turn.apply(initiative.effect)
            turn.ended = initiative.ends
        _take(turn, index, transition)
        for act in said:
            _send(manager, turn, f"said.{act.event}")
    return acts, reasons


def _next_move(
    manager: Manager, turn: Turn, spoken: list[tuple[str, int]]
) -> tuple[int, Transition, Content] | None:
    charts = turn.charts
    for index, table in manager.speakers:
        if charts[index] in table:
            for transition, move in table[charts[index]]:
                condition = transition.condition
                if (
                    (condition is None or condition.holds(turn))
                    and transition.origin not in spoken
                    and (content := move(turn))
                ):
                    return index, transition, content
    return None
