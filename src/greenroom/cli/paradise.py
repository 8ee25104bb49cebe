"""`greenroom paradise`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators


def paradise(
    table: Path,
    /,
    *,
    satisfaction: str = "satisfaction",
    predictor: tuple[str, ...] = (),
    ignore: tuple[str, ...] = (),
    by: str | None = None,
    alpha: float = 0.05,
    system: str | None = None,
    user: str | None = None,
    guess_acts: bool = False,
    html: Path | None = None,
    json: bool = False,
    seed: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 0,
) -> None:
    """Find what users' satisfaction depends on.

    Parameters
    ----------
    table
        A sheet with a row for each dialogue and a column for each measure, or a corpus.
    satisfaction
        The column, or the entry of each dialogue's meta, to explain.
    predictor
        Use only this column. Repeat it for several. Without it, every column of numbers.
    ignore
        Leave this column out. Repeat it for several.
    by
        The column that names the systems to compare. Without it, `system` or `version`.
    alpha
        A predictor stays if its p is at most this. With 1, all stay.
    system
        In a corpus, the speaker who is the system, if the names do not show it.
    user
        In a corpus, the speaker who is the user.
    guess_acts
        In an English corpus without acts, count rejections, checks and the like from the words.
    html
        Save the report, with its plots, as one HTML file.
    json
        Print the figures as JSON.
    seed
        Fixes the folds and the intervals.
    """
    from greenroom.cli.output import check_outputs, progress, show
    from greenroom.corpus import read_corpus
    from greenroom.quality.paradise.measures import measures_of, measures_table
    from greenroom.quality.paradise.regression import analyse
    from greenroom.quality.paradise.report import paradise_report
    from greenroom.quality.sides import find_sides

    check_outputs([html], inputs=[table])
    with progress("Measuring"):
        if (measures := measures_table(table, satisfaction, by)) is None:
            corpus = read_corpus(table)
            sides = find_sides(corpus, system, user)
            measures = measures_of(corpus, sides, satisfaction, by, guess=guess_acts)
        analysis = analyse(measures.only(predictor, ignore), alpha=alpha, seed=seed)
    show(paradise_report(analysis), json=json, html=html)
