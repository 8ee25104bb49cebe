"""`greenroom evaluate understanding`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from greenroom.cli.output import check_outputs, progress, show
from greenroom.errors import GreenroomError


def understanding(
    character: str,
    /,
    *,
    utterances: Path | None = None,
    role: str | None = None,
    folds: Annotated[int, Parameter(validator=validators.Number(gte=2, lte=100))] = 5,
    html: Path | None = None,
    json: bool = False,
    seed: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 0,
) -> None:
    """Measure how well a character understands players, and find the examples to mend.

    Parameters
    ----------
    character
        A character file, an example's name, or a table with the columns text and act.
    utterances
        What players really said: a text file with one on each line, a table with the column text
        and perhaps act or answer, or transcripts.
    role
        The player's name in those transcripts.
    folds
        Into how many parts the examples are split. Each part is held out in turn.
    html
        Save the report, with every list in full, as one HTML file.
    json
        Print the figures and the full lists as JSON.
    seed
        Fixes the folds and the intervals.
    """
    from greenroom.evaluation.understanding import measure_understanding
    from greenroom.evaluation.understanding_coverage import measure_coverage
    from greenroom.evaluation.understanding_files import open_subject, read_utterances
    from greenroom.evaluation.understanding_report import abridged, understanding_report
    from greenroom.reports import write_html

    if role is not None and utterances is None:
        raise GreenroomError("--role names a speaker in transcripts. Give them with --utterances.")
    check_outputs([html], inputs=[Path(character), utterances])
    with progress("Learning the examples") as advance:
        subject = open_subject(character, advance)
    coverage = None
    if utterances:
        with progress("Hearing the utterances") as advance:
            said = read_utterances(utterances, subject, role)
            coverage = measure_coverage(said, subject.hear, seed=seed, progress=advance)
    with progress("Holding examples out") as advance:
        found = measure_understanding(
            subject.lessons, subject.untrained, folds=folds, seed=seed, progress=advance
        )
    report = understanding_report(subject.name, found, coverage)
    if html:
        write_html(report, html)
    show(abridged(report), json=json)
    if html:
        print(f"Wrote {html}.", file=sys.stderr)
