import math
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from greenroom.measures import similarity
from greenroom.measures.meteor import Meteor
from greenroom.measures.similarity import Utterances

utterances = st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=9)
corpora = st.lists(utterances, min_size=6, max_size=16)


def chained(word):
    """b matches a and c, which do not match each other, as with real synonyms."""
    return {"a": [1], "b": [1, 2], "c": [2]}.get(word, [word])


def meteor(hypothesis, reference):
    return Meteor(Utterances([hypothesis.split(), reference.split()]), chained).score(0, 1)


@pytest.mark.parametrize(
    ("hypothesis", "reference", "matched", "chunks"),
    [
        ("the cat was sat on the mat", "the cat sat on the mat", 6, 2),
        ("on the mat the cat sat", "the cat sat on the mat", 6, 2),
        ("x y", "y x", 2, 2),
        ("x x x", "x y", 1, 1),
        ("x b", "x c z", 2, 1),
        ("x a", "x c z", 1, 1),
    ],
)
def test_meteor_by_hand(hypothesis, reference, matched, chunks):
    precision, recall = matched / len(hypothesis.split()), matched / len(reference.split())
    mean = precision * recall / (0.81 * precision + 0.19 * recall)
    penalty = 0.28 * (chunks / matched) ** 0.83
    assert meteor(hypothesis, reference) == pytest.approx(mean * (1 - penalty))


def test_meteor_runs_from_zero_to_one():
    assert [meteor("x", "y"), meteor("x", "x"), meteor("x a y", "x b y")] == [0, 1, 1]


@given(corpora)
def test_the_bounded_search_finds_what_aligning_every_pair_finds(corpus):
    measure, test, train = (
        Meteor(Utterances(corpus), chained),
        np.arange(4),
        np.arange(4, len(corpus)),
    )
    expected = [max(measure.score(row, own) for row in train) for own in test]
    with patch.object(similarity, "TILE", (3, 5)):
        assert measure.maxsim(test, train) == pytest.approx(expected)


@given(corpora)
def test_maxsim_follows_the_definitions(corpus):
    definitions = {
        "Exact": lambda u, t: float(u == t),
        "1-WER": lambda u, t: max(0, 1 - Levenshtein.distance(u, t) / len(t)),
        "Dice": lambda u, t: 2 * len({*u} & {*t}) / (len({*u}) + len({*t})),
        "Cosine": lambda u, t: len({*u} & {*t}) / math.sqrt(len({*u}) * len({*t})),
    }
    with patch.object(similarity, "TILE", (3, 5)):
        found = Utterances(corpus).maxsim(np.arange(4), np.arange(4, len(corpus)))
    for name, define in definitions.items():
        expected = [max(define(u, test) for u in corpus[4:]) for test in corpus[:4]]
        assert found[name] == pytest.approx(expected, abs=1e-6)
