"""`greenroom test`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from greenroom.character import Character
from greenroom.cli.options import open_character
from greenroom.errors import FileError, GreenroomError, Problem

if TYPE_CHECKING:
    from greenroom.checking.rehearsal import Result

SHOWN_TURNS = 6


def test(character: str, /, *scripts: Path, json: bool = False) -> None:
    """Run scripted dialogues against a character. Exits with 1 if any fails.

    Parameters
    ----------
    character
        A character file, a trained character's folder, or patient, witness or negotiator.
    scripts
        Test scripts, or folders of them. Left out: NAME.tests.yaml beside the character.
    json
        Print each test's result and transcript as JSON.
    """
    from greenroom.checking.rehearsal import run_scripts
    from greenroom.checking.scripts import find_scripts
    from greenroom.cli.output import print_json, print_lines, progress

    try:
        paths, loaded = find_scripts(character, scripts), open_character(character)
        with progress("Running the tests") as advance:
            results = run_scripts(loaded, paths, advance)
    except GreenroomError as error:
        if json:
            whole = [Problem(character, None, "cannot-run", str(error))]
            problems = error.problems if isinstance(error, FileError) else whole
            print_json({"passed": False, "problems": [asdict(p) for p in problems], "tests": []})
        raise
    passed = all(result.passed for result in results)
    if json:
        print_json({"passed": passed, "problems": [], "tests": results})
    else:
        print_lines(_report(loaded, results))
    if not passed:
        sys.exit(1)


def _report(character: Character, results: list[Result]) -> Iterator[tuple[str, str]]:
    from greenroom.text.phrases import counted

    failed = [result for result in results if not result.passed]
    for result in results:
        yield (
            (f"passed  {result.name}", "green")
            if result.passed
            else (f"FAILED  {result.name}", "red")
        )
    for result in failed:
        yield f"\n{result.name}", "bold"
        if earlier := len(result.transcript[:-SHOWN_TURNS]):
            yield f"    (after {counted(earlier, 'turn')})", "dim"
        for turn in result.transcript[-SHOWN_TURNS:]:
            heard = f"  [{', '.join(turn.heard)}]" if turn.heard else ""
            yield f"    {character.player}: {turn.player}{heard}", "cyan"
            yield f"    {character.name}: {turn.text}  [{', '.join(turn.acts)}]", ""
        yield from ((str(failure), "red") for failure in result.failures)
    yield f"\n{len(results) - len(failed)} of {counted(len(results), 'test')} passed.", "bold"
