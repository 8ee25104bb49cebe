"""`greenroom simulate`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from greenroom.cli.options import open_character
from greenroom.cli.output import progress, show
from greenroom.errors import GreenroomError

ENDINGS = {
    "goodbye": "ended with a goodbye",
    "ended": "was ended by a character",
    "stuck": "stopped because neither understood the other",
    "turns": "reached the limit of turns",
}


def simulate(
    first: str,
    second: str,
    /,
    *,
    dialogues: int = 1,
    turns: int = 20,
    opening: str | None = None,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    overwrite: bool = False,
    seed: int = 0,
    json: bool = False,
) -> None:
    """Let two characters talk to each other.

    Parameters
    ----------
    first
        The character who speaks first: a character file or a trained character's folder.
    second
        The character who answers.
    dialogues
        How many dialogues to make.
    turns
        The most turns in a dialogue, counting both sides.
    opening
        The first turn. Without it, a trained character chooses one and an authored one says hello.
    output
        Save the dialogues to this .jsonl, .csv or .xlsx file instead of printing them.
    overwrite
        Replace that file if it exists.
    seed
        Another number gives other dialogues.
    json
        Print the dialogues as JSON.
    """
    from greenroom.corpus import write_corpus
    from greenroom.evaluation import simulation
    from greenroom.reports import Report, Section

    if output and output.exists() and not overwrite:
        raise GreenroomError(f"{output} already exists. Name another file, or add --overwrite.")
    characters = open_character(first), open_character(second)
    with progress("Talking") as advance:
        corpus = simulation.simulate(
            *characters,
            dialogues=dialogues,
            turns=turns,
            opening=opening,
            seed=seed,
            progress=advance,
        )
    title = f"{characters[0].name} and {characters[1].name}"
    sections = [
        Section(
            f"Dialogue {dialogue.id}, which {ENDINGS[dialogue.meta['ending']]}",
            [f"{turn.speaker}: {turn.text}" for turn in dialogue.turns],
        )
        for dialogue in corpus
    ]
    if output:
        write_corpus(corpus, output)
        sections = [Section("", [f"Wrote {len(corpus):,} to {output}."])]
        title = f"Dialogues of {title}"
    show(Report(title, sections, {"dialogues": corpus.dialogues}), json=json)
