"""The equations of Gandhe (2014), section 4.6, worked out apart from the code."""

from collections import Counter
from dataclasses import replace
from math import exp, hypot, log, sqrt

import numpy as np
import pytest

from greenroom import Turn
from greenroom.selection import TrainedCharacter, train
from tests.selection.hire_shop import talks

# Six utterances. "red", "car" and "it" are in two of them, and every other word in one.
CORPUS = talks(["red plum", "eat it"], ["red car", "drive it"], ["blue car car", "park"])
ONCE, TWICE = log(6), log(3)
DOUBLE = 1 + log(2)
RED_CAR = [
    TWICE / hypot(TWICE, ONCE) / sqrt(2),
    1,
    DOUBLE * TWICE / hypot(DOUBLE * TWICE, ONCE) / sqrt(2),
]
"""The cosine of "red car" with each training context."""
EAT = ONCE / hypot(ONCE, TWICE)
"""The cosine of "eat" with "eat it"."""


def asked(*texts):
    return talks(texts)[0].turns


def test_nearest_context_is_the_cosine_of_tf_idf_vectors():
    selector = train(CORPUS, "clerk", "nearest-context")
    assert selector.score_replies(asked("Red cars!")) == pytest.approx(RED_CAR)


def test_the_turn_before_fades_and_belongs_to_its_speaker():
    selector = train(talks(["a", "b", "c", "d"]), "clerk", "nearest-context")
    fade = exp(-1 / 2)
    assert selector.score(asked("a", "b", "x"), ["d"]) == pytest.approx([fade / hypot(1, fade)])
    assert selector.score(asked("a", "x", "c"), ["d"]) == pytest.approx([1 / hypot(1, fade)])
    assert selector.score([Turn("customer", "b"), Turn("customer", "x")], ["d"]) == [0]


def test_a_new_candidate_gets_its_retrieval_score():
    selector = train(CORPUS, "clerk", "nearest-context")
    assert selector.score(asked("red car"), ["eat", "it", "swim"]) == pytest.approx(
        [RED_CAR[0] * EAT, TWICE / hypot(ONCE, TWICE), 0]
    )


def test_another_segment_scores_nothing():
    selector = train(CORPUS, "clerk", "segmented-nearest-context", concepts={"car": ["car"]})
    assert selector.score_replies(asked("red car")) == pytest.approx([0, *RED_CAR[1:]])


def test_an_unseen_signature_falls_to_the_closest_segment():
    concepts = {"car": ["car"], "blue": ["blue"], "plum": ["plum"]}
    selector = train(CORPUS, "clerk", "segmented-random", concepts=concepts)
    assert list(selector.score_replies(asked("blue car plum")).round()) == [0, 0, 1]


@pytest.mark.parametrize(
    ("model", "concepts", "eligible"),
    [
        ("random", None, ["eat it", "drive it", "park"]),
        ("segmented-random", {"car": ["car"]}, ["drive it", "park"]),
    ],
)
def test_the_random_models_draw_evenly(model, concepts, eligible):
    character = TrainedCharacter(train(CORPUS, "clerk", model, concepts=concepts))
    said = Counter(character.start(seed).say("a car").text for seed in range(600))
    assert said == pytest.approx(dict.fromkeys(eligible, 600 / len(eligible)), abs=40)


def test_the_relevance_model_is_minus_the_divergence():
    selector = train(talks(["a", "x"], ["b", "y y"]), "clerk", "relevance")
    # P(a | link) is 0.9 + 0.1/2 or 0.1/2, to the power of the field's weight.
    first = sqrt(0.95) / (sqrt(0.95) + sqrt(0.05))
    x_in = {"x": 0.9 + 0.1 / 3, "y y": 0.1 / 3, "x y": 0.45 + 0.1 / 3}
    x = first * x_in["x"] + (1 - first) * x_in["y y"]
    expected = [-x * log(x / p) - (1 - x) * log((1 - x) / (1 - p)) for p in x_in.values()]
    assert selector.score(asked("a"), list(x_in)) == pytest.approx(expected)


@pytest.mark.parametrize(("weight", "best"), [(0.9, "x"), (0.1, "y")])
def test_the_fields_weights_decide_between_the_last_two_turns(weight, best):
    corpus = talks(["s", "a", "b", "x"], ["s", "c", "d", "y"])
    selector = train(corpus, "clerk", "relevance", last_turn_weight=weight)
    assert "xy"[selector.score(asked("s", "c", "b"), ["x", "y"]).argmax()] == best


def surface_features(reply, context):
    features, ours = Counter(), Counter(reply.split())
    for distance, turn in enumerate(context[::-1][:2]):
        theirs = Counter(turn.text.split())
        for x in ours:
            features.update({("cross", distance, x, y): min(ours[x], theirs[y]) for y in theirs})
        features.update({("common", distance, word): n for word, n in (ours & theirs).items()})
        features["count", distance] = (ours & theirs).total()
        features["unique", distance] = len(ours & theirs)
    return +features


@pytest.mark.parametrize("seed", range(4))
def test_the_perceptron_follows_algorithm_4_1(seed):
    draw = np.random.default_rng(seed)
    corpus = talks(*([" ".join(draw.choice(list("pqrtu"), 3)) for _ in "1234"] for _ in "1234"))
    pairs = [(one.turns[at].text, one.turns[:at]) for one in corpus for at in (1, 3)]
    replies = list(dict.fromkeys(reply for reply, _ in pairs))
    selected = {name for pair in pairs for name in surface_features(*pair)}
    selected |= {(name, distance) for name in ("count", "unique") for distance in (0, 1)}

    def score(alpha, reply, context):
        features = surface_features(reply, context)
        return sum(alpha[name] * features[name] for name in selected)

    alpha, total = Counter(), Counter()
    order = 3 * np.random.default_rng(0).permutation(len(pairs)).tolist()
    for truth, context in (pairs[index] for index in order):
        guess = max(replies, key=lambda reply, context=context: score(alpha, reply, context))
        alpha.update(surface_features(truth, context))
        alpha.subtract(surface_features(guess, context))
        total.update(alpha)

    selector = train(corpus, "clerk", "perceptron-surface", iterations=3, threshold=0)
    for _, context in pairs:
        expected = [score(total, reply, context) / len(order) for reply in replies]
        assert selector.score_replies(context) == pytest.approx(expected)


def test_cross_terms_are_kept_by_mutual_information():
    corpus = talks(*3 * [["a", "x"]], *3 * [["a", "y"]], ["b", "z"])
    selector = train(corpus, "clerk", "perceptron-surface", threshold=0, cross_terms=1)
    ones = replace(selector, weights=np.ones_like(selector.weights))
    assert list(ones.score_replies(asked("a b"))) == [0, 0, 1]


def dense_features(candidate, **settings):
    concepts = {"car": ["car"], "red": ["red"]}
    selector = train(CORPUS, "clerk", "perceptron-topic", concepts=concepts, **settings)
    return [
        replace(selector, weights=weights).score(asked("red car"), [candidate])[0]
        for weights in np.eye(len(selector.weights))[-4:]
    ]


def test_the_retrieval_and_topic_features():
    shared = TWICE**2 / (ONCE**2 + TWICE**2)
    assert dense_features("eat it") == pytest.approx([RED_CAR[0], RED_CAR[0], shared, sqrt(0.5)])
    assert dense_features("eat") == pytest.approx([RED_CAR[0] * EAT, RED_CAR[0], 0, sqrt(0.5)])


def test_retrieval_score_looks_only_at_the_nearest_contexts():
    assert dense_features("eat", neighbours=1)[0] == 0


def test_a_training_pair_cannot_retrieve_its_own_dialogue():
    # No word is in two dialogues, so only a leak could give the retrieval features any weight.
    selector = train(talks(*([f"q{n}", f"r{n}"] for n in range(6))), "clerk", "perceptron")
    assert list(selector.weights[-3:]) == [0, 0, 0]
