"""Importing logs, and retrying conversations after an edit."""

import json
from pathlib import Path

import pytest

from greenroom.cli import app
from greenroom.errors import GreenroomError
from greenroom.hosting import Host, turns
from greenroom.store import Change, Store

PORTER = """
name: Otto
encoder: none
variables: {mood: {start: calm, choices: [calm, cross]}}
topics:
  vase:
    facts:
      colour: {hear: [What colour is the vase?], say: Blue.}
"""
AGE = "      age: {hear: [How old are the ceramics?], say: Ancient.}\n"
LOGS = """\
User: What colour is the vase?
Bot: Green.
User: How old are the ceramics?
---
User: How old are the ceramics?
User: Tell me how old the ceramics are
User: zzkq vrrp
---
Bot: Anybody there?
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("otto.yaml").write_text(PORTER)
    Path("logs.txt").write_text(LOGS)

    def conversations(*arguments):
        app(["conversations", *arguments, "--json"], result_action="return_value")
        return json.loads(capsys.readouterr().out)

    return conversations


def test_logs_are_stored_once_with_the_characters_own_replies(run):
    counts = {"conversations": 2, "skipped": 1, "turns": 5, "understood": 1}
    assert run("import", "otto.yaml", "logs.txt") == {"character": "otto", **counts}
    assert run("import", "otto.yaml", "logs.txt")["skipped"] == 3
    _, first = run("list")
    assert (first["channel"], first["ending"]) == ("import", "player")
    assert run("replay", first["id"])[0]["text"] == "Blue."


def test_importing_does_not_publish_a_draft_over_what_players_get(run):
    run("import", "otto.yaml", "logs.txt")
    Path("otto.yaml").write_text(PORTER + AGE)
    Path("more.txt").write_text("User: How old are the ceramics?\nBot: What?\n")
    assert run("import", "otto.yaml", "more.txt")["understood"] == 0
    with Store("greenroom.db") as store:
        assert len(store.versions.history("otto")) == 1


def test_the_player_is_never_guessed(run):
    Path("logs.txt").write_text(f"Ann: {'very ' * 500}long\nBen: Hello.\n")
    with pytest.raises(GreenroomError, match=r"--role\. The speakers are Ann, Ben"):
        run("import", "otto.yaml", "logs.txt")
    assert run("import", "otto.yaml", "logs.txt", "--role", "ann")["turns"] == 1


def test_an_export_names_its_player_and_keeps_its_participant(run):
    turns = [{"speaker": "Inspector", "text": "Hello."}, {"speaker": "User", "text": "Hm."}]
    meta = {"participant": "simulated-1", "roles": {"player": "Inspector"}}
    Path("logs.jsonl").write_text(json.dumps({"turns": turns, "meta": meta}))
    run("import", "otto.yaml", "logs.jsonl")
    [stored] = run("list", "--participant", "simulated-1")
    assert [turn["said"] for turn in run("replay", stored["id"])] == ["Hello."]


def test_a_gain_is_split_into_taught_and_other_words(run):
    run("import", "otto.yaml", "logs.txt")
    assert run("retry", "otto.yaml")["differences"] == []
    Path("otto.yaml").write_text(PORTER + AGE)
    gain = run("retry", "otto.yaml")
    figures = [(each["turns"], each["before"], each["after"]) for each in gain["shares"]]
    assert figures == [(5, 1 / 5, 4 / 5), (3, 1 / 3, 1), (2, 0, 1 / 2)]
    changed = [(each["kind"], each["times"], each["after"][-8:]) for each in gain["differences"]]
    assert changed == [("Now understood", 2, "Ancient."), ("Now understood", 1, "Ancient.")]
    assert run("retry", "otto.yaml", "--newest", "1")["shares"][0]["turns"] == 3
    assert len(run("list")) == 2


def test_losses_and_other_meanings_are_listed(run):
    Path("otto.yaml").write_text(PORTER + AGE)
    run("import", "otto.yaml", "logs.txt")
    Path("otto.yaml").write_text(PORTER.replace("colour: {", "hue: {"))
    gain = run("retry", "otto.yaml", "--html", "gain.html")
    kinds = {each["said"]: each["kind"] for each in gain["differences"]}
    assert kinds["What colour is the vase?"] == "Heard as something else"
    assert kinds["How old are the ceramics?"] == "No longer understood"
    assert gain["shares"][0]["gain"]["value"] == pytest.approx(-3 / 5)
    assert "No longer understood" in Path("gain.html").read_text("utf-8")


def test_conversations_whose_variables_are_gone_are_counted(run):
    run("import", "otto.yaml", "logs.txt")
    host = Host(Store("greenroom.db"))
    begun = host.start("otto", variables={"mood": "cross"})
    edition = host.library.current("otto")
    after, turn = turns.advance(host.director, edition, begun, turns.receive("Hello."))
    host.store.conversations.commit([Change(after, [turn])])
    host.close()
    Path("otto.yaml").write_text(PORTER.replace("cross", "glum"))
    gain = run("retry", "otto.yaml")
    assert (gain["conversations"], gain["skipped"]) == (2, 1)
    with pytest.raises(GreenroomError, match="variables that it no longer has"):
        run("retry", "otto.yaml", "--newest", "1")
