import csv
import json

import pytest


def talk(client, link, who, *texts, finish=True):
    id = client.begin(link=link, participant=who)
    for text in texts:
        client.say(id, text)
    if finish:
        client.post(f"/api/conversations/{id}/finish")
    return id


def test_nothing_before_the_end(client):
    id = talk(client, client.link(debrief="at-end"), "ana", "When did it sink?", finish=False)
    assert client.get(f"/api/conversations/{id}/debrief").status_code == 409
    assert "gravel" not in client.get(f"/debrief/{id}").text
    assert client.owner.get(f"/owner/api/conversations/{id}/debrief").status_code == 409
    client.post(f"/api/conversations/{id}/finish")
    assert client.get(f"/api/conversations/{id}/debrief").json()["score"] == 1
    assert client.say(id, "What was it carrying?").status_code == 409


@pytest.mark.parametrize(
    ("allowed", "graded", "status"), [(False, False, 404), (True, False, 200), (True, True, 409)]
)
def test_the_author_decides_by_default(connect, lock_keeper, tmp_path, allowed, graded, status):
    (tmp_path / "a.yaml").write_text(f"{lock_keeper.read_text()}debrief: {{trainee: {allowed}}}")
    client = connect(tmp_path / "a.yaml")
    id = talk(client, client.link(one_attempt=graded), "ana", "Hello")
    assert client.get(f"/api/conversations/{id}/debrief").status_code == status


def test_a_class_is_graded_and_released(client, cli, tmp_path):
    link = client.link(label="Exam", one_attempt=True, debrief="held")
    ana = talk(client, link, "ana", "When did it sink?", "What was it carrying?")
    talk(client, link, "=bo", "When did it sink?", finish=False)
    talk(client, client.link(), "other", "Hello")
    again = client.post("/api/conversations", json={"link": link, "participant": "Ana"})
    assert again.status_code == 409
    rows = list(
        csv.DictReader(client.owner.get(f"/owner/api/grades?format=csv&link={link}").iter_lines())
    )
    assert [(row["status"], row["score"]) for row in rows] == [
        ("not finished", ""),
        ("finished", "2"),
    ]

    done = cli(
        "debrief", "--link", "Exam", "--end-open", "--release", "--grades", "g.csv", "--json"
    )
    found = {fact["id"]: fact["found"] for fact in json.loads(done.stdout)["facts"]}
    assert (found["barge.time"], found["barge.cargo"], found["barge.name"]) == (2, 1, 0)
    rows = list(csv.DictReader((tmp_path / "g.csv").open(encoding="utf-8-sig")))
    assert [(row["participant"], row["barge.cargo"]) for row in rows] == [
        ("'=bo", "0"),
        ("ana", "1"),
    ]
    assert client.get(f"/api/conversations/{ana}/debrief").is_success
    assert "My nephew opened it." in cli("debrief", ana).stdout
