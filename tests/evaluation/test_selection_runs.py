import json
from dataclasses import replace

import pytest

from greenroom import GreenroomError
from greenroom.corpus import Corpus, write_corpus
from greenroom.evaluation import trials
from greenroom.evaluation.judgements import RATING_COLUMNS, VOTE_COLUMNS, read_ratings, read_votes
from greenroom.evaluation.selection import evaluate_selection
from greenroom.evaluation.selection_report import selection_report
from greenroom.reports import plain
from greenroom.text.tables import read_table, write_table
from tests.evaluation.clinic import clinic, dialogue, rating_rows, vote_rows

CORPUS = clinic()
PAIR = ["nearest-context", "random"]


@pytest.fixture
def files(tmp_path):
    write_corpus(CORPUS, tmp_path / "clinic.jsonl")
    write_table(tmp_path / "votes.csv", list(VOTE_COLUMNS), vote_rows(CORPUS))
    write_table(tmp_path / "ratings.csv", list(RATING_COLUMNS), rating_rows(CORPUS))
    return tmp_path


@pytest.fixture
def trainings(monkeypatch):
    """The dialogues that each real training is given, with its settings."""
    seen, train = [], trials.train

    def watched(corpus, role, model, **settings):
        seen.append(({one.id for one in corpus}, settings))
        return train(corpus, role, model, **settings)

    monkeypatch.setattr(trials, "train", watched)
    return seen


@pytest.mark.parametrize("split", [{}, {"folds": 3}, {"leave_one_out": True}])
def test_a_model_that_learns_beats_random(split):
    board = evaluate_selection(CORPUS, "nurse", models=PAIR, **split).ranking
    assert (board.items, board.dialogues) == (72, 12)
    assert board.scores["nearest-context"]["R@1"].low > 0.7
    assert board.scores["random"]["R@1"].value == pytest.approx(board.chance["R@1"], abs=0.1)
    [contest] = [c for c in board.comparisons if c.measure == "R@1"]
    assert (contest.first, contest.p < 0.01) == ("nearest-context", True)


def test_a_model_cannot_score_by_remembering_the_test_dialogues():
    unrelated = [dialogue(d, *(f"w{d}x{at}" for at in range(12))) for d in range(10)]
    results = evaluate_selection(Corpus(tuple(unrelated)), "nurse", models=["nearest-context"])
    assert results.ranking.scores["nearest-context"]["R@1"].value == 0


def test_a_copy_of_a_test_dialogue_is_not_trained_on(trainings):
    long = dialogue("long", *(f"{at} " * 100 for at in range(12)))
    train, test = Corpus((*CORPUS[:6], long)), Corpus((*CORPUS[6:], replace(long, id="copy")))
    evaluate_selection(train, "nurse", models=["random"], test=test)
    assert [ids for ids, _ in trainings] == [{one.id for one in CORPUS[:6]}]


def test_ordering_trains_both_sides_and_beats_chance():
    board = evaluate_selection(CORPUS, "nurse", models=PAIR, ordering=True).ordering
    assert board.items == 12
    assert round(board.chance["b23"], 2) == 0.11
    assert board.scores["nearest-context"]["b2"].low > board.chance["b2"]


def test_wizard_measures_and_baselines(files, trainings):
    votes = read_votes(files / "votes.csv", CORPUS, "nurse")
    ratings = read_ratings(files / "ratings.csv", CORPUS, "nurse")
    results = evaluate_selection(CORPUS, "nurse", models=PAIR, votes=votes, ratings=ratings)
    scores = {m: {n: e.value for n, e in own.items()} for m, own in results.choice.scores.items()}
    assert scores["wizard-random"]["weak-agreement"] == 5
    assert scores["wizard-random"]["voted-appropriateness"] == pytest.approx((5 + 3 + 3) / 3)
    assert scores["wizard-max-voted"]["voted-appropriateness"] == pytest.approx(5)
    assert scores["nearest-context"]["weak-agreement"] > 4 > 2 > scores["random"]["weak-agreement"]
    assert results.validity.by_reply["voted-appropriateness"].value == pytest.approx(1)
    assert results.validity.by_model["voted-appropriateness"].value == pytest.approx(1)
    assert results.judge_agreement.value == 1
    assert {one.id for one in CORPUS[1:]} in [ids for ids, _ in trainings]


@pytest.mark.parametrize("measure", ["R@1", "b23", "voted-appropriateness"])
def test_tuning_finds_that_only_the_last_turn_matters(files, measure):
    votes = read_votes(files / "votes.csv", CORPUS, "nurse")
    results = evaluate_selection(
        CORPUS,
        "nurse",
        models=["relevance"],
        folds=3,
        votes=votes if measure.startswith("voted") else None,
        tune={"last_turn_weight": [0, 1]},
        tune_for=measure,
    )
    assert results.tuning["relevance"].best == {"last_turn_weight": 1}
    assert results.ranking.scores["relevance (tuned)"]["R@1"].value > 0.9
    assert selection_report(results).sections[-1].blocks[1].rows[0][1] == "last_turn_weight=1"


def test_tuning_never_sees_the_test_dialogues(monkeypatch):
    touched, run = [], trials.Bench.run

    def watched(bench, trial):
        touched.append({*trial.fold.train, *trial.fold.test, *trial.fold.lenders})
        return run(bench, trial)

    monkeypatch.setattr(trials.Bench, "run", watched)
    options = {"models": ["nearest-context"], "tune": {"turns": [1, 2]}}
    evaluate_selection(CORPUS[:8], "nurse", test=CORPUS[8:], **options)
    assert touched == [set(range(8))] * 6 + [set(range(12))] * 2


def test_processes_give_the_same_figures():
    one, two = (
        evaluate_selection(CORPUS, "nurse", models=PAIR, ordering=True, replies=True, jobs=jobs)
        for jobs in (1, 2)
    )
    assert plain(one) == plain(two)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"models": ["nearest"]}, "no model 'nearest'"),
        ({"folds": 1}, "at least 2"),
        ({"folds": 3, "leave_one_out": True}, "one way to test"),
        ({"candidates": 50}, "fewer candidates"),
        ({"settings": {"turn": 1}}, "Did you mean 'turns'"),
        ({"tune": {"turns": [1, 99]}}, "from 1 to 8"),
        ({"tune": {"turns": [1, 2]}, "tune_for": "bleu"}, "no measure 'bleu'"),
        ({"tune": {"turns": [1, 2]}, "tune_for": "votes"}, "needs dialogues with votes"),
    ],
)
def test_mistakes_are_explained(options, message):
    with pytest.raises(GreenroomError, match=message):
        evaluate_selection(CORPUS, "nurse", **({"models": PAIR} | options))


def test_one_dialogue_is_too_few():
    with pytest.raises(GreenroomError, match="none is left to train on"):
        evaluate_selection(clinic(1), "nurse")


def test_the_command(cli, files):
    done = cli(
        *"evaluate selection clinic.jsonl --role nurse --model nearest-context,random".split(),
        *"--folds 3 --ordering --votes votes.csv --ratings ratings.csv --tune turns=1,2".split(),
        *"--set turns=3 --replies replies.csv --html report.html --json".split(),
    )
    results = json.loads(done.stdout)
    assert "turns=3" in results["ranking"]["scores"]["nearest-context"]["MRR"]["signature"]
    assert results["overlap"]["1"]["Precision"]["value"] == pytest.approx(2 / 3)
    assert len(read_table(files / "replies.csv")) == 18 * 5
    assert (files / "report.html").read_text("utf-8").count("<svg") == 4


def test_the_command_will_not_write_replies_over_the_ratings(cli, files):
    before = (files / "ratings.csv").read_bytes()
    options = "--role nurse --ratings ratings.csv --replies ./ratings.csv"
    done = cli("evaluate", "selection", "clinic.jsonl", *options.split())
    assert "would be lost" in done.stderr
    assert (files / "ratings.csv").read_bytes() == before


def test_a_report_on_few_dialogues_says_that_the_tests_can_show_nothing():
    results = evaluate_selection(CORPUS[:8], "nurse", models=PAIR, test=CORPUS[8:])
    assert "too few dialogues" in selection_report(results).sections[0].blocks[0]


def test_concepts_go_to_the_models_that_take_them(trainings):
    concepts = {"leg": ["knee", "ankle"]}
    models = ["segmented-random", "random"]
    evaluate_selection(CORPUS[:8], "nurse", models=models, test=CORPUS[8:], concepts=concepts)
    assert [settings["concepts"] for _, settings in trainings] == [concepts, None]
