from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom.domain import read_domain
from greenroom.domain.schema import json_schema
from greenroom.domain.source import read_source
from greenroom.domain.writing import to_yaml

FIGURE_3_15 = """
    whq ynq assert assert-lie refuse-answer yes no asserted-all repeat-self elicit-offer
    elicit-threat offer threat response-offer response-threat accept reject greeting pre-closing
    closing goal ack compliment response-compliment insult response-insult apology response-apology
    thanks response-thanks set-topic repeat-back request-repair-object request-repair-attribute
    request-repair giveup-repair repeat unknown offtopic
"""


@pytest.fixture
def domain(lock_keeper):
    return read_domain(lock_keeper)


def test_every_type_of_the_thesis_is_derived_with_a_gloss(domain):
    acts = [*domain.player_acts.values(), *domain.character_acts.values()]
    assert {act.type for act in acts} >= set(FIGURE_3_15.split())
    assert all(act.gloss[0].isupper() and "{" not in act.gloss for act in acts)
    gloss = domain.player_acts["ynq:barge.fault=nephew"].gloss
    assert gloss == "Asks whether fault (barge) is nephew"


def test_every_act_of_the_character_has_a_line_to_fall_back_on(domain):
    assert all(act.stock for act in domain.character_acts.values())
    assert "reward" in domain.character_acts["elicit-offer:reward"].stock[0].text


def test_no_line_is_made_up_for_an_untrue_value(domain):
    assert "ynq:keeper.pets=dog" in domain.player_acts
    assert not any("dog" in act for act in domain.character_acts)


def test_a_topic_is_named_from_each_speakers_side(domain):
    assert "Tell me about your evening." in domain.player_acts["whq:evening"].builtin
    assert "my evening" in domain.character_acts["repeat-back:evening"].stock[0].text


def test_a_secrets_lines_do_not_steer_understanding(domain):
    assert "It sank at dusk." in domain.player_acts["whq:barge.time"].hints
    assert "nephew" not in " ".join(domain.player_acts["whq:barge.fault"].hints)


def test_everyday_entries_replace_lines_and_add_examples():
    text = (
        "name: A\neveryday: {thanks: {hear: Ta., say: Any time.}, yes: {hear: Aye., replace: yes}}"
    )
    domain = read_domain(Path("c.yaml"), text)
    thanks, yes = domain.player_acts["thanks"], domain.player_acts["yes"]
    assert thanks.examples == ("Ta.",) and "Thanks." in thanks.builtin and not yes.builtin
    assert [line.text for line in domain.character_acts["response-thanks"].stock] == ["Any time."]


def test_the_json_schema_accepts_a_good_file_and_refuses_a_misspelt_key(lock_keeper):
    data = read_source(lock_keeper).data
    jsonschema.validate(data, json_schema())
    data["topics"]["barge"]["haer"] = "Well?"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, json_schema())


@given(st.text() | st.sampled_from(["yes", "No", "42", "1.5", "null", "a: b", "#1", "2020-01-01"]))
def test_any_text_is_written_so_that_it_reads_back(text):
    document = {"name": text, "topics": {"yes": {"hear": [text]}, "7": {}}}
    assert read_source(Path("c.yaml"), to_yaml(document)).data == document
