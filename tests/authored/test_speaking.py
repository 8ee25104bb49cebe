import copy
import json
from itertools import pairwise


def times(character, seed, count=9):
    conversation = character.start(seed)
    return [conversation.act("whq:barge.time").lines[-1].text for _ in range(count)]


def test_lines_vary_without_repeating_and_follow_the_seed(ines):
    said = times(ines, 1)
    assert len(set(said[:3])) == 3 and all(one != other for one, other in pairwise(said))
    assert said == times(ines, 1)
    assert len({times(ines, seed, 1)[0] for seed in range(20)}) == 3


def test_a_line_with_a_condition_wins_while_it_holds(ines):
    assert ines.start().act("whq:barge.cargo").text == "It carried gravel."
    assert ines.start(variables={"trust": -1}).act("whq:barge.cargo").text == "Gravel. Look it up."


def test_confess_lines_come_only_after_a_lie(ines):
    honest, liar = ines.start(), ines.start()
    liar.act("whq:evening.place")
    for conversation in (honest, liar):
        conversation.act("threat:report")
    assert honest.act("whq:evening.place").text == "I was at the pub."
    assert liar.act("whq:evening.place").text == "I was not at my post. I was at the pub."


def test_yes_is_not_said_twice(ines):
    assert ines.start().act("ynq:keeper.pets=goat").text == "Yes, there is a goat."


def test_pardon_gets_the_whole_last_turn_word_for_word(ines):
    conversation = ines.start()
    first = conversation.say("When did it sink, and what was it carrying?")
    again = conversation.say("Pardon?")
    assert (again.text, again.acts, again.lines) == (first.text, first.acts, first.lines)


def test_a_stored_state_goes_on_exactly_and_does_not_grow(ines):
    state, sizes = ines.begin(seed=3), []
    for text in ["Hello", "When did it sink?", "Who opened the sluice?", "Yes", "zzz"] * 20:
        before = copy.deepcopy(state)
        stored = json.loads(json.dumps(state))
        assert ines.respond(stored, text) == ines.respond(state, text) and state == before
        state = ines.respond(state, text)[0]
        sizes.append(len(json.dumps(state)))
    assert max(sizes[50:]) < max(sizes[:15]) + 30


def test_the_vocabulary_holds_nothing_secret(ines):
    words = " ".join(ines.vocabulary())
    assert "the barge" in words and "debt" not in words and "nephew" not in words
