"""`greenroom check`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from greenroom.character import Value

if TYPE_CHECKING:
    from greenroom.checking import Checkup, Exchange


def check(
    character: str,
    *,
    json: bool = False,
    quiet: bool = False,
    effort: Annotated[float, Parameter(validator=validators.Number(gt=0, lte=10_000))] = 1,
) -> None:
    """Find a character's faults, and prove its secrets safe. Exits with 1 if there is an error.

    Parameters
    ----------
    character
        A character file, or patient, witness or negotiator.
    json
        Print the problems and each secret's proof as JSON.
    quiet
        Leave out the routes to the secrets.
    effort
        Search this many times as long before answering "not proved".
    """
    from greenroom.checking import check_file
    from greenroom.cli.output import print_json, print_lines, progress

    with progress("Proving the secrets") as advance:
        checkup = check_file(character, effort=effort, progress=advance)
    if json:
        print_json(checkup.as_json())
    if not checkup.name:
        print(*checkup.problems, sep="\n", file=sys.stderr)
    elif not json:
        print_lines(_report(checkup, quiet))
    if not checkup.passed:
        sys.exit(1)


def _report(checkup: Checkup, quiet: bool) -> Iterator[tuple[str, str]]:
    from greenroom.checking.findings import SCOPE

    for secret in checkup.secrets:
        sound = secret.reachable is not False and secret.guarded is not False
        yield f"{secret.fact}: {secret.summary}", "bold" if sound else "bold red"
        if leak := secret.leak:
            yield "  It is told here without its condition:", "red"
            yield from _dialogue(checkup, leak.dialogue, leak.variables)
        elif not quiet:
            yield from _dialogue(checkup, secret.dialogue, secret.variables)
    if checkup.secrets and quiet:
        yield "", ""
    for problem in checkup.problems:
        colour = "red" if problem.severity == "error" else "yellow"
        place = f"{problem.file}:{problem.line}"
        yield f"{place}: {problem.severity}: {problem.message} [{problem.code}]", colour
        yield f"  {problem.fix}\n", ""
    yield f"{checkup.name}: {checkup.summary}", "bold"
    if checkup.secrets:
        yield SCOPE, "dim"


def _dialogue(
    checkup: Checkup, exchanges: Sequence[Exchange], variables: Mapping[str, Value]
) -> Iterator[tuple[str, str]]:
    from greenroom.checking.routes import as_settings

    if variables:
        yield f"    (with {as_settings(variables)})", "dim"
    for each in exchanges:
        notes = [each.act, each.quality and f"quality {each.quality}", each.unsure and "unsure"]
        yield f"    {checkup.player}: {each.player}  [{', '.join(n for n in notes if n)}]", "cyan"
        yield f"    {checkup.name}: {each.character}", ""
    yield "", ""
