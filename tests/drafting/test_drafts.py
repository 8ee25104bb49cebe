import json
import shutil

import pytest

from greenroom.drafting.characters import draft_character
from greenroom.drafting.variants import more_lines, more_questions, thin_acts
from greenroom.errors import GreenroomError
from greenroom.loading import load_manager

GOOD = """name: Ada
topics:
  van:
    facts:
      colour: {hear: What colour was it?, say: White.}
      driver:
        say: My brother.
        secret: {tell_when: never}
"""
BAD = GOOD.replace("never", "offered(cake)")


def test_mistakes_go_back_until_the_file_loads(model):
    model.script = ["Sorry, no: a: b", BAD, f"Here it is:\n```yaml\n{GOOD}```\nEnjoy!"]
    drafted = draft_character(model.endpoint, "Ada saw a van.")
    domain = load_manager("ada.yaml", drafted.text).domain
    assert (drafted.rounds, drafted.dropped) == (3, ())
    assert domain.spec.draft == "tiny" and list(domain.facts) == ["van.colour", "van.driver"]
    assert "offered(cake) is not defined" in model.requests[2]


@pytest.mark.parametrize("text", [BAD, GOOD.replace("secret:", "secrets:")])
def test_a_fact_with_a_broken_secret_goes_whole(model, text):
    model.script = [text]
    drafted = draft_character(model.endpoint, "Ada saw a van.", rounds=2)
    assert "brother" not in drafted.text and "White" in drafted.text
    assert drafted.dropped[0].startswith("topics.van.facts.driver")


def test_a_model_cannot_name_files(model, lock_keeper):
    text = GOOD.replace("say: White.", "say: {text: White., media: w.mp3}")
    model.script = [f"{text}include: {lock_keeper}\nencoder: none\ndraft:"]
    domain = load_manager("ada.yaml", draft_character(model.endpoint, "Ada.").text).domain
    assert (list(domain.topics), domain.spec.encoder, domain.spec.draft) == (["van"], None, "tiny")


@pytest.mark.parametrize("text", ["", "Once upon a time.", "name: Ada", "topics: 3"])
def test_a_hopeless_model_is_an_error(model, text):
    model.script = [text]
    with pytest.raises(GreenroomError, match="no usable character in 2 tries"):
        draft_character(model.endpoint, "Ada saw a van.", rounds=2)


def test_drafts_are_new_and_invent_no_name(model, lock_keeper):
    domain = load_manager(lock_keeper).domain
    model.script = [
        'Sure:\n1. what was the cargo\n2. "Any freight?"\n3. Any freight?\nHope it helps'
    ]
    [draft] = more_questions(model.endpoint, domain, "whq:barge.cargo")
    assert (draft.text, draft.keys) == (
        "Any freight?",
        ("topics", "barge", "facts", "cargo", "hear"),
    )
    model.script = ["- Gravel, for John.\n- 40 tons of gravel.\n- Just gravel."]
    assert [d.text for d in more_lines(model.endpoint, domain, "assert:barge.cargo")] == [
        "Just gravel."
    ]


def test_a_secret_is_sent_only_when_allowed(model, lock_keeper):
    domain = load_manager(lock_keeper).domain
    for more, player in ((more_questions, True), (more_lines, False)):
        for act in thin_acts(domain, player=player, secrets=False):
            more(model.endpoint, domain, act)
    for act in ("assert:barge.fault=nephew", "response-confront:evening.place"):
        with pytest.raises(GreenroomError, match="belongs to a secret"):
            more_lines(model.endpoint, domain, act)
    assert len(model.requests) > 20
    for word in ("nephew", "chandlery", "thousand", "the pub", "debts"):
        assert word not in " ".join(model.requests)
    more_lines(model.endpoint, domain, "assert:barge.fault=nephew", secrets=True)
    assert "nephew" in model.requests[-1]


def test_drafts_wait_until_they_are_accepted(model, cli, lock_keeper, tmp_path):
    path = shutil.copy(lock_keeper, tmp_path / "ines.yaml")
    before = path.read_text()
    model.script = ["- Any freight?\n- What was aboard?\n- Was it loaded?"]
    done = cli("draft", "questions", path, "whq:barge.cargo", "--json", env=model.env)
    assert [d["model"] for d in json.loads(done.stdout)["drafts"]] == ["tiny"] * 3
    assert path.read_text() == before
    assert "sk-very" not in path.with_suffix(".drafts.json").read_text()
    done = cli("draft", "review", path, "--accept", "2", "--discard", "1", "--json")
    assert [d["text"] for d in json.loads(done.stdout)["drafts"]] == ["Was it loaded?"]
    examples = load_manager(path).domain.player_acts["whq:barge.cargo"].examples
    assert examples == ("What was it carrying?", "What was the cargo?", "What was aboard?")
