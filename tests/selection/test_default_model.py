"""What the default model learns beyond the last turn's words."""

import random

import numpy as np
import pytest

from greenroom.evaluation.ranking import recall_at_k
from greenroom.selection import train
from greenroom.selection.default.towers import cca
from tests.selection.hire_shop import THINGS, hire_shop, talks


def test_canonical_directions_find_what_two_views_share():
    draw = np.random.default_rng(0)
    x, y = draw.standard_normal((2, 4000, 5), dtype=np.float32)
    y[:, 3] = 0.8 * x[:, 1] + 0.6 * y[:, 3]
    left, right = (directions[:, -1] for directions in cca(x, y, ridge=1))
    assert (abs(left).argmax(), abs(right).argmax()) == (1, 3)
    assert np.corrcoef(x @ left, y @ right)[0, 1] == pytest.approx(0.8, abs=0.02)


def test_it_remembers_what_was_said_long_before():
    draw = random.Random(0)
    small_talk = ["Lovely day.", "It is.", "Busy today?", "Quite busy."]
    corpus = talks(
        *(
            [f"I want a {thing}.", "One moment.", *small_talk, "Ready?", f"Here is your {thing}."]
            for thing in draw.choices(THINGS, k=60)
        )
    )
    default, nearest = (train(corpus, "clerk", model) for model in ("default", "nearest-context"))
    unseen = ["Here is your violin.", "Here is your wheelbarrow."]
    for place, thing in enumerate(["violin", "wheelbarrow"]):
        context = talks([f"I want a {thing}.", "One moment.", *small_talk, "Ready?"])[0].turns
        assert default.score(context, unseen).argmax() == place
        assert np.ptp(nearest.score(context, unseen)) == 0


def test_the_mixture_is_learned_only_when_there_is_enough_to_hold_out(trained):
    assert trained().scorer.mixture.output.any()
    assert not train(hire_shop(3), "clerk").scorer.mixture.output.any()


def test_it_finds_the_real_reply_in_new_dialogues(trained):
    found = recall_at_k(trained().score, hire_shop(50)[30:], "clerk")
    assert found["R@1"].value > 0.95


def test_a_long_list_ranked_again_follows_the_new_context(trained):
    lines = [*trained().replies, *(f"Locker {number} is free." for number in range(50))]
    for turns in 3, 5:
        context = hire_shop()[0].turns[:turns]
        alone = [trained().score(context, [line])[0] for line in lines]
        assert trained().score(context, lines) == pytest.approx(alone, abs=1e-3)
