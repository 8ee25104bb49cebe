import math
from itertools import permutations
from statistics import fmean

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from greenroom import GreenroomError
from greenroom.measures import krippendorff_alpha, pearson

# Krippendorff's worked example of four raters and twelve items.
RATERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
ROWS = [[None if mark == "." else int(mark) for mark in rater] for rater in RATERS]
DISTANCES = {
    "nominal": lambda a, b: a != b,
    "interval": lambda a, b: (a - b) ** 2,
    "ratio": lambda a, b: ((a - b) / (a + b)) ** 2 if a + b else 0,
}


@pytest.mark.parametrize(
    ("level", "alpha"),
    [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849), ("ratio", 0.797)],
)
def test_published_values(level, alpha):
    assert round(krippendorff_alpha(ROWS, level=level), 3) == alpha
    assert round(krippendorff_alpha(np.array(ROWS, dtype=float), level=level), 3) == alpha


def test_labels_are_nominal_only():
    labels = [[mark and "abcdef"[mark] for mark in row] for row in ROWS]
    assert round(krippendorff_alpha(labels, level="nominal"), 3) == 0.743
    with pytest.raises(GreenroomError, match="nominal"):
        krippendorff_alpha(labels, level="interval")


@given(
    st.lists(st.tuples(*[st.none() | st.integers(0, 4)] * 3), min_size=2, max_size=8),
    st.sampled_from(list(DISTANCES)),
)
def test_alpha_follows_its_definition(items, level):
    distance = DISTANCES[level]
    rated = [[value for value in item if value is not None] for item in items]
    rated = [item for item in rated if len(item) > 1]
    values = [value for item in rated for value in item]
    assume(len(set(values)) > 1)
    within = sum(
        distance(*pair) / (len(item) - 1) for item in rated for pair in permutations(item, 2)
    )
    expected = fmean(distance(*pair) for pair in permutations(values, 2))
    alpha = krippendorff_alpha(list(zip(*items, strict=True)), level=level)
    assert alpha == pytest.approx(1 - within / len(values) / expected)


@pytest.mark.parametrize("rows", [[], [[1, 2]], [[3, 3], [3, 3]], [[1, None], [None, 2]]])
def test_alpha_is_undefined_without_pairs_or_variation(rows):
    assert math.isnan(krippendorff_alpha(rows))


def test_ragged_rows_are_refused():
    with pytest.raises(GreenroomError, match="None for gaps"):
        krippendorff_alpha([[1, 2], [1]])


def test_pearson():
    assert pearson([1, 2, 3], [1, 3, 2]) == pytest.approx(0.5)
    assert math.isnan(pearson([1, 1, 1], [1, 3, 2]))
