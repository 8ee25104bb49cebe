import random
from statistics import fmean

import pytest

from greenroom.corpus import Dialogue, Turn
from greenroom.evaluation.ordering import chance, excerpts, order_measures, two_sided
from tests.evaluation.clinic import dialogue

COUNTING = dialogue("count", *map(str, range(25)))


def both(score):
    return {"patient": score, "nurse": score}


def test_excerpts_are_ten_turns_long_unless_the_dialogue_is_shorter():
    assert [(one.start, len(one.turns)) for one in excerpts(COUNTING)] == [(0, 10), (10, 10)]
    assert [len(one.turns) for one in excerpts(dialogue("short", *"abcdef"))] == [6]
    assert excerpts(dialogue("too short", *"abc")) == []


def test_several_other_speakers_and_consecutive_turns_become_two_alternating_sides():
    speakers = ["nurse", "nurse", "mother", "child", "nurse", "child"]
    family = Dialogue("family", tuple(map(Turn, speakers, "abcdef")))
    [excerpt] = excerpts(two_sided([family], "nurse", "child")[0])
    assert [turn.text for turn in excerpt.turns] == ["a b", "c d", "e", "f"]


def test_a_model_that_knows_what_follows_restores_the_order():
    def follows(context, candidates):
        return [int(text) == int(context[-1].text) + 1 for text in candidates]

    assert excerpts(COUNTING)[1].reorder(both(follows), random.Random(0)) == list(range(10))


def test_a_model_with_no_preference_scores_chance():
    excerpt, draw = excerpts(COUNTING)[0], random.Random(0)
    orders = [excerpt.reorder(both(lambda _, texts: [0] * len(texts)), draw) for _ in range(1500)]
    mean = fmean(order_measures(order)["b23"] for order in orders)
    assert round(chance(10)["b23"], 2) == 0.11
    assert mean == pytest.approx(0.11, abs=0.01)
