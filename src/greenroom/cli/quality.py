"""`greenroom quality`."""

from __future__ import annotations

import sys
from collections import deque
from json import dumps
from pathlib import Path

from greenroom.cli import command_group
from greenroom.cli.quality_acts import parameters, tag, tree
from greenroom.cli.quality_log import WHOLE, Count, Log, Output, Seed
from greenroom.errors import GreenroomError

app = command_group("quality", "Find the conversations that went wrong.")
for command in (tree, tag, parameters):
    app.command(command)


@app.command
def report(
    corpus: str = "greenroom.db",
    /,
    *,
    model: Path | None = None,
    worst: Count = 10,
    html: Path | None = None,
    study: Path | None = None,
    json: bool = False,
    log: Log = WHOLE,
) -> None:
    """Tell which dialogues went worst, from which turn, and what to fix first.

    Parameters
    ----------
    corpus
        A file or a folder of dialogues, or a greenroom database.
    model
        A folder from `quality train`. Without it, dialogues are ranked by visible trouble.
    worst
        How many dialogues to list.
    html
        Save the report, with each dialogue's curve, as one HTML file.
    study
        Write a study file that has people rate the most informative dialogues.
    json
        Print the findings as JSON.
    """
    from greenroom.cli.output import check_outputs, progress, show
    from greenroom.quality.assessment import Assessor
    from greenroom.quality.findings import find
    from greenroom.quality.rating_study import check_study_name, write_study
    from greenroom.quality.report import findings_report
    from greenroom.quality.storage import load

    check_outputs([html], inputs=[Path(corpus)])
    if study:
        check_study_name(study)
    trained = load(model) if model else None
    with progress("Reading dialogues") as advance:
        dialogues, sides = log.stream(corpus)
        assessor = Assessor.of(trained, sides, named=bool(log.system or log.user))
        found = find(dialogues, assessor, worst=worst, progress=lambda done: advance(done, 0))
    show(findings_report(found), json=json, html=html)
    if study:
        write_study(found.to_rate, assessor.sides, study)
        print(f"Wrote {study}. Run it with: greenroom study serve {study}", file=sys.stderr)


@app.command
def train(
    corpus: str,
    /,
    *,
    output: Output,
    model: str = "default",
    encoder: str | None = None,
    json: bool = False,
    log: Log = WHOLE,
) -> None:
    """Learn from whichever of turn ratings, satisfaction and completion a corpus has.

    Parameters
    ----------
    corpus
        Dialogues with `ratings` on turns, or `satisfaction` or `completed` in their meta.
    output
        The folder to write the model to.
    model
        default, svm, rules, hmm, conditioned-hmm, hybrid-hmm, hybrid-hmm-rules, two-stage,
        two-stage-rules, regression, crf or cart.
    encoder
        Another sentence encoder for the default model: a Hugging Face name or a folder.
    json
        Print what was learned as JSON.
    """
    from greenroom.cli.output import progress, show
    from greenroom.quality import storage, training
    from greenroom.quality.report import training_report
    from greenroom.text.encoder import DEFAULT_ENCODER

    training.check_model(model)
    storage.check_destination(output)
    with progress("Training") as advance:
        dialogues, sides = log.whole(corpus)
        chosen = encoder or DEFAULT_ENCODER
        trained = training.train(dialogues, model, sides=sides, encoder=chosen, progress=advance)
    storage.save(trained, output)
    show(training_report(trained, len(dialogues), output), json=json)


@app.command
def score(
    model: Path,
    corpus: str,
    /,
    *,
    explain: bool = False,
    json: bool = False,
    jobs: Count = 1,
    scheduler: str | None = None,
    log: Log = WHOLE,
) -> None:
    """Score every dialogue, and each turn of the rated speaker. No label is read.

    Parameters
    ----------
    model
        A folder from `quality train`.
    corpus
        A file or a folder of dialogues, or a greenroom database.
    explain
        With --json, add what each cause adds to each score of the default model.
    json
        Print a line of JSON for each dialogue.
    jobs
        How many processes to use.
    scheduler
        The address of a Dask scheduler to score on.
    """
    from greenroom.cli.output import progress
    from greenroom.quality.report import score_line
    from greenroom.quality.scoring import score_all
    from greenroom.quality.storage import load

    trained = load(model)
    if explain and not trained.default:
        raise GreenroomError(f"Only the default model explains its scores; this is {trained.name}.")
    for warning in trained.warnings:
        print(warning, file=sys.stderr)
    dialogues, sides = log.stream(corpus)
    trained = trained.with_sides(sides, named=bool(log.system or log.user))
    scores = score_all(trained, dialogues, explain=explain, jobs=jobs, scheduler=scheduler)
    lines = (dumps(each.as_json()) if json else score_line(each) for each in scores)
    if sys.stdout.isatty():  # The lines are their own progress.
        deque(map(print, lines), 0)
        return
    output = sys.stdout  # A progress bar takes over sys.stdout.
    with progress("Scoring") as advance:
        for done, line in enumerate(lines, 1):
            print(line, file=output)
            advance(done, 0)


@app.command
def evaluate(
    corpus: str,
    /,
    *,
    model: tuple[str, ...] = ("default",),
    test: str | None = None,
    folds: int = 5,
    encoder: str | None = None,
    html: Path | None = None,
    json: bool = False,
    seed: Seed = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    log: Log = WHOLE,
) -> None:
    """Measure quality models on dialogues that they have not seen.

    Parameters
    ----------
    corpus
        Rated dialogues.
    model
        A model to measure. Repeat it for several, or give `all`.
    test
        Other rated dialogues to test on. Without it, each fold is held out in turn.
    folds
        How many folds. None splits a dialogue.
    encoder
        Another sentence encoder for the default model.
    html
        Save the report as one HTML file.
    json
        Print the figures as JSON.
    seed
        Fixes the folds and the intervals.
    jobs
        How many processes to use. Without it, one for each core.
    scheduler
        The address of a Dask scheduler to run the folds on.
    """
    from greenroom.cli.output import check_outputs, progress, show
    from greenroom.quality import evaluation
    from greenroom.text.encoder import DEFAULT_ENCODER

    check_outputs([html], inputs=[Path(corpus), Path(test) if test else None])
    with progress("Evaluating") as advance:
        dialogues, sides = log.whole(corpus)
        result = evaluation.evaluate(
            dialogues,
            list(dict.fromkeys(model)),
            test=list(log.dialogues(test)) if test else (),
            folds=folds,
            sides=sides,
            encoder=encoder or DEFAULT_ENCODER,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            progress=advance,
        )
    show(evaluation.evaluation_report(result), json=json, html=html)
