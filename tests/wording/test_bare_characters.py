import subprocess
import sys
from pathlib import Path

import pytest

import greenroom
from greenroom.authored.examples import examples_of
from greenroom.loading import complete, load_manager
from greenroom.wording.questions import propose_questions

BARE = Path(__file__).with_name("bare.yaml")


@pytest.fixture(scope="module")
def ada():
    return greenroom.load(BARE)


def changed(old="", new="", more=""):
    return load_manager(BARE, BARE.read_text().replace(old, new) + more)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how old are you now?", "I am 52 years old."),
        ("What do you do for work?", "I am a baker."),
        ("Any allergies?", "I have no allergies."),
        ("Do you smoke at all?", "I smoke."),
        ("Who was driving the van?", "Can you promise anonymity?"),
        ("What do you want?", "I want to go home."),
    ],
)
def test_a_bare_list_of_facts_can_be_interviewed(ada, question, answer):
    assert ada.start().say(question).lines[-1].text == answer


def test_lines_vary_by_seed_and_say_the_same(ada):
    texts = {ada.start(seed).act("whq:van.colour").text for seed in range(30)}
    assert texts == {"The colour of the van is white.", "The van's colour is white."}


def test_a_line_takes_up_the_players_word(ada):
    assert "color" in ada.start().say("What color is the van?").lines[-1].text


def test_a_generated_line_is_repeated_word_for_word(ada):
    for seed in range(5):
        conversation = ada.start(seed)
        assert conversation.act("whq:van.colour").text == conversation.say("Pardon?").text


def test_an_untrue_value_without_lines_is_only_denied(ada):
    reply = ada.start().act("ynq:van.colour=red")
    assert reply.acts == ["no", "assert:van.colour=white"] and "red" not in reply.text


def test_nothing_generated_holds_an_untold_secret(ada):
    questions = examples_of(ada.manager).builtin
    assert "Who is the driver of the van?" in questions["whq:van.driver"]
    assert "brother" not in str(list(questions.values()))
    for act in ada.domain.player_acts:
        assert "brother" not in ada.start().act(act).text
    told = ada.start()
    told.act("offer:anonymity")
    assert "brother" in told.act("whq:van.driver").text


def test_the_authors_words_win():
    manager = changed("price: {", "price: {hear: What is the colour of the van?, ")
    assert "whq:van.price" not in examples_of(manager).builtin
    assert complete(manager).start().say("What is the colour of the van?").heard == [
        "whq:van.price"
    ]
    templated = complete(changed(more='everyday: {assert: {say: "{value}, I think."}}'))
    assert templated.start().act("whq:van.colour").text == "white, I think."


@pytest.mark.parametrize("setting", ["generate: false", "language: nl"])
def test_it_can_be_turned_off(setting):
    manager = changed(more=f"{setting}\nencoder: none")
    assert "whq:van.colour" not in examples_of(manager).builtin
    assert complete(manager).start().act("whq:van.colour").text.startswith("As for the van")


def test_questions_come_from_a_name_and_from_a_line():
    domain = changed(
        "q17: {values: {b: {}}}", "trip: {called: when she left, say: I sold my bike.}"
    ).domain
    expected = {"whq:van.trip": ["When did you leave?", "Did you sell your bike?"]}
    assert propose_questions(domain, "van.trip") == expected
    assert propose_questions(load_manager(BARE).domain, "van.q17") == {}


def test_remembered_questions_follow_an_edit():
    assert "What is the price of the van?" in examples_of(changed()).builtin["whq:van.price"]
    renamed = changed("  van:\n", "  van:\n    called: the lorry\n")
    assert "What is the price of the lorry?" in examples_of(renamed).builtin["whq:van.price"]


def test_a_fully_written_character_never_loads_the_generator():
    script = (
        "import greenroom, sys; greenroom.load('witness').start().say('Who are you?');"
        "sys.exit('greenroom.wording.realizer' in sys.modules or 'lemminflect' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
