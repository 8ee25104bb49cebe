"""`greenroom paradise`."""

from __future__ import annotations

from pathlib import Path

from greenroom.cli.quality_log import WHOLE, Log, Seed


def paradise(
    table: Path,
    /,
    *,
    satisfaction: str = "satisfaction",
    predictor: tuple[str, ...] = (),
    ignore: tuple[str, ...] = (),
    by: str | None = None,
    alpha: float = 0.05,
    guess_acts: bool = False,
    html: Path | None = None,
    json: bool = False,
    seed: Seed = 0,
    log: Log = WHOLE,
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
    from greenroom.quality.paradise.measures import measures_of, measures_table
    from greenroom.quality.paradise.regression import analyse
    from greenroom.quality.paradise.report import paradise_report

    check_outputs([html], inputs=[table])
    with progress("Measuring"):
        if (measures := measures_table(table, satisfaction, by)) is None:
            corpus, sides = log.whole(str(table))
            measures = measures_of(corpus, sides, satisfaction, by, guess=guess_acts)
        analysis = analyse(measures.only(predictor, ignore), alpha=alpha, seed=seed)
    show(paradise_report(analysis), json=json, html=html)
