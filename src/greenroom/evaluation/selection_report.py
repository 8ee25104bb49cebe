"""The results of `evaluate_selection` as sentences, tables and plots."""

from __future__ import annotations

import math
from collections.abc import Sequence

from greenroom.evaluation.appropriateness import Validity
from greenroom.evaluation.scoreboard import Scoreboard
from greenroom.evaluation.selection import SelectionResults
from greenroom.evaluation.tuning import typed
from greenroom.evaluation.wizards import BASELINES
from greenroom.measures import Estimate
from greenroom.reports import (
    Block,
    Cell,
    IntervalPlot,
    Note,
    Percent,
    Report,
    ScatterPlot,
    Section,
    Table,
    split_cell,
)

SIGNIFICANT = 0.05
LABELS = {
    "tau": "Kendall’s τ",
    "b23": "(b2+b3)/2",
    "weak-agreement": "Weak agreement",
    "votes": "Votes",
    "voted-appropriateness": "Voted appropriateness",
    "soft-agreement": "Soft agreement",
    "soft-votes": "Soft votes",
    "soft-appropriateness": "Soft appropriateness",
    "rating": "Judges’ rating",
    "rated": "Replies rated",
}


def selection_report(results: SelectionResults) -> Report:
    """A section for each part that was measured."""
    sections = [_ranking(results)]
    if results.ordering:
        sections.append(_ordering(results.ordering))
    if results.choice:
        sections.append(_choice(results.choice))
    if results.validity:
        sections.append(_validity(results.validity))
    if results.overlap or results.judge_agreement:
        sections.append(_agreement(results))
    if results.tuning:
        sections.append(_tuning(results))
    return Report(f"Choosing replies as '{results.role}'", sections, results)


def _ranking(results: SelectionResults) -> Section:
    board, split = results.ranking, results.splits["ranking"]
    how = "the test transcripts" if split == "test" else f"{split} cross-validation"
    method = (
        f"Each model had to find the real reply among {results.candidates}, at {board.items:,} "
        f"turns of {board.dialogues:,} dialogues that it was not trained on ({how}). R@k is how "
        "often the real reply is among the first k; a tie is a miss. MRR is the mean of 1 / rank."
    )
    table = _scores(
        board,
        list(board.chance),
        "How well each model ranks the real reply. Brackets hold 95% intervals.",
    )
    return Section("Finding the real reply", _blocks(board, "R@1", method, [table]))


def _ordering(board: Scoreboard) -> Section:
    method = (
        f"The turns of {board.items:,} excerpts were shuffled, and each model put them back in "
        "order, playing both sides. b2 and b3 are the shares of neighbouring pairs and triples "
        "that it restored. Their mean follows people’s sense of coherence better than τ does."
    )
    table = _scores(
        board, ["b23", "b2", "b3", "tau"], "Closeness to the original order, which scores 1."
    )
    return Section("Putting turns in order", _blocks(board, "b23", method, [table]))


def _choice(board: Scoreboard) -> Section:
    method = (
        f"At {board.items:,} turns of {board.dialogues:,} dialogues, each model chose among all "
        "the replies in its training dialogues."
    )
    groups = {
        ("weak-agreement", "votes", "voted-appropriateness"): "Weak agreement is 5 if any wizard "
        "chose the reply, else 1. The two wizard rows are upper baselines, made from the votes.",
        ("soft-agreement", "soft-votes", "soft-appropriateness"): "Agreement with the wizards, "
        "with credit for a reply that is close in meaning to one that they chose.",
        ("rating", "rated"): "The judges’ mean rating, over those replies that they rated.",
    }
    measured = next(iter(board.scores.values()))
    tables = [
        _scores(board, present, caption)
        for names, caption in groups.items()
        if (present := [name for name in names if name in measured])
    ]
    headlines = ("voted-appropriateness", "weak-agreement", "rating", "rated")
    headline = next(name for name in headlines if name in measured)
    return Section("Choosing an appropriate reply", _blocks(board, headline, method, tables))


def _blocks(board: Scoreboard, measure: str, method: str, tables: Sequence[Table]) -> list[Block]:
    """A task's finding, tables, plot and tests, for its headline measure."""
    scale = 100 if _is_share(measure) else 1
    estimates = {model: board.scores[model][measure] for model in _best_first(board, measure)}
    best = next(model for model in estimates if model not in BASELINES)
    contests = [c for c in board.comparisons if c.measure == measure]
    behind = [c for c in contests if c.first == best and c.second not in BASELINES]
    level = [c.second for c in behind if not c.p < SIGNIFICANT]
    score = split_cell(_cell(measure, estimates[best]))[0] + "%" * _is_share(measure)
    finding = f"{LABELS.get(measure, measure)}: the model '{best}' scores {score}"
    # So few dialogues can be swapped in too few ways to give a small p.
    if behind and 2 * len(contests) >= SIGNIFICANT * 2 ** min(board.dialogues, 30):
        finding += ". There are too few dialogues for the tests to show a difference between models"
    elif level:
        finding += f". It leads the models, but these data cannot tell it from {', '.join(level)}"
    elif behind:
        finding += ", ahead of every other model by more than luck would explain"
    plot = IntervalPlot(
        caption=f"{LABELS.get(measure, measure)} of each model, with its 95% interval.",
        x_label=_heading(measure),
        estimates=estimates,
        scale=scale,
        guides={"chance": board.chance[measure] * scale} if board.chance else {},
    )
    blocks: list[Block] = [f"{finding}.", method, *tables, plot]
    # Past four models, all pairs would swamp the page. The JSON has them.
    if shown := [c for c in contests if len(estimates) <= 4 or best in (c.first, c.second)]:
        blocks.append(
            Table(
                ["Model", "Against", "Difference", "p", "Corrected p"],
                [
                    [c.first, c.second, _cell(measure, c.difference), _p(c.uncorrected_p), _p(c.p)]
                    for c in shown
                ],
                f"{_heading(measure)}: paired permutation tests by dialogue. A p below "
                f"{SIGNIFICANT}, once corrected for all pairs (Holm), shows a real difference.",
            )
        )
    return [*blocks, Note(f"Signature: {board.signature}")]


def _scores(board: Scoreboard, measures: Sequence[str], caption: str) -> Table:
    rows: list[list[Cell]] = [
        [model, *(_cell(name, board.scores[model][name]) for name in measures)]
        for model in _best_first(board, measures[0])
    ]
    if board.chance:
        rows.append(["(chance)", *(_cell(name, board.chance[name]) for name in measures)])
    return Table(["Model", *map(_heading, measures)], rows, caption)


def _validity(validity: Validity) -> Section:
    line = validity.lines["voted-appropriateness"]
    intercept, slope = (" ".join(split_cell(e)).strip() for e in (line.intercept, line.slope))
    header = ["Measure", f"r over {len(line.x):,} replies"]
    rows: list[list[Cell]] = [[LABELS[name], r] for name, r in validity.by_reply.items()]
    if validity.models:
        header.append(f"r over {len(validity.models)} models")
        rows = [[*row, r] for row, r in zip(rows, validity.by_model.values(), strict=True)]
    return Section(
        "Do the votes predict the ratings?",
        [
            f"A reply with no votes is rated {intercept}, and each vote adds {slope}. Everywhere "
            "else in this report, a reply is scored by a line fitted without its own dialogue.",
            Table(header, rows, "Pearson’s correlation with the judges’ mean rating."),
            ScatterPlot(
                caption="Each rated reply, and the fitted line. Points are spread sideways.",
                x_label="Wizards’ votes",
                y_label="Judges’ mean rating",
                x=line.x,
                y=line.ratings,
                line=(line.intercept.value, line.slope.value),
                jitter=0.15,
            ),
        ],
    )


def _agreement(results: SelectionResults) -> Section:
    blocks: list[Block] = []
    if results.overlap:
        blocks.append(
            Table(
                ["Other wizards", *results.overlap[1]],
                [[size, *row.values()] for size, row in results.overlap.items()],
                "One wizard’s replies against the pooled replies of others. If the pool keeps "
                "growing, the wizards have not yet listed all the good replies.",
            )
        )
        blocks.append(Note(f"Signature: {results.overlap[1]['METEOR'].signature}"))
    if alpha := results.judge_agreement:
        blocks.append(
            "The judges’ agreement cannot be measured: it needs replies that were rated more than "
            "once, and ratings that vary."
            if math.isnan(alpha.value)
            else f"The judges agree at Krippendorff’s α = {' '.join(split_cell(alpha)).strip()}, "
            "where 0 is chance and 1 is perfect."
        )
    return Section("How far people agree", blocks)


def _tuning(results: SelectionResults) -> Section:
    measure = next(iter(results.tuning.values())).measure
    return Section(
        "Tuning",
        [
            f"Settings were chosen for {LABELS.get(measure, measure)}. The rows marked (tuned) use "
            "settings chosen inside each fold’s training dialogues, so their figures come from "
            "dialogues that the tuning never saw.",
            Table(
                ["Model", "Best settings", "Folds that chose the same"],
                [
                    [model, typed(t.best), f"{t.by_fold.count(t.best)} of {len(t.by_fold)}"]
                    for model, t in results.tuning.items()
                ],
                "The settings to train with, chosen on all the training dialogues.",
            ),
        ],
    )


def _p(p: float) -> Cell:
    """Rounded up, so that none is shown as zero."""
    return p if math.isnan(p) else math.ceil(round(p * 1000, 6)) / 1000


def _best_first(board: Scoreboard, measure: str) -> list[str]:
    values = {model: scores[measure].value for model, scores in board.scores.items()}
    return sorted(values, key=lambda model: (math.isnan(values[model]), -values[model]))


def _is_share(measure: str) -> bool:
    return measure.startswith("R@") or measure == "rated"


def _heading(measure: str) -> str:
    return LABELS.get(measure, measure) + " (%)" * _is_share(measure)


def _cell(measure: str, value: Estimate | float) -> Cell:
    return Percent(value) if _is_share(measure) else value
