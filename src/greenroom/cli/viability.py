"""`greenroom viability`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from greenroom.cli.output import check_outputs, progress, show


def viability(
    corpus: Path,
    /,
    *,
    role: list[str] | None = None,
    test: Path | None = None,
    wordnet: Path | None = None,
    limit: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 2000,
    plot: Path | None = None,
    html: Path | None = None,
    json: bool = False,
    seed: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Tell whether transcripts can carry a character, and whether more would help.

    Parameters
    ----------
    corpus
        A file or a folder of transcripts.
    role
        The speaker to measure. Repeat it for several. Without it, the main speakers.
    test
        Other transcripts to test on. Without it, each eighth of the corpus is held out in turn.
    wordnet
        A WordNet folder, such as /usr/share/wordnet, so that METEOR also matches synonyms.
    limit
        The most utterances to test for each role.
    plot
        Save the learning curve to this .svg, .pdf or .png file.
    html
        Save the report, with the learning curve, as one HTML file.
    json
        Print the figures as JSON.
    seed
        Fixes the folds, the sample and the intervals.
    jobs
        How many processes to use. Without it, one for each core if the corpus is large.
    scheduler
        The address of a Dask scheduler to run the folds on.
    """
    from greenroom.corpus import read_corpus
    from greenroom.evaluation.viability import main_roles, measure_viability
    from greenroom.evaluation.viability_report import learning_curve, viability_report
    from greenroom.reports.plots import plot_format, write_plot

    check_outputs([plot, html], inputs=[corpus, test])
    if plot:
        plot_format(plot)
    dialogues, held_out = read_corpus(corpus), read_corpus(test) if test else None
    results = []
    for name in role or main_roles(dialogues):
        with progress(f"Measuring {name}") as advance:
            result = measure_viability(
                dialogues,
                name,
                test=held_out,
                wordnet=wordnet,
                limit=limit,
                seed=seed,
                jobs=jobs,
                scheduler=scheduler,
                progress=advance,
            )
        results.append(result)
    if plot:
        write_plot(learning_curve(results), plot)
    show(viability_report(results), json=json, html=html)
