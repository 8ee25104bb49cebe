"""Comparing models that choose replies, on dialogues that they were not trained on.

results = evaluate_selection(corpus, "doctor", models=["default", "nearest-context"])
results.ranking.scores["default"]["R@1"]
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from greenroom.corpus import Corpus
from greenroom.errors import GreenroomError
from greenroom.evaluation.appropriateness import Panel, Validity, Values, judge_agreement
from greenroom.evaluation.design import Design
from greenroom.evaluation.judgements import Ratings, Votes, Wording
from greenroom.evaluation.ordering import SHORTEST, chance
from greenroom.evaluation.ranking import rank_measures
from greenroom.evaluation.scoreboard import Scoreboard, scoreboard
from greenroom.evaluation.trials import Bench, Outcome, Settings, Task, Trial
from greenroom.evaluation.tuning import Grid, Tuning, choose_settings, share_out, task_of, typed
from greenroom.evaluation.wizards import mean_measures, wizard_baselines, wizard_overlap
from greenroom.evaluation.wordnet import WordSenses
from greenroom.measures import Estimate
from greenroom.parallel import Progress, parallel_map
from greenroom.selection import check_settings
from greenroom.text.encoder import DEFAULT_ENCODER

DEFAULT_MODELS = ("default", "relevance", "nearest-context", "random")
# With fewer turns than this to train on in all, starting processes costs more than it saves.
PARALLEL_TURNS = 30_000


@dataclass(frozen=True, slots=True)
class SelectionResults:
    """Everything measured. A part that was not asked for is None or empty."""

    role: str
    candidates: int
    splits: dict[Task, str]
    ranking: Scoreboard
    ordering: Scoreboard | None
    choice: Scoreboard | None
    overlap: dict[int, dict[str, Estimate]]
    validity: Validity | None
    judge_agreement: Estimate | None
    tuning: dict[str, Tuning]
    replies: list[Chosen]


@dataclass(frozen=True, slots=True)
class Chosen:
    """What a model would have said in place of a turn, which is counted from 1."""

    dialogue: str
    turn: int
    model: str
    reply: str


def evaluate_selection(
    corpus: Corpus,
    role: str,
    *,
    models: Sequence[str] = DEFAULT_MODELS,
    settings: Settings | None = None,
    concepts: Mapping[str, Sequence[str]] | None = None,
    folds: int | None = None,
    leave_one_out: bool = False,
    test: Corpus | None = None,
    candidates: int = 10,
    limit: int = 1000,
    ordering: bool = False,
    replies: bool = False,
    votes: Votes | None = None,
    ratings: Ratings | None = None,
    wordnet: Path | None = None,
    tune: Grid | None = None,
    tune_for: str = "MRR",
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> SelectionResults:
    """Train and test each model on each fold. The options are those of the command.

    With `votes` or `ratings` and no word on folds, each dialogue that has them is left out alone,
    so that the models choose among the same replies as the wizards did.
    """
    role, votes, ratings = corpus.find_role(role), votes or {}, ratings or {}
    design = Design(corpus, test, role, folds, leave_one_out)
    base = {model: check_settings(model, {}) for model in models}
    given = share_out({name: [value] for name, value in (settings or {}).items()}, list(base))
    base = {model: base[model] | dict(given[model][0]) for model in base}
    options = {m: own for m, own in share_out(tune or {}, list(base)).items() if own[0]}
    senses, panel = WordSenses(wordnet), Panel(votes, ratings)

    judged = [*votes, *ratings]
    asked = design.asked(judged, limit if replies else 0, seed)
    bench = Bench(design.dialogues, role, candidates, limit, seed, concepts, asked)
    ordering = ordering or (bool(options) and task_of(tune_for, candidates) == "ordering")
    plan, splits = design.plan(bench, ordering=ordering, judged=bool(judged))
    run = partial(_run, bench, jobs=jobs, scheduler=scheduler, progress=progress)

    entries = [(m, Trial(m, base[m], fold, tasks)) for m in base for fold, tasks in plan.items()]
    labels = {model: typed(own) for model, own in base.items()}
    tuning = {}
    if options:
        pools = [design.pool, *(fold.train for fold in plan)]
        best = choose_settings(bench, base, options, pools, measure=tune_for, votes=votes, run=run)
        for model in options:
            by_fold = [best[model, fold.train] for fold in plan]
            tuning[model] = Tuning(tune_for, best[model, design.pool], by_fold)
            name = f"{model} (tuned)"
            labels[name] = f"{labels[model]},for={tune_for},over={tune}"
            for (fold, tasks), chosen in zip(plan.items(), by_fold, strict=True):
                entries.append((name, Trial(model, {**base[model], **chosen}, fold, tasks)))
    outcomes: dict[str, Outcome] = {}
    for (name, _), outcome in zip(entries, run([trial for _, trial in entries]), strict=True):
        outcomes.setdefault(name, Outcome()).add(outcome)

    board = partial(scoreboard, settings=labels, seed=seed, role=role, encoder=DEFAULT_ENCODER)
    if concepts:
        board = partial(board, concepts=",".join(concepts))
    guessing = mean_measures([rank_measures(rank + 1, candidates) for rank in range(candidates)])
    ranks = {name: outcome.ranking for name, outcome in outcomes.items()}
    orders = {name: outcome.ordering for name, outcome in outcomes.items()}
    choices = _score_choices(outcomes, panel)
    return SelectionResults(
        role=role,
        candidates=candidates,
        splits=splits,
        ranking=board(ranks, chance=guessing, split=splits["ranking"], candidates=candidates),
        ordering=board(orders, chance=_order_chance(outcomes), split=splits["ordering"])
        if ordering
        else None,
        choice=board(choices, split=splits["choice"]) if judged else None,
        overlap=wizard_overlap(votes, senses, seed),
        validity=panel.validity(choices, seed) if votes and ratings else None,
        judge_agreement=judge_agreement(ratings, seed) if ratings else None,
        tuning=tuning,
        replies=_chosen(outcomes, votes, seed),
    )


def _run(
    bench: Bench,
    trials: Sequence[Trial],
    *,
    jobs: int | None,
    scheduler: str | None,
    progress: Progress | None,
) -> list[Outcome]:
    if jobs is None and len(trials) * bench.corpus.speakers().total() < PARALLEL_TURNS:
        jobs = 1
    return parallel_map(bench.run, trials, jobs=jobs, scheduler=scheduler, progress=progress)


def _score_choices(outcomes: Mapping[str, Outcome], panel: Panel) -> dict[str, Values]:
    values = {
        name: {at: panel.score(at, [Wording.of(text)]) for at, text in outcome.choice.items()}
        for name, outcome in outcomes.items()
    }
    for place, ballots in panel.votes.items():
        for name, replies in wizard_baselines(ballots).items():
            values.setdefault(name, {})[place] = panel.score(place, replies)
    return values


def _chosen(outcomes: Mapping[str, Outcome], votes: Votes, seed: int) -> list[Chosen]:
    """Every model's replies, and one draw of each wizard baseline, for judges to rate."""
    rows = [(at, name, text) for name, own in outcomes.items() for at, text in own.choice.items()]
    draw = random.Random(seed)
    for place, ballots in votes.items():
        rows += [(place, n, draw.choice(own).text) for n, own in wizard_baselines(ballots).items()]
    return [Chosen(at[0], at[1] + 1, name, text) for at, name, text in sorted(rows)]


def _order_chance(outcomes: Mapping[str, Outcome]) -> dict[str, float]:
    """What a random order scores on these excerpts."""
    lengths = next(iter(outcomes.values())).lengths
    if not lengths:
        raise GreenroomError(
            f"The ordering task needs dialogues in which the two sides take at least {SHORTEST} "
            "turns between them, and these have none."
        )
    return mean_measures([chance(length) for length in lengths])
