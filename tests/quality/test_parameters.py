import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom.corpus import Dialogue, Turn
from greenroom.quality.parameters import NAMES, Tracker, costs, track
from greenroom.quality.sides import Sides, find_sides
from tests.quality.desk import talk

CALL = Dialogue(
    "1",
    (
        Turn("user", "Who was driving", "whq:van.driver", 0, meta={"confidence": 0.9}),
        Turn("system", "My brother.", "repeat-back:van assert:van.driver=brother", 1),
        Turn("user", "Mumble", "unknown", 5, meta={"confidence": 0.1, "asr_confidence": 0.4}),
        Turn("system", "Say that again?", "request-repair", 8),
        Turn("user", "What is the weather", "offtopic", 10, meta={"confidence": 0.5}),
        Turn("system", "Say that again?", "offtopic", 12),
        Turn("user", "Thanks a lot then", "thanks", 20, meta={"confidence": 0.9}),
        Turn("system", "Sure.", "response-thanks", 22),
    ),
)


@pytest.mark.parametrize(
    ("name", "value"),
    {
        "elapsed_time": 22,
        "user_turns": 4,
        "words_per_turn": 3,
        "mean_response_time": 2,
        "longest_response_time": 3,
        "turns_on_task": 1,
        "understanding_confidence": 0.6,
        "recogniser_confidence": 0.4,
        "rejection_ratio": 1 / 4,
        "help_ratio": 0,
        "check_count": 1,
        "no_data_ratio": 1 / 4,
        "non_provided_ratio": 2 / 3,
        "unsuitable_initiative_ratio": 1 / 3,
        "non_initiating_ratio": 1 / 4,
        "reprompt_count": 1,
    }.items(),
)
def test_the_paradise_measures(name, value):
    assert costs(CALL, Sides())[name] == pytest.approx(value)


def test_the_three_levels():
    *_, last = (dict(zip(NAMES, each.row(), strict=True)) for each in track(CALL, Sides()))
    levels = [last[f"{level}.rejection"] for level in ("exchange", "window", "dialogue")]
    assert levels == pytest.approx([0, 1 / 3, 1 / 4])
    assert math.isnan(last["exchange.recogniser_confidence"])
    assert last["window.recogniser_confidence"] == 0.4


def test_what_a_log_lacks_is_missing():
    bare = talk("Two tickets", "Sorry, I didn't catch that.")
    measured = costs(bare, Sides())
    lacking = "elapsed_time mean_response_time understanding_confidence rejection_count help_ratio"
    assert {measured[name] for name in lacking.split()} == {None}
    assert costs(bare, Sides(), guess=True)["rejection_count"] == 1


def test_no_response_time_is_taken_across_a_turn_without_a_time():
    turns = (Turn("user", "a", time=0), Turn("user", "b"), Turn("system", "c", time=50))
    assert costs(Dialogue("", turns), Sides())["mean_response_time"] is None


@pytest.mark.parametrize(
    ("speakers", "sides", "systems"),
    [
        ("Assistant USER", Sides(), [True, False]),
        ("Mara player", Sides(), [True, False]),
        ("user user", Sides(), [False, False]),
        ("bot", Sides(), [True]),
        ("seller buyer", Sides("seller", "buyer"), [True, False]),
        ("buyer", Sides("seller", "buyer"), [False]),
    ],
)
def test_who_is_the_system(speakers, sides, systems):
    assert sides.of(Dialogue("", tuple(Turn(name, "") for name in speakers.split()))) == systems


def test_a_corpus_has_the_same_sides_whoever_begins():
    corpus = [Dialogue("", (Turn(a, ""), Turn(b, ""))) for a, b in ("xy", "xy", "yx")]
    assert find_sides(corpus) == Sides("y", "x")
    assert find_sides(corpus, user="Y") == Sides("x", "y")


TURNS = st.builds(
    Turn,
    st.sampled_from(["user", "system"]),
    st.text(max_size=20),
    st.sampled_from([None, "unknown", "whq:a.b", "Hotel-NoOffer", " ", ":"]),
    st.none() | st.floats(-100, 100),
)


@given(st.lists(TURNS, max_size=8))
def test_a_tracker_is_the_same_after_going_through_json(turns):
    kept, stored = Tracker(), Tracker()
    for turn in turns:
        stored = Tracker.restore(json.loads(json.dumps(stored.dump(), allow_nan=False)))
        for tracker in (kept, stored):
            tracker.add(turn, turn.speaker == "system")
        assert stored.row() == pytest.approx(kept.row(), nan_ok=True)
