"""`greenroom chat`."""

from __future__ import annotations

import contextlib
import io
import json as jsonlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from greenroom.character import Character, Reply, Value
from greenroom.cli.options import Directed, Settings, open_character, read_settings
from greenroom.directing import UNDIRECTED, Director


def chat(
    character: str,
    *,
    why: bool = False,
    json: bool = False,
    seed: int = 0,
    settings: Annotated[Settings, Parameter(name="--set")] = (),
    debrief: bool = False,
    save: Path | None = None,
    direction: Directed = UNDIRECTED,
) -> None:
    """Talk to a character in the terminal. Piped input gets one reply for each line.

    Parameters
    ----------
    character
        A character file, a trained character's folder, or patient, witness or negotiator.
    why
        Show what was heard, the character's acts and the reason for each.
    json
        Print each reply as a line of JSON with heard, acts and text.
    seed
        Another number gives other choices among the character's lines.
    settings
        A variable's first value, as NAME=VALUE.
    debrief
        At the end, show what you found and missed.
    save
        At the end, add the talk to this file as a dialogue for `greenroom test`.
    """
    loaded, variables = open_character(character), read_settings(settings)
    director, state = Director(direction), loaded.begin(seed=seed, variables=variables)
    talk: list[tuple[str, Reply, int | None]] = []
    live = sys.stdin.isatty() and not json
    for line in _typed(loaded) if live else _piped():
        state, reply, quality = director.respond(loaded, state, line)
        if debrief or save:
            talk.append((line, reply, quality))
        if json:
            print(jsonlib.dumps(_as_json(reply, why)), flush=True)
        else:
            text = f"{loaded.name}: {reply.text}" if live else " ".join(reply.text.splitlines())
            print(text, *(_explanation(reply) if why else ()), sep="\n", flush=True)
        if live and reply.closed:
            break
    if save and talk:
        from greenroom.checking.scripts import save_script

        name = save_script(save, [turn[:2] for turn in talk], seed=seed, variables=variables)
        print(f"Added '{name}' to {save}.", file=sys.stderr)
    if debrief:
        _debrief(loaded, talk, variables, json)


def _debrief(
    character: Character,
    talk: list[tuple[str, Reply, int | None]],
    variables: dict[str, Value],
    json: bool,
) -> None:
    from greenroom.cli.output import print_report
    from greenroom.debrief import Exchange, Reviewer
    from greenroom.debrief.report import debrief_report

    turns = [Exchange(said, r.text, r.heard, r.acts, quality) for said, r, quality in talk]
    debrief = Reviewer.of(character).review(turns, variables, for_trainee=True)
    if json:
        print(jsonlib.dumps({"debrief": debrief.as_json()}))
    else:
        print()
        print_report(debrief_report(debrief))


def _piped() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    return (line.rstrip("\r\n") for line in sys.stdin)


def _typed(character: Character) -> Iterator[str]:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 (importing it gives input() history and editing)
    from rich.console import Console

    console = Console(markup=False, highlight=False)
    console.print(character.name, style="bold")
    if character.scene:
        console.print(character.scene, width=min(console.width, 88))
    console.print("Say goodbye or press Ctrl-C to leave.", style="dim")
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input(f"\n{character.player}: ")
    print()


def _as_json(reply: Reply, why: bool) -> dict[str, object]:
    fields = ("heard", "acts", "text", *(("confidence", "reasons") if why else ()))
    return {name: getattr(reply, name) for name in fields}


def _explanation(reply: Reply) -> Iterator[str]:
    others = [f"{act} {chance:.0%}" for act, chance in reply.ranked[:3] if act not in reply.heard]
    sureness = "" if reply.heard == ["unknown"] else f" ({reply.confidence:.0%} sure)"
    yield f"    heard {', '.join(reply.heard)}{sureness}" + (
        f"; next: {', '.join(others)}" if others else ""
    )
    for act, reason in zip(reply.acts, reply.reasons, strict=False):
        yield f"    {act} ← {reason}"
