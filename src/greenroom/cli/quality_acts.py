"""`greenroom quality tree`, `tag` and `parameters`."""

from __future__ import annotations

import sys
from collections import deque
from dataclasses import asdict
from json import dumps
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from greenroom.cli.quality_log import WHOLE, Log, Seed


def tree(
    corpus: str,
    /,
    *,
    test: str | None = None,
    folds: int = 5,
    plot: Path | None = None,
    html: Path | None = None,
    json: bool = False,
    seed: Seed = 0,
    log: Log = WHOLE,
) -> None:
    """Grow decision trees that tell problematic dialogues by their log and their DATE tags.

    Parameters
    ----------
    corpus
        Dialogues with `satisfaction` or `completed` in their meta.
    test
        Other such dialogues to test on. Without it, each fold is held out in turn.
    folds
        How many folds.
    plot
        Draw the tree for satisfaction, or else for completion, to this .svg, .pdf or .png file.
    html
        Save the report, with the trees drawn, as one HTML file.
    json
        Print the figures, rules and Feature Usage Frequency as JSON.
    seed
        Fixes the folds.
    """
    from greenroom.cli.output import check_outputs, progress, show
    from greenroom.quality.problematic.report import experiment, experiment_report, tree_plot
    from greenroom.reports.plots import plot_format, write_plot

    check_outputs([plot, html], inputs=[Path(corpus), Path(test) if test else None])
    if plot:
        plot_format(plot)
    with progress("Growing trees") as advance:
        dialogues, sides = log.whole(corpus)
        held = list(log.dialogues(test)) if test else []
        result = experiment(dialogues, sides, test=held, folds=folds, seed=seed, progress=advance)
    if plot:
        write_plot(tree_plot(*list(result.trees.items())[-1]), plot)
    show(experiment_report(result), json=json, html=html)


def tag(
    corpus: str,
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    patterns: Path | None = None,
    entities: Path | None = None,
    learn: str | None = None,
    method: Literal["learned", "patterns"] | None = None,
    json: bool = False,
) -> None:
    """Give an act to each turn that has none, and check the tagger against those that have one.

    Parameters
    ----------
    corpus
        A file or a folder of dialogues.
    output
        Write the tagged dialogues to this .jsonl, .csv or .xlsx file.
    patterns
        A sheet of utterances with their DATE tags: text, speech act, domain and task.
    entities
        A sheet of names to mask in patterns and turns: name and kind.
    learn
        Dialogues whose turns have acts to learn from. With neither this nor --patterns, built-in
        English cues are used.
    method
        How to use --learn: train a classifier, or take its turns as patterns.
    json
        Print the counts as JSON.
    """
    from greenroom.cli.output import check_outputs, print_json, progress
    from greenroom.corpus import write_corpus
    from greenroom.quality.date.accuracy import Tally
    from greenroom.quality.date.taggers import choose_tagger

    check_outputs(
        [output], inputs=[Path(corpus), patterns, entities, Path(learn) if learn else None]
    )
    tally = Tally()
    with progress("Tagging"):
        known = list(WHOLE.dialogues(learn)) if learn else []
        dialogues = tally.tag(
            WHOLE.dialogues(corpus), choose_tagger(patterns, known, entities, method)
        )
        write_corpus(dialogues, output) if output else deque(dialogues, 0)
    if json:
        print_json(asdict(tally) | {"accuracy": tally.accuracy})
    else:
        print(tally, f"Wrote {output}." if output else "Give -o FILE to save the tags.")


def parameters(
    corpus: str,
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    level: Literal["dialogue", "exchange"] = "dialogue",
    guess_acts: bool = False,
    json: bool = False,
    log: Log = WHOLE,
) -> None:
    """List the interaction parameters. What the log lacks is left empty.

    Parameters
    ----------
    corpus
        A file or a folder of dialogues, or a greenroom database.
    output
        Write them to this .csv or .xlsx file. Without it, they are printed as JSON.
    level
        A row for each dialogue, with the PARADISE measures; or a row for each turn, with the
        parameters of its exchange, its window and the dialogue so far.
    guess_acts
        In an English corpus without acts, count rejections, checks and the like from the words.
    json
        Print a line of JSON for each row, even with --output.
    """
    from greenroom.cli.output import check_outputs, progress
    from greenroom.quality.parameters import parameter_table
    from greenroom.text.tables import write_table

    check_outputs([output], inputs=[Path(corpus)])
    header, rows = parameter_table(*log.stream(corpus), level == "exchange", guess=guess_acts)
    if output:
        with progress("Measuring"):
            rows = list(rows) if json else rows
            write_table(output, header, rows)
        print(f"Wrote {output}.", file=sys.stderr)
    for row in rows if json or not output else ():
        print(dumps(dict(zip(header, row, strict=True))))
