import random
from collections import Counter
from itertools import pairwise
from statistics import fmean

from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.measures import kendall_tau
from greenroom.studies.plan import CHECKS, Plan, Screen, Task
from greenroom.studies.schedule import schedule, williams
from greenroom.studies.tasks.orders import balanced_sets


def task(units, variants=1, each=None, kind="talk"):
    return Task(kind, kind, [[Screen()] * variants] * units, [], each=each, balanced=kind != CHECKS)


@settings(max_examples=60)
@given(st.integers(1, 12), st.integers(1, 4), st.integers(1, 12), st.integers(1, 40))
def test_every_screen_is_seen_equally_often_at_any_moment(units, variants, each, people):
    plan, seen = Plan([task(units, variants, each)]), Counter()
    for slot in range(people):
        steps = schedule(plan, slot)
        assert len({unit for _, unit, _ in steps}) == len(steps) == min(each, units)
        seen.update(map(tuple, steps))
    counts = [seen[0, unit, variant] for unit in range(units) for variant in range(variants)]
    assert max(counts) - min(counts) <= 1


@given(st.integers(2, 8))
def test_each_unit_follows_each_other_equally_often(size):
    rows = [williams(size, row) for row in range(2 * size)]
    pairs = Counter(pair for row in rows for pair in pairwise(row))
    assert len(pairs) == size * (size - 1)
    assert set(pairs.values()) == {2}


def test_order_is_crossed_with_system_and_scenario():
    plan = Plan([task(2, variants=2)])
    firsts = {tuple(schedule(plan, slot)[0]) for slot in range(4)}
    assert len(firsts) == 4


def test_order_is_crossed_with_a_share_of_the_units():
    plan = Plan([task(4, each=2)])
    assert {schedule(plan, slot)[0][1] for slot in range(4)} == {0, 1, 2, 3}


def test_checks_are_spread_among_the_screens():
    steps = schedule(Plan([task(9), task(2, kind=CHECKS)]), 0)
    assert [at for at, step in enumerate(steps) if step[0] == 1] == [3, 7]


def test_sets_of_shuffles_alternate_and_have_the_same_mean_tau():
    dealt = balanced_sets([10] * 9, 3, random.Random(0))
    for order in (order for excerpt in dealt for order in excerpt):
        assert [at % 2 for at in order] == [0, 1] * 5
    means = [fmean(map(kendall_tau, own)) for own in zip(*dealt, strict=True)]
    assert max(means) - min(means) < 0.08
    assert all(len(set(map(kendall_tau, excerpt))) > 1 for excerpt in dealt)
