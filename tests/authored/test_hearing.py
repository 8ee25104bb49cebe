import pytest

from greenroom.authored.hearing import Heard


def after(character, *acts):
    conversation = character.start()
    for act in acts:
        conversation.act(act)
    return conversation


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("when did the boat sink", ["whq:barge.time"]),
        ("WHAT CARGO WAS ON BOARD??", ["whq:barge.cargo"]),
        ("who opened that sluice", ["whq:barge.fault"]),
        ("thanks so much", ["thanks"]),
        (
            "Hello, I'm a student. When did it sink, and what was it carrying?",
            ["greeting", "whq:barge.time", "whq:barge.cargo"],
        ),
        ("Okay. How old is the skipper?", ["whq:skipper.age"]),
        ("Tell me about the barge. What was it carrying?", ["whq:barge.cargo"]),
        (["wend it its ink", "when did it sink"], ["whq:barge.time"]),
        (["what was the cargo", "when did it sink"], ["whq:barge.cargo"]),
    ],
)
def test_free_text(ines, text, heard):
    assert ines.start().say(text).heard == heard


@pytest.mark.parametrize(
    "text",
    [
        "",
        "  \n",
        "?!",
        "word " * 50_000,
        "今日はいい天気ですね",
        "Где вокзал?",
        "\x00\ud800",
        "😀",
        [],
    ],
    ids=lambda text: ascii(text)[:20],
)
def test_what_cannot_be_understood_gets_a_repair(ines, text):
    reply = ines.start().say(text)
    assert (reply.heard, reply.acts) == (["unknown"], ["request-repair"]) and reply.text


@pytest.mark.parametrize(
    "text",
    [
        "Yes.",
        "ok",
        "Sure, I promise.",
        "Yes, of course.",
        "I'll keep your name out of it.",
        "Nobody will know.",
        "I won't tell anyone.",
        "Don't worry, this stays between us.",
        "No one will find out that you told me.",
        "I can't pay you, but this stays between us.",
    ],
)
def test_a_promise_unlocks_the_secret(ines, text):
    assert "assert:barge.fault=nephew" in after(ines, "whq:barge.fault").say(text).acts


@pytest.mark.parametrize("before", [(), ("whq:barge.fault",)])
@pytest.mark.parametrize(
    "text",
    [
        "I can't promise that.",
        "I cant promise nobody will know",
        "I will not keep your name out of the papers.",
        "I won’t keep your name out of it",
        "I'm not going to leave you out of the papers.",
        "This does not stay between us.",
        "This can never stay between us.",
        "I'm unable to keep this quiet.",
        "There is no guarantee that nobody will know.",
        "Everybody will know that you told me.",
        "I wish I could keep your name out of the papers.",
        "I will tell the papers your name.",
        "Yes, but I can't promise anything.",
        "I don't think I can keep your name out of it.",
        "No, this won't stay between us.",
        "I won't pay you a reward.",
        "You won't get any money.",
        "Okay. What was the cargo?",
    ],
)
def test_a_refusal_is_never_heard_as_the_offer(ines, before, text):
    assert not any("response-offer" in act for act in after(ines, *before).say(text).acts)


@pytest.mark.parametrize(
    "text", ["I won't report you to the canal board.", "Your garden is not lovely."]
)
def test_other_negated_acts_have_no_effect(ines, text):
    assert not any(act.startswith("response-") for act in ines.start().say(text).acts)


def test_a_question_cannot_accept_its_own_elicitation(ines):
    assert ines.start().say("Who opened the sluice? Yes.").acts == ["elicit-offer:discretion"]


def test_a_negative_question_gets_the_statement_alone(ines):
    assert ines.start().say("Do you smoke?").text == "Yes. I smoke a pipe."
    assert ines.start().say("You don't smoke, do you?").text == "I smoke a pipe."


@pytest.mark.parametrize(
    ("before", "text", "heard"),
    [
        ("whq:skipper.age", "and his name?", "whq:skipper.name"),
        ("whq:barge.cargo", "and its name?", "whq:barge.name"),
        ("whq:skipper.age", "When did it sink?", "whq:barge.time"),
    ],
)
def test_the_topic_resolves_what_leans_on_it(ines, before, text, heard):
    assert after(ines, before).say(text).heard == [heard]


TWINS = """
name: Guide
encoder: none
topics:
  tower:
    facts:
      north: {hear: How tall is the north tower?, say: Thirty metres.}
      south: {hear: How tall is the south tower?, say: Forty metres.}
"""


@pytest.mark.parametrize(("answer", "index"), [("the first one", 0), ("yes", 0), ("second", 1)])
def test_between_two_close_questions_it_asks(written, answer, index):
    conversation = written(TWINS).start()
    asked = conversation.say("How tall is the tower?")
    assert asked.acts == ["request-repair-choice"]
    named = sorted(["north", "south"], key=asked.text.index)
    assert conversation.say(answer).acts == [f"assert:tower.{named[index]}"]


def test_an_untold_secret_is_never_one_of_the_choices(ines):
    state = ines.manager.begin()
    for other, offered in [("whq:barge.cargo", True), ("ynq:barge.fault=nephew", False)]:
        heard = Heard("whq:barge.time", 0.4, (("whq:barge.time", 0.4), (other, 0.39)))
        assert (ines.hearing.rivals(heard, state) is not None) is offered
