import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom import GreenroomError
from greenroom.corpus import Corpus
from greenroom.evaluation.folds import Fold, cross_validation, with_lenders
from greenroom.evaluation.ranking import line_ups, recall_at_k, replies_in
from tests.evaluation.clinic import answer, clinic, dialogue

UNIQUE = Corpus(tuple(dialogue(d, *(f"{d} {at}" for at in range(9))) for d in range(8)))


@given(st.integers(0, 1000))
def test_a_line_up_is_the_real_reply_and_different_ones_from_other_dialogues(seed):
    for one in line_ups(UNIQUE, "patient", limit=5, seed=seed):
        assert one.turn > 0
        assert len(set(one.candidates)) == 10
        assert one.candidates[one.truth] == one.dialogue.turns[one.turn].text
        assert [text.split()[0] for text in one.candidates].count(one.dialogue.id) == 1
        assert all(text[-1] in "2468" for text in one.candidates)


def test_a_model_that_knows_the_answer_scores_one():
    def knowing(context, candidates):
        return [text == answer(context[-1].text.split()[1]) for text in candidates]

    assert {e.value for e in recall_at_k(knowing, clinic(), "nurse").values()} == {1}


@pytest.mark.parametrize("score", [0, math.nan, -math.inf])
def test_a_tie_is_a_miss(score):
    found = recall_at_k(lambda context, candidates: [score] * 10, clinic(), "nurse")
    assert (found["R@5"].value, found["MRR"].value) == (0, pytest.approx(0.1))


def test_a_candidates_position_gives_nothing_away():
    found = recall_at_k(lambda context, candidates: range(10), clinic(150), "nurse")
    assert found["R@1"].low < 0.1 < found["R@1"].high


def test_too_few_different_replies_are_refused():
    with pytest.raises(GreenroomError, match="fewer candidates"):
        line_ups(UNIQUE[:2], "nurse")


@given(st.integers(2, 12), st.integers(0, 100))
def test_each_dialogue_is_tested_once_and_never_trained_on(parts, seed):
    folds = cross_validation(UNIQUE, range(8), set(range(8)), parts, seed)
    assert len(folds) == min(parts, 8)
    assert sorted(place for fold in folds for place in fold.test) == list(range(8))
    assert all(sorted(fold.train + fold.test) == list(range(8)) for fold in folds)


def test_a_transcript_saved_twice_is_held_out_with_its_copy():
    long = ["word " * 150] * 2
    corpus = [dialogue("a", *long), *UNIQUE, dialogue("copy of a", *long)]
    folds = cross_validation(corpus, range(10), set(range(10)), 10, 0)
    assert (0, 9) in [fold.test for fold in folds]


def test_rivals_for_a_lone_dialogue_come_from_dialogues_that_are_not_trained_on():
    fold = with_lenders(Fold(tuple(range(1, 8)), (0,)), UNIQUE, "nurse", 10, 0)
    assert (len(fold.lenders), len(fold.train)) == (3, 4)
    trained = {text for place in fold.train for text in replies_in(UNIQUE[place], "nurse")}
    for one in line_ups(UNIQUE[:1], "nurse", lenders=[UNIQUE[p] for p in fold.lenders]):
        assert trained.isdisjoint(one.candidates)
