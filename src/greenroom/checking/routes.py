"""A route, replayed on the engine and put into the words of the character's file."""

from __future__ import annotations

from collections.abc import Mapping

from greenroom.authored.speaking import Speech, as_lines_see_it
from greenroom.character import Value
from greenroom.checking.findings import Exchange
from greenroom.domain import Act
from greenroom.manager import Manager
from greenroom.manager.prover import Route
from greenroom.text.phrases import listed

MAX_QUOTED = 6


def dialogue_of(manager: Manager, route: Route) -> list[Exchange]:
    domain, before = manager.domain, manager.begin(route.variables)
    exchanges, uses = [], dict[str, int]()
    for play, (after, acts) in zip(route.plays, route.replay(manager), strict=True):
        speech = Speech(domain, 0, uses)
        speech.add(acts, [], as_lines_see_it(before, after))
        said, reply = words_for(domain.player_acts[play.act]), (line.text for line in speech.lines)
        exchanges.append(Exchange(play.act, said, acts, " ".join(reply), play.quality, play.unsure))
        before = after
    return exchanges


def words_for(act: Act) -> str:
    """How a player might perform an act."""
    return next(iter(act.examples + act.builtin), f"({act.gloss}.)")


def in_brief(route: Route) -> str:
    """`after insult:rude (3 times) and thanks, with mode=sly`."""
    runs: list[tuple[str, int]] = []
    for act in route.acts:
        runs.append((act, runs.pop()[1] + 1 if runs and runs[-1][0] == act else 1))
    steps = [act if times == 1 else f"{act} ({times} times)" for act, times in runs]
    if len(steps) > MAX_QUOTED:
        steps = [f"{len(steps) - MAX_QUOTED + 1} other acts", *steps[1 - MAX_QUOTED :]]
    setting = f", with {as_settings(route.variables)}" if route.variables else ""
    return f"after {listed(steps)}{setting}"


def as_settings(variables: Mapping[str, Value]) -> str:
    """Variables as a link or `--set` gives them."""
    spelt = {n: str(v).lower() if isinstance(v, bool) else v for n, v in variables.items()}
    return listed([f"{name}={value}" for name, value in spelt.items()])
