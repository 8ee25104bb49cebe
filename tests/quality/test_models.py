"""What every model must do, and then what is particular to some."""

import json
import sys
from dataclasses import replace

import numpy as np
import pytest

from greenroom import GreenroomError, quality
from greenroom.corpus import Dialogue, Turn
from greenroom.measures import pearson
from greenroom.quality.evaluation import evaluate, splits, uar
from greenroom.quality.review import ESTIMATORS
from greenroom.quality.review.markov import Chain, _reestimate
from greenroom.quality.sides import find_sides
from greenroom.quality.training import MODELS
from tests.quality.desk import LOST, desk, talk, unlabelled

TEST = desk(20, seed=1)
OF_TURNS = ["default", *ESTIMATORS]


def with_ratings(dialogues, change):
    return [
        Dialogue(
            d.id, tuple(replace(t, ratings=change(t.ratings) if t.ratings else ()) for t in d.turns)
        )
        for d in dialogues
    ]


@pytest.mark.parametrize("name", OF_TURNS)
def test_it_learns_turns(trained, name):
    turns = [turn for score in trained(name).score(TEST) for turn in score.turns]
    truth = [turn.ratings[0] for dialogue in TEST for turn in dialogue.turns if turn.ratings]
    assert pearson([turn.expected for turn in turns], truth) > 0.75
    assert pearson([turn.quality for turn in turns], truth) > 0.7


@pytest.mark.parametrize("name", ["default", "cart"])
@pytest.mark.parametrize("label", ["satisfaction", "completed"])
def test_it_learns_dialogues(trained, name, label):
    guesses = [getattr(score, label) for score in trained(name).score(TEST)]
    assert pearson(guesses, [dialogue.meta[label] for dialogue in TEST]) > 0.7


@pytest.mark.parametrize("name", OF_TURNS)
def test_no_estimate_sees_a_later_turn(trained, name):
    whole, start = trained(name).score([TEST[0], replace(TEST[0], turns=TEST[0].turns[:4])])
    expected = [turn.expected for turn in whole.turns[:2]]
    assert [turn.expected for turn in start.turns] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", MODELS)
def test_it_is_the_same_when_saved_and_reads_no_label(trained, name, tmp_path):
    quality.save(trained(name), tmp_path)
    assert quality.load(tmp_path).score(list(map(unlabelled, TEST))) == trained(name).score(TEST)
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".npz"}


@pytest.mark.parametrize("name", OF_TURNS)
def test_odd_dialogues_are_scored(trained, name):
    odd = [
        Dialogue("none", ()),
        talk("", "", " ", "\ud800" + "a" * 50_000),
        Dialogue("alone", (Turn("user", "Hello?"), Turn("user", "Anyone?"))),
        Dialogue("notices", (Turn("SYSTEM", "Closed."), Turn("SYSTEM", "Closed.", time=1e300))),
        Dialogue("renamed", (Turn("bot", "Hi"), Turn("Ann", "Hi", meta={"confidence": "high"}))),
    ]
    lines = [score.as_json() for score in trained(name).score(odd)]
    assert [[turn["index"] for turn in line["turns"]] for line in lines] == [
        [],
        [1, 3],
        [],
        [0, 1],
        [0],
    ]
    assert all(1 <= line["satisfaction"] <= 5 for line in lines)
    json.dumps(lines, allow_nan=False)


def test_a_corpus_with_new_speakers_keeps_its_own_sides(trained):
    corpus = [Dialogue("", (Turn(a, "Hi"), Turn(b, "Hi"))) for a, b in ("xy", "xy", "yx")]
    scores = trained().with_sides(find_sides(corpus)).score(corpus)
    assert [score.turns[0].index for score in scores] == [1, 1, 0]


def test_one_turn_scores_as_it_does_among_others(trained):
    model, turns = trained().default, [*TEST[0].turns, Turn("user", "")]
    vectors = np.random.default_rng(0).normal(size=(len(turns), 384)).astype("f")
    singly = list(map(model.lexicon.scorer(model.weights), turns, vectors))
    assert singly == pytest.approx(model.lexicon.scores(turns, vectors, model.weights), abs=1e-4)


def test_the_rated_speaker_can_be_the_user(trained):
    (score,) = trained("default", "user").score([talk("Hi?", LOST, "Hi?", LOST, "Hi?")])
    assert [turn.index for turn in score.turns] == [0, 2, 4]
    assert score.turns[2].expected < score.turns[0].expected - 1


def test_an_explanation_adds_up_to_its_score(trained):
    (score,) = trained().score(
        [talk("How much is a ticket?", (LOST, "request-repair"))], explain=True
    )
    (turn,), model = score.turns, trained().default
    assert model.turns[0].bias + sum(turn.why.values()) == pytest.approx(turn.expected, abs=1e-4)
    assert model.dialogues[0].bias + sum(score.why.values()) == pytest.approx(score.satisfaction)
    assert turn.why["what this turn says"] < 0


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        (list(map(unlabelled, desk())), "nothing to learn from"),
        (desk(3), r"Too few ratings: \d+ of the turns"),
        (with_ratings(desk(), lambda _: (3,)), "Only one class: all of the turns"),
        ([talk("a", "b", satisfaction=4)] * 30, "Only one class.*`meta.satisfaction`"),
        ([talk("a", "b", satisfaction="good")], "'good', which is not a number"),
    ],
)
def test_labels_that_will_not_do_are_named(corpus, message):
    with pytest.raises(GreenroomError, match=message):
        quality.train(corpus)


def test_it_learns_from_the_labels_that_will_do_and_names_the_others():
    model = quality.train(desk(15))
    assert list(model.checks) == ["ratings"]
    assert "15 of the dialogues have `meta.satisfaction`" in model.warnings[0]


def test_ratings_that_are_noise_give_a_warning():
    random = np.random.default_rng(0)
    noisy = with_ratings(desk(30), lambda _: (int(random.integers(1, 6)),))
    assert "no better than chance" in quality.train(noisy).warnings[0]


def test_a_slider_is_cut_into_five_classes():
    random = np.random.default_rng(0)
    model = quality.train(
        with_ratings(desk(), lambda r: (20 * r[0] - random.random() * 19,)), "svm"
    )
    assert len(model.scale.classes) == 5
    assert model.scale.out_of_five(model.scale.classes[-1]) == 5


@pytest.mark.parametrize(("name", "library"), [("crf", "pycrfsuite"), ("rules", "wittgenstein")])
def test_a_missing_library_is_named(monkeypatch, name, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(GreenroomError, match=r"baselines extra"):
        quality.train(desk(), name)


def test_forward_and_backward_agree_with_hmmlearn():
    from hmmlearn.hmm import CategoricalHMM

    random = np.random.default_rng(0)
    chain = Chain(random.dirichlet([1] * 3), random.dirichlet([1] * 3, 3))
    oracle = CategoricalHMM(3, n_features=4)
    oracle.startprob_, oracle.transmat_ = chain.start, chain.transitions
    oracle.emissionprob_, seen = random.dirichlet([1] * 4, 3), random.integers(4, size=(9, 1))
    likelihoods = oracle.emissionprob_.T[seen[:, 0]]
    filtered = [oracle.predict_proba(seen[: end + 1])[-1] for end in range(9)]
    assert chain.forward(likelihoods) == pytest.approx(np.array(filtered))
    smoothed = oracle.predict_proba(seen, [5, 1, 3])
    assert _reestimate(chain, likelihoods, [5, 1, 3])[1] == pytest.approx(smoothed)


def test_a_damaged_model_is_named(trained, tmp_path):
    quality.save(trained(), tmp_path)
    (arrays,) = tmp_path.glob("*.npz")
    arrays.write_bytes(arrays.read_bytes()[:500])
    with pytest.raises(GreenroomError, match="damaged"):
        quality.load(tmp_path)


def test_a_folder_of_other_things_is_not_written_to(trained, tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(GreenroomError, match="is not a quality model"):
        quality.save(trained(), tmp_path)


def test_uar_weighs_each_class_alike():
    assert uar([3, 3, 3, 3, 1], [3, 3, 3, 1, 1]) == 0.75


def test_each_dialogue_is_tested_once_and_never_trained_on_then():
    parts = splits(11, 0, 3, seed=0)
    assert sorted(at for _, unseen in parts for at in unseen) == list(range(11))
    assert all(sorted(seen + unseen) == list(range(11)) for seen, unseen in parts)


def test_evaluation_gives_each_model_its_figures():
    result = evaluate(desk(), ["default", "regression"], test=TEST)
    ours, theirs = result.models.values()
    assert list(theirs) == ["uar", "kappa", "weighted_kappa", "rho"]
    assert ours["rho"].low > 0.7
    assert ours["completion_accuracy"].value > result.majority
