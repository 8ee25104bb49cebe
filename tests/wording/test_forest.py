import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom.wording.forest import Grove, search
from greenroom.wording.ngrams import train_model

MODEL = train_model(map(list, ["abcab", "bca", "aab", "cc", "abd"]))
SHAPES = st.recursive(
    st.text("abcde", max_size=3),
    lambda inner: (
        st.tuples(inner, inner)
        | st.lists(st.tuples(st.integers(-2, 0), inner), min_size=1, max_size=3)
    ),
    max_leaves=10,
)


def score(gram):
    return MODEL.log_chance(gram[-1], gram[:-1])


def packed(grove, shape):
    if isinstance(shape, str):
        return grove.words(" ".join(shape))
    if isinstance(shape, tuple):
        return grove.join(*(packed(grove, part) for part in shape))
    return grove.either([(weight, None, packed(grove, part)) for weight, part in shape])


def listed(shape):
    if isinstance(shape, str):
        return [(0, shape)]
    if isinstance(shape, tuple):
        return [(a + b, x + y) for (a, x), (b, y) in itertools.product(*map(listed, shape))]
    return [(weight + more, text) for weight, part in shape for more, text in listed(part)]


@given(SHAPES, st.integers(1, 4))
def test_the_search_agrees_with_listing_every_sentence(shape, count):
    best = {}
    for weight, text in listed(shape):
        best[text] = max(best.get(text, -1e9), weight + MODEL.log_sentence(list(text)))
    found = search(packed(Grove(), shape), score, count=count)
    expected = sorted(best.values(), reverse=True)[:count]
    assert [total for total, _, _ in found] == pytest.approx(expected)
    assert [best["".join(words)] for _, words, _ in found] == pytest.approx(expected)


def test_work_grows_with_the_forest_and_not_with_its_sentences():
    grove, asked = Grove(), []
    choice = grove.either([(0, None, grove.words(word)) for word in "abc"])
    [(_, words, _)] = search(grove.join(*[choice] * 60), lambda g: asked.append(g) or score(g))
    assert len(words) == 60 and len(asked) < 60 * 1000
