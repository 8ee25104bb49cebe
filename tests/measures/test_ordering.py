from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kendalltau

from greenroom import GreenroomError
from greenroom.measures import alternating_orders, kendall_tau, preserved_ngrams

orders = st.integers(3, 30).flatmap(lambda n: st.permutations(range(n)))


@pytest.mark.parametrize(
    ("order", "b2", "b3", "tau"),
    [
        ("0123456789", 1, 1, 1),
        ("9876543210", 0, 0, -1),
        ("8901234567", 0.89, 0.75, 0.29),
        ("4103258769", 0, 0, 0.60),
        ("6985470321", 0, 0, -0.64),
        ("2301458967", 0.56, 0, 0.64),
    ],
)
def test_table_5_1(order, b2, b3, tau):
    order = list(map(int, order))
    measured = preserved_ngrams(order, 2), preserved_ngrams(order, 3), kendall_tau(order)
    assert [round(value, 2) for value in measured] == [b2, b3, tau]


def test_random_alternating_orders_score_what_probability_says():
    everything = list(alternating_orders(10))
    assert len(set(map(tuple, everything))) == 14_400
    # Five bigrams can stand in five places and four in four, each with chance 1/25. Each of the
    # eight trigrams can stand in four places, with chance 1/100.
    assert fmean(preserved_ngrams(o, 2) for o in everything) == pytest.approx((25 + 16) / 25 / 9)
    assert fmean(preserved_ngrams(o, 3) for o in everything) == pytest.approx(4 / 100)


@given(orders)
def test_tau_agrees_with_scipy(order):
    assert kendall_tau(order) == pytest.approx(kendalltau(order, sorted(order)).statistic)


@given(orders, st.integers(1, 3))
def test_preserved_ngrams_are_those_that_both_orders_have(order, n):
    original, observed = (
        {tuple(one[at : at + n]) for at in range(len(one) - n + 1)}
        for one in (sorted(order), order)
    )
    assert preserved_ngrams(order, n) == len(original & observed) / len(original)


@pytest.mark.parametrize("order", [[1, 2, 3], [0, 0, 1], [0], []])
def test_what_is_not_an_order_is_refused(order):
    with pytest.raises(GreenroomError, match="order"):
        kendall_tau(order)
