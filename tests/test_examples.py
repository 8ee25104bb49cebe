"""The characters that ship with greenroom can be opened by name and played to their ends."""

import re
from functools import cache

import pytest

import greenroom
from greenroom.loading import load_manager

NAMES = ["patient", "witness", "negotiator"]

character = cache(greenroom.load)


def bare(text):
    return re.findall(r"\w+", text.casefold())


def player(name, **variables):
    """A function that says things to the character, none of them among its own examples."""
    acts = character(name).domain.player_acts.values()
    examples = [bare(text) for act in acts for text in act.examples]
    conversation = character(name).start(variables=variables)

    def say(text):
        assert bare(text) not in examples
        return conversation.say(text)

    return say


def perform(name, *acts, **variables):
    """The reply to the last of these acts."""
    conversation = character(name).start(variables=variables)
    return [conversation.act(act) for act in acts][-1]


@pytest.mark.parametrize("name", NAMES)
def test_loads_by_name_without_warnings(name):
    assert character(name).warnings == ()


@pytest.mark.parametrize("name", NAMES)
def test_has_thirty_facts_and_some_secrets(name):
    facts = load_manager(name).domain.facts.values()
    assert len(facts) >= 30
    assert sum(bool(fact.secrets) for fact in facts) >= 3


@pytest.mark.parametrize(
    ("name", "secret"),
    [
        ("patient", "pinching|micrograms|I've been taking"),
        ("witness", "deaf|crack|Adeyemi|ten to seven"),
        ("negotiator", "cannot read|cracked|twins|no grave|three hundred and sixty"),
    ],
)
def test_asking_everything_once_gives_no_secret_away(name, secret):
    questions = [act for act in character(name).domain.player_acts if re.match("whq|ynq", act)]
    conversation = character(name).start()
    said = " ".join([character(name).scene, *(conversation.act(act).text for act in questions)])
    assert not re.search(secret, said, re.IGNORECASE)


def test_patient_needs_confidentiality_and_empathy():
    say = player("patient")
    assert "heart" in say("What has brought you in to see us today?").text
    question = "Are you taking any supplements or anything over the counter?"
    assert say(question).acts == ["elicit-offer:confidentiality"]
    assert say("All that you tell me is kept confidential.").acts[-1] == "refuse-answer"
    assert "dog's thyroid tablets" in say("I am not going to judge you.").text
    assert "micrograms" in say("How many of the tablets do you take a day?").text
    assert say("You have to stop taking these tablets.").acts[-1] == "offer:hand-over"
    assert "dress let out" in say("Yes.").text


def test_patient_forgives_a_rude_start():
    acts = ["insult:blame"] * 3 + ["offer:confidentiality", "compliment:empathy"]
    assert "assert:unprescribed.what" in perform("patient", *acts, "whq:unprescribed.what").acts


def test_witness_is_caught_out_and_leads_to_the_violin():
    say = player("witness")
    assert "Adeyemi" not in say("Do you know where the violin is?").text
    assert say("At what time did you leave?").acts == ["assert-lie:evening.left=early"]
    assert "hail" in say("Did anything interrupt the tuning?").text
    caught = say("The hail was at half past six, but you said you had already left.")
    assert "I did not leave at half past five" in caught.text
    assert "dressing room" in say("We will have to charge Danny for this.").text
    assert "crack" in say("What had happened to the violin?").text
    assert say("So where is the violin now?").acts == ["elicit-offer:good-word"]
    assert "Adeyemi" in say("Yes.").text


def test_witness_can_be_caught_by_his_coat_instead():
    acts = ["whq:evening.carried", "whq:himself.cold", "confront:evening.carried"]
    reply = perform("witness", *acts, "offer:good-word", "whq:violin.whereabouts")
    assert "assert:violin.whereabouts" in reply.acts


@pytest.mark.parametrize(
    ("mode", "cold", "flattered"),
    [("guarded", False, True), ("stubborn", False, False), ("candid", True, True)],
)
def test_witness_mode_decides_what_breaks_his_lie(mode, cold, flattered):
    def truthful(*acts):
        reply = perform("witness", *acts, "whq:evening.left", mode=mode)
        return "assert:evening.left=late" in reply.acts

    assert truthful() == cold
    assert truthful("compliment:craft", "compliment:decency") == flattered


def test_negotiator_comes_down_to_her_walk_away_point():
    say = player("negotiator")
    assert "Four hundred and eighty" in say("What price do you want for it?").text
    assert say("What is the very lowest you would accept?").acts == ["refuse-answer"]
    assert "Four hundred and fifty" in say("All of your staff will keep their jobs.").text
    assert "Four hundred and twenty" in say("We are going to keep the name and the sign.").text
    assert "Three hundred and ninety" in say("We can close the sale within a month.").text
    assert "Three hundred and sixty" in say("What is the very lowest you would accept?").text
    assert not say("Let us shake hands on it.").ended
    deal = say("Yes.")
    assert deal.ended
    assert "Sold, at three hundred and ninety" in deal.text


def test_negotiator_counts_a_promise_once():
    acts = ["offer:keep-staff", "whq:staff.worry", "offer:keep-staff", "elicit-offer:sell"]
    assert "Four hundred and fifty" in perform("negotiator", *acts).text


def test_negotiator_walks_out_when_bullied():
    assert not perform("negotiator", "threat:compete").ended
    assert perform("negotiator", "threat:compete", "insult:rudeness").ended
