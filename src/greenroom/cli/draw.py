"""`greenroom draw`."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from greenroom.errors import GreenroomError
from greenroom.loading import load_manager


def draw(
    character: str,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    chart: str | None = None,
    charts: bool = False,
    json: bool = False,
) -> None:
    """Draw a character's topics and what unlocks its secrets, or its charts, as SVG.

    Parameters
    ----------
    character
        A character file, or patient, witness or negotiator.
    output
        The file to write, or with --charts the folder. Left out: named after the character.
    chart
        Draw the chart of this name instead.
    charts
        Draw every chart instead, each in a file of its own.
    json
        Print the names of the files as JSON.
    """
    from greenroom.checking.pictures import choose_charts, draw_character, draw_chart
    from greenroom.cli.output import check_outputs, print_json
    from greenroom.files import replacing

    manager, stem = load_manager(character), Path(character).stem
    if charts:
        folder = output or Path(f"{stem}-charts")
        pictures = {folder / _file(c.name): draw_chart(c) for c in choose_charts(manager, chart)}
    elif chart:
        (chosen,) = choose_charts(manager, chart)
        pictures = {output or _file(f"{stem}-{chart}"): draw_chart(chosen)}
    else:
        pictures = {output or Path(f"{stem}.svg"): draw_character(manager)}
    check_outputs(pictures, inputs=manager.domain.files)
    for path, picture in pictures.items():
        if path.suffix.lower() != ".svg":
            raise GreenroomError(f"Pictures are SVG. Give a name such as {path.stem}.svg.")
        with replacing(path) as scratch:
            scratch.write_text(picture, "utf-8")
    if json:
        print_json({"files": list(pictures)})
    else:
        print(*(f"Wrote {path}." for path in pictures), sep="\n")


def _file(name: str) -> Path:
    return Path(re.sub(r"[^\w-]", "_", name) + ".svg")
