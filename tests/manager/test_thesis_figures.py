"""The act sequences of Gandhe (2014), chapter 3, played on a character of our own."""

GROUNDED = "grounding: {repeat_back: always}"


def test_figure_3_1_two_secrets_each_bought_with_an_offer(play):
    play(
        """
        greeting -> greeting
        ynq:keeper.name=ines -> yes assert:keeper.name=ines
        compliment:garden -> response-compliment:garden
        whq:evening -> repeat-back:evening assert:evening.receipt
        whq:skipper.address -> repeat-back:skipper elicit-offer:reward
        offer:reward -> response-offer:reward assert:skipper.address
        whq:barge.fault -> repeat-back:barge elicit-offer:discretion
        offer:discretion -> response-offer:discretion assert:barge.fault=nephew
        """,
        GROUNDED,
    )


def test_figure_3_8a_repair_is_given_up(play):
    state = play("""
        whq:skipper.name -> assert:skipper.name
        unknown -> request-repair-object:skipper
        yes -> request-repair-attribute:skipper
        unknown -> giveup-repair
    """)
    assert state.topic == "skipper"


def test_figure_3_8b_a_denied_topic_is_dropped(play):
    state = play("""
        whq:skipper.name -> assert:skipper.name
        unknown -> request-repair-object:skipper
        no -> request-repair
    """)
    assert state.topic is None


def test_figure_3_10_the_question_is_pending_until_the_offer(play):
    ask = "whq:skipper.address -> repeat-back:skipper elicit-offer:reward\n"
    assert {"pending", "elicited"} <= set(play(ask, GROUNDED).charts)
    pay = "offer:reward -> response-offer:reward assert:skipper.address"
    charts = set(play(ask + pay, GROUNDED).charts)
    assert "resolved" in charts and not {"pending", "elicited"} & charts


def test_figure_3_13_an_early_offer_and_a_rejected_one(play):
    play(
        """
        greeting -> greeting
        compliment:garden -> response-compliment:garden
        whq:keeper.name -> assert:keeper.name=ines
        unknown -> request-repair
        threat:report -> response-threat:report
        offer:discretion -> response-offer:discretion
        whq:barge.fault -> repeat-back:barge assert:barge.fault=nephew
        whq:debt.sum -> elicit-threat:audit
        threat:audit -> response-threat:audit assert:debt.sum
        whq:skipper.address -> repeat-back:skipper elicit-offer:reward
        reject -> refuse-answer
        """,
        GROUNDED,
    )


def test_figure_3_14_a_lie_a_threat_a_repeat_and_an_accepted_elicitation(play):
    play("""
        ynq:keeper.name=ines -> yes assert:keeper.name=ines
        whq:barge -> assert:barge.time
        whq:evening.place -> assert-lie:evening.place=post
        threat:report -> response-threat:report
        whq:evening.place -> assert:evening.place=pub
        whq:skipper -> assert:skipper.name
        whq:barge.cargo -> assert:barge.cargo
        whq:barge.cargo -> repeat-self assert:barge.cargo
        whq:barge.fault -> elicit-offer:discretion
        accept -> response-offer:discretion assert:barge.fault=nephew
    """)
