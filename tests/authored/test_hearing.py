import pytest

import greenroom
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
        "I will keep your name out of the papers, it’s nothing.",
        "No problem, this stays between us.",
        "I promise that nobody will know.",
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
        "Your name will be made public.",
        "Your name has to go in the report.",
        "It would be a lie to say this stays between us.",
        "I can't say that your garden is lovely and this stays between us.",
        "I won't pay you a reward and keep your name out of the papers.",
        "Why would I keep your name out of the papers?",
        "I promise nothing.",
        "I promise you I will not keep your name out of the papers.",
        "Why?",
        "Is that okay?",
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


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("We'll pay you a reward and this stays between us", ["offer:reward", "offer:discretion"]),
        ("Lovely garden, and nobody drowned.", ["compliment:garden", "assert:all-safe"]),
        (
            "Hello. You'll get a reward and I'll keep your name out of the papers.",
            ["greeting", "offer:reward", "offer:discretion"],
        ),
        ("You are lazy and quite useless.", ["insult:lazy"]),
    ],
)
def test_joined_statements_are_each_heard(ines, text, heard):
    assert ines.start().say(text).heard == heard


SHOP = """
name: Seller
topics: {shop: {facts: {age: {hear: How old is the shop?, say: Ten years.}}}}
offers:
  staff: {hear: [We will keep the staff., Your workers stay on.]}
  name: {hear: [We will keep the name., The sign stays up.]}
"""


def test_joined_objects_share_their_verb_and_its_negation(written):
    seller = written(SHOP)
    both = seller.start().say("We'll keep the staff and the name.")
    assert both.heard == ["offer:staff", "offer:name"]
    assert seller.start().say("We won't keep the staff and the name.").heard == ["reject"]


@pytest.mark.parametrize("text", ["I do not believe you", "I don't buy that.", "Are you sure?"])
def test_doubt_puts_the_question_again(ines, text):
    reply = after(ines, "whq:evening.place").say(text)
    assert reply.acts == ["repeat-self", "assert-lie:evening.place=post"]


def test_doubt_does_not_reject_a_proposal(ines):
    conversation = after(ines, "whq:barge.time", "elicit-offer:tour")
    assert conversation.say("I do not believe you.").heard == ["unknown"]


def test_an_example_matches_however_it_is_contracted(ines):
    assert ines.start().say("I do not agree.").confidence == (
        ines.start().say("I don't agree.").confidence
    )


@pytest.mark.parametrize(
    ("before", "text", "heard"),
    [
        ("ynq:barge.fault=skipper", "Who?", "whq:barge.fault"),
        ("whq:barge.time", "What time was that, exactly?", "whq:barge.time"),
        ("whq:barge.cargo", "Why not?", "unknown"),
        ("whq:barge.fault", "Why not?", "accept"),
    ],
)
def test_a_bare_question_word_follows_up_the_last_answer(ines, before, text, heard):
    assert after(ines, before).say(text).heard == [heard]


def test_a_question_about_another_is_not_answered_of_oneself(ines):
    assert after(ines, "whq:skipper.age").say("Does he smoke?").heard == ["unknown"]


def test_a_volunteered_fact_leaves_the_players_topic_open(written, lock_keeper):
    aside = "initiative: {aside: {when: told(skipper.age), volunteer: keeper.pets}}"
    conversation = written(lock_keeper.read_text("utf-8") + aside).start()
    assert "assert:keeper.pets=cat" in conversation.act("whq:skipper.age").acts
    assert conversation.say("and his name?").heard == ["whq:skipper.name"]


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


@pytest.mark.parametrize(
    ("text", "unlocks"),
    [
        ("I'll put your name in the papers.", False),
        ("Everyone will know that you told me.", False),
        ("I may have to give the papers your name.", False),
        ("I'll be telling the papers about you.", False),
        ("I want you to know that this stays between us.", True),
        ("Whatever you tell me is confidential.", True),
        ("Your name will be left out of the papers.", True),
    ],
)
def test_the_opposite_of_a_promise_unlocks_nothing(lock_keeper, text, unlocks):
    talk = greenroom.load(lock_keeper).start()
    talk.say("Who opened the sluice?")
    assert ("nephew" in talk.say(text).text) == unlocks


def test_a_greeting_does_not_swallow_a_question_that_is_not_understood(lock_keeper):
    reply = greenroom.load(lock_keeper).start().say("Hello. What is the capital of Mongolia?")
    assert reply.acts == ["greeting", "request-repair"]


def test_two_offers_at_once_bring_one_price():
    reply = greenroom.load("negotiator").start().say("We'll keep all the staff and keep the name.")
    assert reply.heard == ["offer:keep-staff", "offer:keep-name"]
    assert reply.acts.count("offer:sell") == reply.text.count("Do you take it?") == 1
    assert len(reply.acts) == len(reply.reasons)
