import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom import FileError, GreenroomError
from greenroom.selection import check_settings, prepare, read_concepts, suggest_concepts, train
from greenroom.selection.concepts import Concepts
from greenroom.selection.preparation import clean_disfluencies, split_turn
from tests.selection.hire_shop import talks

SPEECH = st.lists(
    st.sampled_from(["um,", "Uh.", "I", "i-", "go", "go.", "Dr.", "you", "know,", "-"])
)


@pytest.mark.parametrize(
    ("spoken", "clean"),
    [
        ("Um, where does it, uh, hurt?", "Where does it hurt?"),
        ("I I can't, I can't move it.", "I can't move it."),
        ("It st- started [coughs] today.", "It started today."),
        ("Well, you know, it aches.", "Well, it aches."),
    ],
)
def test_disfluencies_go(spoken, clean):
    assert clean_disfluencies(spoken) == clean


@pytest.mark.parametrize(
    "text",
    ["Um.", "Go to the ER.", "It is 5 mm wide.", "Dial nine nine nine.", "I had had enough."],
)
def test_what_was_meant_stays(text):
    assert clean_disfluencies(text) == text


@given(SPEECH.map(" ".join) | st.text())
def test_cleaning_never_empties_a_turn(text):
    assert bool(clean_disfluencies(text).strip()) == bool(text.strip())


@given(SPEECH.map(" ".join), st.integers(3, 8))
def test_splitting_loses_no_word(text, limit):
    assert " ".join(split_turn(text, limit)).split() == text.split()


def test_only_the_roles_turns_are_split_and_only_between_sentences():
    long = "Ask Dr. Okafor about it. She knows. Go now."
    [dialogue] = prepare(talks([long, long]), "clerk", split=4)
    assert [turn.text for turn in dialogue.turns] == [
        long,
        "Ask Dr. Okafor about it.",
        "She knows. Go now.",
    ]


def test_a_concept_is_spotted_in_any_inflection_but_not_inside_a_word():
    concepts = Concepts.of({"move": ["move", "relocate"], "aid": ["first aid"]})
    texts = ["We are moving.", "Relocated? First aid!", "Remove the first one."]
    assert list(map(concepts.spot, texts)) == [0b01, 0b11, 0]


def test_concepts_are_read_as_people_write_them(tmp_path):
    (tmp_path / "c.txt").write_text("# mine\nmove: relocate, shift\n\n[aid] bandages; plasters\n")
    assert read_concepts(tmp_path / "c.txt") == {
        "move": ["move", "relocate", "shift"],
        "aid": ["aid", "bandages", "plasters"],
    }


def test_a_concept_without_words_is_reported_with_its_line(tmp_path):
    (tmp_path / "c.txt").write_text("move\n???\n")
    with pytest.raises(FileError, match=r"c\.txt.*2"):
        read_concepts(tmp_path / "c.txt")


def test_a_suggested_concept_comes_up_midway_and_is_taken_up():
    corpus = talks(*3 * [["Welcome in.", "Welcome.", "Move out.", "Moving?", "Move.", "Never."]])
    assert suggest_concepts(corpus) == {"move": ["move", "moving"]}


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        ("nearest", {}, "nearest-context"),
        ("default", {"rigde": 1}, "Did you mean 'ridge'"),
        ("default", {"epochs": 1.5}, "whole number from 1"),
        ("relevance", {"reply_smoothing": float("nan")}, "from 0.001 to 0.999"),
        ("random", {"turns": 2}, "no settings"),
    ],
)
def test_a_wrong_model_or_setting_is_explained(model, settings, message):
    with pytest.raises(GreenroomError, match=message):
        check_settings(model, settings)


def test_concepts_are_not_silently_ignored():
    with pytest.raises(GreenroomError, match="does not use key concepts"):
        train(talks(["a", "b"]), "clerk", "nearest-context", concepts={"a": ["a"]})
