"""The players' and the owner's API."""

import json
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from greenroom import read_corpus

FAULT, PROMISE = "Who opened the sluice?", "This stays between us."


def test_a_secret_comes_out_and_the_player_sees_only_text(client):
    id = client.begin(link=client.link())
    assert client.say(id, FAULT).json()["text"].endswith("Will you keep this quiet?")
    assert "My nephew opened it." in client.say(id, PROMISE).json()["text"]
    shown = client.get(f"/api/conversations/{id}").text
    assert not re.search(r"assert|whq|elicit|trust|tell_when|discretion|frank", shown)
    kept = client.owner.get(f"/owner/api/conversations/{id}").json()["turns"][1]
    assert kept["heard"] == ["offer:discretion"] and "tell_when holds" in kept["reasons"][-1]


def test_a_retried_turn_is_taken_once(client):
    id, key = client.begin(), {"Idempotency-Key": "k"}
    first, again = (client.say(id, "When did it sink?", headers=key).json() for _ in range(2))
    assert first == again and client.say(id, "Hello").json()["number"] == 2
    assert client.say(id, "Other words", headers=key).status_code == 409


def test_simultaneous_turns_are_ordered_and_replay(client, cli):
    id = client.begin()
    texts = [FAULT, PROMISE, "When did it sink?", "You are lazy and useless."] * 3
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda text: client.say(id, text).json(), texts))
    assert sorted(each["number"] for each in answers) == list(range(1, 13))
    assert [each["said"] for each in answers] == texts
    replay = json.loads(cli("conversations", "replay", id, "--json").stdout)
    assert len(replay) == 12 and all(turn["same"] for turn in replay)


def test_a_conversation_finishes_on_its_own_version(connect, lock_keeper, tmp_path):
    file = tmp_path / "ines.yaml"
    shutil.copy(lock_keeper, file)
    before = connect(file).begin()
    file.write_text(file.read_text().replace("the Heron", "the Swan"))
    client = connect(file)
    shutil.rmtree(client.site.host.library.current("ines").folder)
    question = "What was the barge called?"
    assert client.say(before, question).json()["text"] == "She was the Heron."
    assert client.say(client.begin(), question).json()["text"] == "She was the Swan."


def test_a_link_fixes_variables_and_limits_and_leads_on(client):
    onward = "https://survey.example/done?who={participant}"
    link = client.link(conditions=[{"mode": "cagey"}], max_turns=2, completion_url=onward)
    id = client.begin(link=link, participant="a&b")
    assert client.say(id, FAULT).json()["text"] == "It was vandals."
    assert client.get(f"/api/conversations/{id}").json()["completion_url"] is None
    assert client.say(id, "Hello").json()["ended"]
    assert client.say(id, "Hello").json()["error"]["code"] == "ended"
    assert client.get(f"/api/conversations/{id}").json()["completion_url"].endswith("who=a%26b")


def test_time_runs_out(client, monkeypatch):
    id, now = client.begin(link=client.link(max_seconds=60)), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 61)
    assert client.say(id, "Hello").status_code == 409
    assert client.get(f"/api/conversations/{id}").json()["ending"] == "time"


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"conditions": [{"mood": "cagey"}]}, "no variable 'mood'"),
        ({"conditions": [{"trust": 9}]}, "from -3 to 3"),
        ({"completion_url": "javascript:alert(1)"}, "https://"),
    ],
)
def test_a_link_that_could_not_work_is_refused(client, terms, message):
    answer = client.owner.post("/owner/api/links", json={"character": "lock-keeper"} | terms)
    assert answer.status_code == 422 and message in answer.text


def test_a_player_cannot_set_variables_or_acts(client):
    body = {"link": client.link(), "variables": {"trust": 3}}
    assert client.post("/api/conversations", json=body).status_code == 422
    turn = {"text": "", "act": "offer:discretion"}
    assert client.post(f"/api/conversations/{client.begin()}/turns", json=turn).status_code == 422


def test_lines_carry_opaque_ids_recordings_and_bml(connect, tmp_path):
    (tmp_path / "lie.mp3").write_bytes(b"sound")
    line = {"text": "Tom &\v<Jerry>", "media": "lie.mp3", "bml": '<head id="h" lexeme="NOD"/>'}
    fact = {"hear": "Who did it?", "say": [line]}
    character = {"name": "A", "topics": {"case": {"facts": {"culprit": fact}}}}
    (tmp_path / "a.yaml").write_text(json.dumps(character))
    client = connect(tmp_path / "a.yaml")
    (shown,) = client.say(client.begin(), "Who did it?").json()["lines"]
    recording = client.get(shown["media"])
    assert recording.content == b"sound" and recording.headers["content-type"] == "audio/mpeg"
    assert not re.search("lie|culprit", f"{shown} {recording.headers}")
    bml = ElementTree.fromstring(shown["bml"])
    assert "".join(bml.itertext()) == "Tom & <Jerry>" and bml[1].get("lexeme") == "NOD"


@pytest.mark.parametrize("kind", ["jsonl", "csv", "xlsx"])
def test_an_export_is_a_corpus(client, tmp_path, kind):
    id = client.begin(participant="p1")
    for text in ("=1+1", "What is your name?"):
        client.say(id, text)
    path = tmp_path / f"out.{kind}"
    path.write_bytes(client.owner.get(f"/owner/api/export?format={kind}").content)
    (dialogue,) = read_corpus(path)
    assert dialogue.turns[0].text == "=1+1"
    assert dialogue.turns[3].act == "assert:keeper.name=ines"
    assert kind != "csv" or ",=1+1" not in path.read_text()


def test_the_command_lists_exports_and_erases(client, cli, tmp_path):
    for who in ("ana", "bo"):
        client.say(client.begin(participant=who), "Hello")
    assert "Did you mean 'ana'" in cli("conversations", "delete", "--participant", "anna").stderr
    assert cli("conversations", "delete", "--participant", "ana").returncode == 0
    cli("conversations", "export", "-o", "left.jsonl")
    assert [each.meta["participant"] for each in read_corpus(tmp_path / "left.jsonl")] == ["bo"]


def test_a_backup_has_the_newest_turn(client, cli):
    client.say(client.begin(), "Hello")
    assert cli("conversations", "backup", "copy.db").returncode == 0
    (kept,) = json.loads(cli("conversations", "--database", "copy.db", "--json").stdout)
    assert kept["turns"] == 1 and "exists" in cli("conversations", "backup", "greenroom.db").stderr


def test_a_draft_is_not_served(connect, tmp_path):
    (tmp_path / "a.yaml").write_text("name: A\ndraft: some-model")
    with pytest.raises(Exception, match="until it is reviewed"):
        connect(tmp_path / "a.yaml")
