from dataclasses import replace
from pathlib import Path

import pytest

import greenroom
from greenroom.character import Reply, SpokenLine
from greenroom.drafting.guard import rephrasing_fault
from greenroom.drafting.rephrasing import Rephraser
from greenroom.text.encoder import load_encoder

GRAVEL = Reply("It carried gravel.", ["whq:barge.cargo"], ["assert:barge.cargo"], ["Asked."])
REPAIR = Reply("Could you put that another way?", ["unknown"], ["request-repair"], ["Unclear."])


@pytest.mark.parametrize(
    ("line", "draft"),
    [
        ("It carried gravel.", "Well, it was carrying gravel."),
        ("The pain started two days ago.", "It was 2 days ago that the pain began."),
        ("I don't know his name.", "I'm afraid I do not know his name."),
        ("Who was driving the van?", "Who drove the van?"),
    ],
)
def test_a_faithful_rephrasing_passes(line, draft):
    assert rephrasing_fault(line, draft, load_encoder()) is None


@pytest.mark.parametrize(
    ("line", "draft", "fault"),
    [
        ("Who was driving the van?", "The van was driven by John.", "name 'John'"),
        ("My nephew was driving the van.", "John, my nephew, was driving the van.", "'john'"),
        ("I take some aspirin.", "I take three aspirin.", "number 3"),
        ("I owe nine thousand.", "I owe nine.", "dropped 'thousand'"),
        ("He is called Bram.", "He is called something.", "dropped 'bram'"),
        ("I do smoke.", "I don't smoke.", "negation"),
        ("No. It was white.", "Yes, it was white.", "a yes"),
        ("It was my brother.", "It was my sister.", "'sister'"),
        ("It hurts on the left.", "It hurts on the right.", "'right'"),
        ("He took the keys.", "She took the keys.", "who"),
        ("I have a cough and a fever.", "I have a cough.", "dropped 'fever'"),
        ("I'd rather not say.", "I'd rather not say it was my nephew.", "'nephew'"),
        ("Will you keep this quiet?", "I will keep this quiet.", "question"),
        ("I hit you.", "You hit me.", "who"),
        ("I have a headache.", "You have a headache.", "who"),
        ("I take aspirin.", "I take ibuprofen.", "'ibuprofen'"),
        ("I left at 5 and came back at 9.", "I left at 9 and came back at 5.", "order"),
        ("It carried gravel.", "", "empty"),
    ],
)
def test_an_unfaithful_one_is_caught(line, draft, fault):
    assert fault in rephrasing_fault(line, draft, load_encoder())


def test_the_words_change_and_the_acts_do_not(model):
    model.script = ['"It was carrying gravel."']
    reply = Rephraser(model.endpoint).reword("A lock.", ["What was on it?"], GRAVEL)
    assert (reply.text, reply.acts) == ("It was carrying gravel.", GRAVEL.acts)
    assert reply.reasons == ["Asked. wording: Rephrased by tiny, in place of “It carried gravel.”"]


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ("It carried gravel for John.", "added the name 'John'"),
        ((429, b""), "busy"),
        ((200, b"{"), "chat completion"),
    ],
)
def test_the_authored_line_stands_and_the_reason_says_why(model, answer, why):
    model.script = [answer]
    reply = Rephraser(model.endpoint, seconds=30).reword("", ["What was on it?"], GRAVEL)
    assert reply.text == GRAVEL.text and why in reply.reasons[-1] and len(model.requests) == 1


def test_a_late_answer_gives_way(model):
    model.script = [(200, None)]
    reply = Rephraser(model.endpoint, seconds=0.1).reword("", ["What was on it?"], GRAVEL)
    assert reply.text == GRAVEL.text and "within 0.1 s" in reply.reasons[-1]


def test_a_recorded_line_is_not_sent(model):
    recorded = replace(GRAVEL, lines=[SpokenLine("id", GRAVEL.text, Path("gravel.mp3"))])
    assert Rephraser(model.endpoint).reword("", ["Cargo?"], recorded).lines == recorded.lines
    assert not model.requests


def test_small_talk_only_replaces_a_repair_and_confirms_nothing(model):
    chatty = Rephraser(model.endpoint, rephrase=False, small_talk=True, seconds=30)
    assert chatty.reword("", ["Cargo?"], GRAVEL) == GRAVEL and not model.requests
    for answer, used in [
        ("Lovely weather for ducks.", True),
        ("Yes, that's so.", False),
        ("I saw Piet do it.", False),
        ("Piet did it.", False),
        ("As an AI, I have no view.", False),
    ]:
        model.script = [answer]
        reply = chatty.reword("", ["Did Piet do it?"], REPAIR)
        assert reply.text == (answer if used else REPAIR.text)


def test_no_request_holds_an_untold_secret(model, lock_keeper):
    character, talk = greenroom.load(lock_keeper), []
    conversation = character.start()
    rephraser = Rephraser(model.endpoint, small_talk=True, seconds=30)

    def say(*texts):
        for text in texts:
            talk.append(text)
            talk.append(rephraser.reword(character.scene, talk, conversation.say(text)).text)

    say("zzz", "Who opened the sluice?", "No", "Was it vandals?", "Tell me about the barge.")
    say("Where does the skipper live?", "How much money do you owe?", "Where were you on Sunday?")
    assert len(model.requests) == 8
    for word in ("nephew", "chandlery", "thousand", "the pub", "debts", "assert"):
        assert word not in " ".join(model.requests)
    say("This stays between us.", "Who opened the sluice?")
    assert "nephew" in model.requests[-1]
