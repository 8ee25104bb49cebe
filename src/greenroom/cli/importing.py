"""`greenroom import` and `greenroom export`."""

from __future__ import annotations

import re
import shlex
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from greenroom.cli.output import print_json, progress

Output = Annotated[Path | None, Parameter(name=["--output", "-o"])]


def import_(
    file: Path,
    *,
    output: Output = None,
    name: str | None = None,
    scene: str | None = None,
    character: str | None = None,
    force: bool = False,
    json: bool = False,
) -> None:
    """Make a character from a sheet or another tool's export.

    Whatever could not be carried over is listed as a warning.

    Parameters
    ----------
    file
        A question and answer sheet, a workbook from `greenroom export`, a QnA Maker export, an
        NPCEditor database, a Dialogflow ES zip, a Rasa project's folder, or domain XML.
    output
        The character file to write. Left out: the same name with .yaml, in this folder.
    name
        The character's name. Left out: the one in the file, or else the file's.
    scene
        What the player reads before the conversation.
    character
        For domain XML with several characters, which one to import.
    force
        Replace the output file if it exists.
    json
        Print the counts and warnings as JSON.
    """
    from greenroom.importers import import_character

    output = output or Path(f"{file.resolve().stem.removesuffix('.plist')}.yaml")
    with progress("Importing"):
        done = import_character(
            file, output, name=name, scene=scene, character=character, overwrite=force
        )
    counts = done.counts()
    if json:
        print_json({"output": str(output), "kind": done.kind, **counts, "warnings": done.notes})
        return
    for note in done.notes:  # Text from a stranger's file must not steer the terminal.
        print(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(note)), file=sys.stderr)
    counts["warnings"] = len(done.notes)
    sizes = ", ".join(f"{n:,} {what[:-1] if n == 1 else what}" for what, n in counts.items())
    print(f"Wrote {output} from {done.kind}: {sizes}. Talk to it with:")
    print(f"  greenroom chat {shlex.quote(str(output))}")


def export(
    character: str,
    *,
    output: Output = None,
    keep_includes: bool = False,
    force: bool = False,
    json: bool = False,
) -> None:
    """Write a character as a spreadsheet, which `greenroom import` reads back.

    The workbook holds all of the character, but not the # comments of its file.

    Parameters
    ----------
    character
        A character file, or an example's name.
    output
        The workbook to write. Left out: the same name with .xlsx, in this folder.
    keep_includes
        Name the files that the character includes, instead of copying in what they hold.
    force
        Replace the workbook if it exists.
    json
        Print the result as JSON.
    """
    from greenroom.importers import export_character
    from greenroom.loading import locate

    path = locate(character)
    output = output or Path(f"{path.stem}.xlsx")
    with progress("Exporting"):
        merged = export_character(path, output, keep_includes=keep_includes, overwrite=force)
    if json:
        print_json({"output": str(output), "merged": list(map(str, merged))})
        return
    for file in merged:
        print(f"Copied in what {file} holds. To go on sharing it instead, add --keep-includes.")
    print(f"Wrote {output}. Edit it, and make it a character again with:")
    print(f"  greenroom import {shlex.quote(str(output))} -o NAME.yaml")
