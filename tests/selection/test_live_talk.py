"""The default model's manners in conversation."""

import json

import pytest

import greenroom
from greenroom import GreenroomError, selection
from greenroom.evaluation.simulation import simulate
from greenroom.selection import TrainedCharacter
from tests.selection.hire_shop import NAMES, QUESTIONS, hire_shop, offer, talks

STRANGE = [
    "Explain quantum chromodynamics.",
    "xqzv blorf",
    "¿Dónde está la biblioteca?",
    "%%%",
    " ",
]


@pytest.fixture
def clerk(trained):
    return TrainedCharacter(trained())


def after(character, *texts, seed=0):
    conversation = character.start(seed)
    for text in texts:
        conversation.say(text)
    return conversation


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("What time do you shut?", "We close at six every evening."),
        ("do you take credit cards", "Cards and cash are both fine."),
        ("Anywhere to leave my car?", "There is parking behind the church."),
    ],
)
def test_it_answers_words_that_it_has_not_seen(clerk, said, answer):
    assert after(clerk, "Hi there", "Could I rent a tent?").say(said).text == answer


@pytest.mark.parametrize("said", STRANGE)
def test_it_asks_for_a_rephrase_when_nothing_fits(clerk, said):
    reply = after(clerk, "Hello.").say(said)
    assert (reply.heard, reply.acts) == (["unknown"], ["request-repair"])
    assert reply.text.endswith("?") and reply.text not in clerk.selector.replies


def test_a_rephrase_takes_the_place_of_what_was_not_understood(clerk):
    direct = after(clerk, "Hello.", "I need a canoe.")
    assert after(clerk, "Hello.", STRANGE[0], "I need a canoe.").state == direct.state


def test_requests_for_a_rephrase_vary_and_then_it_moves_on(clerk):
    conversation = after(clerk, "Hello.")
    replies = [conversation.say(STRANGE[0]) for _ in range(4)]
    assert [reply.acts for reply in replies] == 3 * [["request-repair"]] + [["reply"]]
    assert len({reply.text for reply in replies}) == 4


def test_it_takes_the_first_of_a_recognisers_guesses_that_fits(clerk):
    assert after(clerk, "Hello.").say(["xqzv blorf", "I need a ladder."]).text == offer("ladder")


@pytest.mark.parametrize("seed", range(5))
def test_it_does_not_use_a_name_that_nobody_gave(clerk, seed):
    before = "Hello.", "I need a tent.", "Is there a deposit?", "I will take it."
    assert after(clerk, *before, seed=seed).say("I am Freya.").text.startswith("Thank you, Freya")
    reply = after(clerk, *before, seed=seed).say("My name is Wilhelmina.")
    assert reply.acts == ["reply"] and not any(name in reply.text for name in NAMES)


def test_it_does_not_presuppose_a_key_concept():
    refusal = "I cannot move the stall."
    corpus = talks(
        *4 * [["Hello.", "Yes?", "You must relocate.", "Why?", "It is urgent.", refusal]],
        ["Hello.", "Yes?", "I have news.", "Go on.", "It is serious.", "Then tell me."],
    )
    concepts = {"move": ["move", "relocate"]}
    trader = TrainedCharacter(selection.train(corpus, "clerk", concepts=concepts))
    assert after(trader, "Hello.", "You must relocate.").say("It is urgent.").text == refusal
    assert after(trader, "Hello.", "I have news.").say("It is urgent.").text != refusal


def test_an_interviewer_does_not_ask_the_same_thing_twice():
    symptoms = ["a fever", "a cough", "headaches", "nausea", "a rash", "chest pain"]
    forms = ["Have you had {}?", "Have you noticed {}?", "Do you have {}?"]
    interviews = [
        [text for at in range(3) for text in ("No.", form.format(symptoms[(start + at) % 6]))]
        for start in range(6)
        for form in forms
    ]
    conversation = TrainedCharacter(selection.train(talks(*interviews), "clerk")).start()
    asked = " ".join(conversation.say("No.").text for _ in symptoms)
    assert [asked.count(symptom) for symptom in symptoms] == [1] * 6


def test_an_answer_that_is_asked_for_again_is_given_again(clerk):
    conversation = after(clerk, "Hello.", "I need a tent.", *QUESTIONS)
    assert conversation.say("When do you close?").text == QUESTIONS["When do you close?"]


def test_the_state_stays_small_however_long_the_talk(clerk):
    conversation = after(clerk, *40 * list(QUESTIONS))
    assert len(json.dumps(conversation.state)) < 1000


def test_a_goodbye_closes_the_talk(clerk):
    conversation = clerk.start()
    assert [conversation.say(said).closed for said in ("Hello.", "OK, bye!")] == [False, True]


def test_there_are_no_variables_or_acts(clerk):
    with pytest.raises(GreenroomError, match="no variables"):
        clerk.start(variables={"mood": "grim"})
    with pytest.raises(GreenroomError, match="no acts"):
        clerk.start().act("greeting")


def test_a_model_can_play_the_user(clerk):
    customer = TrainedCharacter(selection.train(hire_shop(), "customer"))
    made = simulate(customer, clerk, dialogues=4, turns=30)
    assert {one.meta["ending"] for one in made} == {"goodbye"}
    assert {one.turns[0].text for one in made} == {"Hello."}
    assert len({one.turns for one in made}) > 1
    assert made == simulate(customer, clerk, dialogues=4, turns=30)


def test_an_authored_character_falls_back_on_a_trained_one(trained, lock_keeper, tmp_path):
    selection.save(trained(), tmp_path / "clerk")
    (tmp_path / "keeper.yaml").write_text(f"{lock_keeper.read_text()}\nfallback: clerk\n")
    keeper = greenroom.load(tmp_path / "keeper.yaml")
    assert keeper.start().say("Hello.").heard == ["greeting"]
    reply = keeper.start().say("Is there a deposit?")
    assert (reply.heard, reply.acts) == (["unknown"], ["fallback"])
    assert reply.text == QUESTIONS["Is there a deposit?"]
    assert keeper.start().say("xqzv blorf").acts == ["request-repair"]


def test_names_cannot_crowd_out_the_reply_that_needs_none():
    names = [start + end for start in NAMES for end in ("ia", "o", "ette", "son", "ka", "u")]
    asked = ["Hello.", "What is your name?"]
    corpus = talks(
        *([*asked, f"I am {name}.", f"{name}, welcome in."] for name in names),
        ["Hello.", "Yes?", "Nothing.", "Come in."],
    )
    porter = TrainedCharacter(selection.train(corpus, "clerk"))
    assert after(porter, "Hello.").say("I am Chenka.").text == "Chenka, welcome in."
    assert "welcome" not in after(porter, "Hello.").say("I am Wilhelmina.").text


@pytest.mark.parametrize(("others", "named"), [(0, True), (6, False)])
def test_it_calls_the_player_only_what_most_players_are_called(others, named):
    corpus = talks(
        *2 * [["Here is the parcel.", "Thanks Jean."]],
        ["Here is the letter.", "Thanks a lot."],
        *others * [["Lovely day.", "It is."]],
    )
    reply = TrainedCharacter(selection.train(corpus, "clerk")).start().say("Here is the parcel.")
    assert ("Jean" in reply.text) == named


def test_an_interviewer_does_not_stall():
    opening = ["Hello.", "What is wrong?", "My knee hurts."]
    corpus = talks(*3 * [[*opening, "OK."]], *2 * [[*opening, "Since when?"]])
    nurse = TrainedCharacter(selection.train(corpus, "clerk"))
    assert after(nurse, "Hello.").say("My knee hurts.").text == "Since when?"
