import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from greenroom.errors import GreenroomError
from greenroom.measures import cohen_kappa, fleiss_kappa

SCALE = [1, 2, 3, 4, 5]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(SCALE), st.sampled_from(SCALE)), max_size=30))
def test_cohen_agrees_with_scikit_learn(pairs):
    first, second = zip((1, 2), *pairs, strict=True)
    for weights in (None, "linear", "quadratic"):
        expected = cohen_kappa_score(first, second, labels=SCALE, weights=weights)
        assert cohen_kappa(first, second, weights) == pytest.approx(expected, abs=1e-12)


def test_gaps_are_left_out():
    assert cohen_kappa(["a", "b", None, "a"], ["a", "b", "a", math.nan]) == 1


def test_one_label_says_nothing_about_agreement():
    assert math.isnan(cohen_kappa([3, 3], [3, 3]))
    assert math.isnan(fleiss_kappa([[3, 3], [3, 3]]))


def test_weights_need_numbers():
    with pytest.raises(GreenroomError, match="numbers"):
        cohen_kappa(["a", "b"], ["b", "a"], "linear")


def test_fleiss_worked_by_hand():
    # Pairs agree in 1, 1/3, 1 and 1/3 of each item's; chance is a half.
    assert fleiss_kappa(["aabb", "aabb", "abba"]) == pytest.approx((2 / 3 - 1 / 2) / (1 / 2))


def test_fleiss_leaves_out_items_with_one_rating():
    assert fleiss_kappa([["a", "b", "a"], ["a", "b", None]]) == 1
