import pytest

from greenroom import GreenroomError
from greenroom.loading import load_manager
from greenroom.manager import step

SCRIPTS = {
    "several true values": """
        ynq:keeper.pets=goat -> yes assert:keeper.pets=goat
        whq:keeper.pets -> assert:keeper.pets=cat assert:keeper.pets=goat
        ynq:keeper.pets=dog -> no assert:keeper.pets=cat assert:keeper.pets=goat
        whq:keeper.pets -> repeat-self assert:keeper.pets=cat assert:keeper.pets=goat""",
    "a lie agrees with its yes or no, and stands": """
        ynq:evening.place=pub -> no assert-lie:evening.place=post
        ynq:evening.place=post -> yes assert-lie:evening.place=post
        whq:evening.place -> repeat-self assert-lie:evening.place=post""",
    "a lie stands after lie_when has stopped holding": """
        insult:lazy -> response-insult:lazy
        insult:lazy -> response-insult:lazy
        whq:barge.fault -> assert-lie:barge.fault=vandals
        compliment:garden -> response-compliment:garden
        whq:barge.fault -> repeat-self assert-lie:barge.fault=vandals""",
    "what was told stays told": """
        offer:discretion -> response-offer:discretion
        whq:barge.fault -> assert:barge.fault=nephew
        insult:lazy -> response-insult:lazy
        insult:lazy -> response-insult:lazy
        insult:lazy -> response-insult:lazy
        ynq:barge.fault=vandals -> no assert:barge.fault=nephew""",
    "every value of a withheld secret gets the same answer": """
        ynq:barge.fault=nephew -> elicit-offer:discretion
        ynq:barge.fault=vandals -> elicit-offer:discretion
        ynq:barge.fault=skipper -> elicit-offer:discretion""",
    "open questions skip secrets and what is not volunteered": """
        whq:barge -> assert:barge.time
        tell-more -> assert:barge.cargo
        whq:barge -> asserted-all
        offer:discretion -> response-offer:discretion
        whq:barge -> assert:barge.fault=nephew""",
    "an open question never brings a lie": """
        whq:evening -> assert:evening.receipt
        whq:evening -> asserted-all""",
    "a secret topic is not named until it is told": """
        set-topic:debt -> ack
        unknown -> request-repair
        whq:debt -> elicit-threat:audit
        yes -> response-threat:audit assert:debt.sum
        unknown -> request-repair-object:debt""",
    "a pending question is decided afresh": """
        whq:barge.fault -> elicit-offer:discretion
        compliment:garden -> response-compliment:garden elicit-offer:discretion
        thanks -> response-thanks
        offer:discretion -> response-offer:discretion assert:barge.fault=nephew""",
    "a new question drops a pending one": """
        whq:barge.fault -> elicit-offer:discretion
        whq:barge.time -> assert:barge.time
        offer:discretion -> response-offer:discretion""",
    "yes answers the last turn only": """
        whq:barge.fault -> elicit-offer:discretion
        apology -> response-apology
        yes -> ack
        no -> ack""",
    "repeat changes nothing": """
        whq:barge.fault -> elicit-offer:discretion
        repeat -> elicit-offer:discretion
        yes -> response-offer:discretion assert:barge.fault=nephew""",
    "claims, goals and the everyday": """
        assert:all-safe -> response-assert:all-safe
        assert:insured -> ack
        whq:goal -> goal:reopen
        whq:goal -> goal:retire
        whq:goal -> asserted-all
        set-topic:barge -> repeat-back:barge
        offtopic -> offtopic
        pre-closing -> pre-closing
        closing -> closing
        whq:barge.time -> assert:barge.time""",
    "repairs count only in a row": """
        unknown -> request-repair
        unknown -> request-repair
        unknown -> giveup-repair
        unknown -> request-repair
        greeting -> greeting
        unknown -> request-repair
        unknown -> request-repair""",
    "confronting needs the lie and the evidence": """
        confront:evening.place -> assert-lie:evening.place=post
        confront:evening.place -> assert-lie:evening.place=post
        whq:evening.receipt -> assert:evening.receipt
        confront:evening.place -> response-confront:evening.place assert:evening.place=pub""",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_script(play, name):
    play(SCRIPTS[name])


def test_a_variable_set_at_the_start_changes_the_policy(play):
    play("whq:barge.fault -> assert-lie:barge.fault=vandals", mode="cagey")


def test_a_given_offer_that_does_not_unlock_is_not_elicited_again(play):
    more = "topics: {skipper: {facts: {address: {secret: %s}}}}"
    secret = "{tell_when: trust > 2, otherwise: {elicit: reward}}"
    play(
        "whq:skipper.address -> elicit-offer:reward\nyes -> response-offer:reward refuse-answer",
        more % secret,
    )


def test_a_compliment_counts_once_and_an_insult_every_time_within_bounds(play):
    assert play("compliment:garden -> response-compliment:garden\n" * 3).values["trust"] == 1
    values = play("insult:lazy -> response-insult:lazy\n" * 5).values
    assert (values["trust"], values["insults"], values["turns"]) == (-3, 5, 5)


@pytest.mark.parametrize(
    ("answer", "mark", "trust"), [("yes", "accepted", 1), ("no", "rejected", 0)]
)
def test_the_outcome_of_a_proposal_is_remembered(play, answer, mark, trust):
    state = play(f"elicit-offer:tour -> offer:tour\n{answer} -> ack")
    assert f"{mark}(tour)" in state.marks and state.values["trust"] == trust


def test_a_proposal_cannot_be_accepted_before_it_is_made(play):
    state = play(
        "elicit-offer:tour -> reject\nresponse-offer:tour -> ack",
        "proposals: {tour: {when: trust > 0}}",
    )
    assert "accepted(tour)" not in state.marks


INITIATIVE = """
questions:
  boats: {answers: {yes: {say: Good., effect: {trust: +2}}, no: {}}}
initiative:
  chatty: {when: complimented(garden), say: By the way., volunteer: barge.name}
  loose: {when: always, volunteer: skipper.address}
  curious: {when: told(barge.time), ask: boats}
  fed-up: {when: insults >= 2, say: Out., end: true}
"""


def test_initiative_volunteers_but_never_an_unearned_secret(play):
    play(
        """
        compliment:garden -> response-compliment:garden remark:chatty assert:barge.name
        compliment:garden -> response-compliment:garden
        offer:reward -> response-offer:reward assert:skipper.address
        """,
        INITIATIVE,
    )


def test_the_character_asks_and_remembers_the_first_answer(play):
    state = play(
        """
        whq:barge.time -> assert:barge.time ask:boats
        yes -> response-answer:boats.yes
        answer:boats.no -> ack
        """,
        INITIATIVE,
    )
    assert "answered(boats.yes)" in state.marks and "answered(boats.no)" not in state.marks


def test_an_ended_conversation_stays_ended(play):
    state = play(
        """
        insult:lazy -> response-insult:lazy
        insult:lazy -> response-insult:lazy remark:fed-up closing
        whq:barge.time -> closing
        """,
        INITIATIVE,
    )
    assert state.ended


def test_a_behaviour_can_be_turned_off(play):
    play("whq:barge.time -> assert:barge.time\n" + "unknown -> request-repair\n" * 4,
         "behaviours: {repair: false}")  # fmt: skip


def test_repeat_back_by_default_only_when_unsure(lock_keeper):
    manager = load_manager(lock_keeper)
    _, acts, _ = step(manager, manager.begin(), "whq:barge.time", unsure=True)
    assert acts == ("repeat-back:barge", "assert:barge.time")


@pytest.mark.parametrize(
    ("variables", "fix"),
    [({"mood": "frank"}, "'mode'"), ({"mode": "cagy"}, "'cagey'"), ({"trust": 9}, "-3 to 3")],
)
def test_a_wrong_variable_is_refused_with_a_fix(lock_keeper, variables, fix):
    with pytest.raises(GreenroomError, match=fix):
        load_manager(lock_keeper).begin(variables)


def test_a_wrong_act_or_quality_is_refused(lock_keeper):
    manager = load_manager(lock_keeper)
    with pytest.raises(GreenroomError, match="offer:reward"):
        step(manager, manager.begin(), "offer:rewad")
    with pytest.raises(GreenroomError, match="1 to 5"):
        step(manager, manager.begin(), "greeting", quality=6)
