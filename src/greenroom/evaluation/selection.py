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
from greenroom.evaluation.folds import Fold, families
from greenroom.evaluation.judgements import Place, Ratings, Votes, Wording
from greenroom.evaluation.ordering import SHORTEST, chance
from greenroom.evaluation.ranking import rank_measures, reply_turns
from greenroom.evaluation.scoreboard import Scoreboard, scoreboard
from greenroom.evaluation.trials import Bench, Outcome, Settings, Task, Trial
from greenroom.evaluation.tuning import Grid, Tuning, choose_settings, share_out, task_of
from greenroom.evaluation.wizards import mean_measures, wizard_baselines, wizard_overlap
from greenroom.evaluation.wordnet import WordSenses
from greenroom.measures import Estimate
from greenroom.parallel import Progress, parallel_map
from greenroom.selection import check_settings
from greenroom.text.encoder import DEFAULT_ENCODER

DEFAULT_MODELS = ("default", "relevance", "nearest-context", "random")
DEFAULT_FOLDS = 5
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
    _check_design(corpus, test, role, folds, leave_one_out, candidates, limit)
    base = {model: check_settings(model, {}) for model in models}
    given = share_out({name: [value] for name, value in (settings or {}).items()}, list(base))
    base = {model: base[model] | dict(given[model][0]) for model in base}
    options = {m: own for m, own in share_out(tune or {}, list(base)).items() if own[0]}
    senses, panel = WordSenses(wordnet), Panel(votes, ratings)

    everything = Corpus((*corpus, *(test or ())))
    pool = tuple(range(len(corpus)))
    tested = tuple(range(len(corpus), len(everything))) or pool
    judged = [*votes, *ratings]
    asked = _asked(everything, tested, role, judged, limit if replies else 0, seed)
    bench = Bench(everything, role, candidates, limit, seed, concepts, asked)
    ordering = ordering or (bool(options) and task_of(tune_for, candidates) == "ordering")
    wanted: dict[Task, bool] = {"ranking": True, "ordering": ordering, "choice": bool(asked)}
    plan: dict[Fold, list[Task]] = {}
    splits: dict[Task, str] = {}
    for task in filter(wanted.__getitem__, wanted):
        alone = leave_one_out or (task == "choice" and bool(judged) and not folds)
        if test is not None:
            made, splits[task] = [bench.prepare(task, _holdout(everything, pool, tested))], "test"
        else:
            made = bench.folds(task, pool, len(pool) if alone else folds or DEFAULT_FOLDS)
            splits[task] = "leave-one-dialogue-out" if alone else f"{len(made)}-fold"
        for fold in made:
            plan.setdefault(fold, []).append(task)

    run = partial(_run, bench, jobs=jobs, scheduler=scheduler, progress=progress)
    entries = [
        (model, Trial(model, base[model], fold, tuple(tasks)))
        for model in base
        for fold, tasks in plan.items()
    ]
    labels = {m: ",".join(f"{k}={v}" for k, v in own.items()) for m, own in base.items()}
    tuning = {}
    if options:
        full = {m: [base[m] | dict(option) for option in own] for m, own in options.items()}
        pools = [pool, *(fold.train for fold in plan)]
        best = choose_settings(bench, full, pools, measure=tune_for, votes=votes, run=run)
        for model, own in options.items():
            picks = [{k: best[model, pool][k] for k in own[0]} for pool in pools]
            tuning[model] = Tuning(tune_for, picks[0], list(picks[1:]))
            name = f"{model} (tuned)"
            grid = {key: list(values) for key, values in (tune or {}).items() if key in own[0]}
            labels[name] = f"{labels[model]},for={tune_for},over={grid}"
            for fold, tasks in plan.items():
                entries.append((name, Trial(model, best[model, fold.train], fold, tuple(tasks))))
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


def _check_design(
    corpus: Corpus,
    test: Corpus | None,
    role: str,
    folds: int | None,
    leave_one_out: bool,
    candidates: int,
    limit: int,
) -> None:
    if (folds is not None) + leave_one_out + (test is not None) > 1:
        raise GreenroomError("Choose one way to test: folds, leave-one-out or test transcripts.")
    for name, value, least in (
        ("folds", folds, 2),
        ("candidates", candidates, 2),
        ("limit", limit, 1),
    ):
        if value is not None and value < least:
            raise GreenroomError(f"'{name}' must be at least {least}, not {value}.")
    for part in [corpus] if test is None else [corpus, test]:
        if not any(reply_turns(dialogue, role) for dialogue in part):
            which = "test transcripts" if part is test else "transcripts"
            raise GreenroomError(f"'{role}' never replies to anyone in the {which}.")
        if len({dialogue.id for dialogue in part}) < len(part):
            raise GreenroomError("Two dialogues have the same id. Give each one its own.")


def _holdout(corpus: Corpus, pool: Sequence[int], tested: tuple[int, ...]) -> Fold:
    """The given split, with any copies of test dialogues taken out of training."""
    clean = [group for group in families(corpus, [*pool, *tested]) if group[-1] < tested[0]]
    return Fold(tuple(sorted(place for group in clean for place in group)), tested)


def _asked(
    corpus: Corpus, tested: Sequence[int], role: str, judged: list[Place], sample: int, seed: int
) -> dict[int, list[int]]:
    """The turns to choose replies for: those that were judged, or else a sample."""
    where = {corpus[d].id: d for d in tested}
    if unknown := [name for name, _ in judged if name not in where]:
        raise GreenroomError(f"The transcripts under test have no dialogue '{unknown[0]}'.")
    places = [(where[name], turn) for name, turn in judged]
    if not places:
        places = [(d, turn) for d in tested for turn in reply_turns(corpus[d], role)]
        places = random.Random(seed).sample(places, min(sample, len(places)))
    asked: dict[int, list[int]] = {}
    for d, turn in sorted(set(places)):
        asked.setdefault(d, []).append(turn)
    return asked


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
