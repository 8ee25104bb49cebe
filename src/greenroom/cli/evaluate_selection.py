"""`greenroom evaluate selection`."""

from __future__ import annotations

from dataclasses import astuple
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from greenroom.cli.output import check_outputs, progress, show
from greenroom.cli.train import read_setting
from greenroom.errors import GreenroomError


def selection(
    corpus: Path,
    /,
    *,
    role: str,
    model: list[str] | None = None,
    set_: Annotated[list[str] | None, Parameter(name="--set")] = None,
    concepts: Path | None = None,
    folds: int | None = None,
    leave_one_out: bool = False,
    test: Path | None = None,
    candidates: int = 10,
    limit: int = 1000,
    ordering: bool = False,
    votes: Path | None = None,
    ratings: Path | None = None,
    wordnet: Path | None = None,
    replies: Path | None = None,
    tune: list[str] | None = None,
    tune_for: str = "MRR",
    html: Path | None = None,
    json: bool = False,
    seed: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Compare models that choose replies, on dialogues that they were not trained on.

    Parameters
    ----------
    corpus
        A file or a folder of transcripts.
    role
        The speaker whom the models play.
    model
        A model to test, or "all". Repeat it for several. Without it: default, relevance,
        nearest-context and random.
    set_
        A setting for the models that have it, as NAME=VALUE. Repeat it for several.
    concepts
        A file of key concepts, for the models that use them.
    folds
        Split the dialogues into so many folds. Without it, 5.
    leave_one_out
        Hold out one dialogue at a time.
    test
        Train on the whole corpus and test on these other transcripts.
    candidates
        How many replies the real one must be found among.
    limit
        The most turns to test in each fold.
    ordering
        Also have the models put shuffled turns back in order.
    votes
        A table of the replies that wizards chose: dialogue, turn, wizard, reply.
    ratings
        A table of judges' ratings: dialogue, turn, judge, reply, rating.
    wordnet
        A WordNet folder, so that the wizards' overlap by METEOR also matches synonyms.
    replies
        Save the reply that each model chooses at each turn to this .csv, .tsv or .xlsx file.
    tune
        A setting and the values to try, as NAME=VALUE,VALUE. Repeat it for several.
    tune_for
        The measure to tune for, such as R@1, b23, weak-agreement or voted-appropriateness.
    html
        Save the report, with plots, as one HTML file.
    json
        Print the figures as JSON.
    seed
        Fixes the folds, the line-ups, the models and the intervals.
    jobs
        How many processes to use. Without it, one for each core if the corpus is large.
    scheduler
        The address of a Dask scheduler to run the folds on.
    """
    from greenroom.corpus import read_corpus
    from greenroom.evaluation.judgements import read_ratings, read_votes
    from greenroom.evaluation.selection import DEFAULT_MODELS, evaluate_selection
    from greenroom.evaluation.selection_report import selection_report
    from greenroom.selection import MODELS, read_concepts
    from greenroom.text.tables import write_table

    check_outputs([replies, html], inputs=[corpus, test, concepts, votes, ratings])
    if replies and replies.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise GreenroomError(f"{replies}: a table's name must end in .csv, .tsv or .xlsx.")
    names = [name.strip() for given in model or DEFAULT_MODELS for name in given.split(",")]
    dialogues, held_out = read_corpus(corpus), read_corpus(test) if test else None
    tested = held_out or dialogues
    with progress("Training and testing") as advance:
        results = evaluate_selection(
            dialogues,
            role,
            models=list(MODELS) if "all" in names else names,
            settings=dict(map(read_setting, set_ or [])),
            concepts=read_concepts(concepts) if concepts else None,
            folds=folds,
            leave_one_out=leave_one_out,
            test=held_out,
            candidates=candidates,
            limit=limit,
            ordering=ordering,
            replies=replies is not None,
            votes=read_votes(votes, tested, role) if votes else None,
            ratings=read_ratings(ratings, tested, role) if ratings else None,
            wordnet=wordnet,
            tune=_grid(tune or []),
            tune_for=tune_for,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            progress=advance,
        )
    if replies:
        write_table(replies, ["dialogue", "turn", "model", "reply"], map(astuple, results.replies))
    show(selection_report(results), json=json, html=html)


def _grid(options: list[str]) -> dict[str, list[int | float]]:
    grid: dict[str, list[int | float]] = {}
    for option in options:
        name, _, values = option.partition("=")
        try:
            pairs = [read_setting(f"{name}={value}") for value in values.split(",")]
        except GreenroomError:
            raise GreenroomError(
                f"--tune takes a setting and numbers to try, as in turns=1,2,3, not '{option}'."
            ) from None
        for setting, number in pairs:
            grid.setdefault(setting, []).append(number)
    return grid
