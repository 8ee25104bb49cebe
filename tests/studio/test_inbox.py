import time

import pytest
import sqlalchemy as sa

from greenroom.hosting import Host
from greenroom.store import Change, Store, StoredTurn
from greenroom.store.inbox import reviews
from greenroom.studio.project import Project
from greenroom.studio.studio import Studio

NOON = 1_700_000_000.5
SAID = [
    ("Tell me who looks after this place", "whq:x", 0.9),
    ("Do you keep any pets?", "whq:x", 0.3),
    ("Have you got a garden?", "unknown", 0.1),
    ("What is your favourite film?", "unknown", 0.2),
    ("what's your favourite film", "unknown", 0.2),
    ("WHAT IS YOUR FAVOURITE FILM", "unknown", 0.2),
    ("I like this film a lot", "unknown", 0.3),
    ("I don't like this film a lot", "unknown", 0.4),
    ("hello", "greeting", 1.0),
]


@pytest.fixture(params=["sqlite", "postgresql"])
def studio(request, folder, tmp_path):
    on_disk = request.param == "sqlite"
    address = tmp_path / "t.db" if on_disk else request.getfixturevalue("postgres").new_database()
    host = Host(Store(address))
    yield Studio(host, Project(folder))
    host.close()


@pytest.fixture
def talk(studio, folder):
    studio.host.library.publish(folder / "keeper.yaml")
    talk = studio.host.start("keeper")
    times = {"received": NOON, "answered": NOON, "reply": "Hm.", "conversation": talk.id}
    turns = [
        StoredTurn(number=number, said=said, heard=[act], confidence=confidence, **times)
        for number, (said, act, confidence) in enumerate(SAID, 1)
    ]
    assert studio.host.store.conversations.commit([Change(talk, turns)]) == [True]
    return talk


def wordings(studio):
    groups = studio.utterances("keeper")["groups"]
    return [[each["text"] for each in group["wordings"]] for group in groups]


def test_the_doubtful_come_first_with_their_near_duplicates(studio, talk):
    assert wordings(studio) == [
        ["What is your favourite film?", "what's your favourite film"],
        ["Have you got a garden?"],
        ["I like this film a lot"],
        ["I don't like this film a lot"],
        ["Do you keep any pets?"],
        ["Tell me who looks after this place"],
    ]


def test_a_review_can_be_undone_and_goes_with_its_conversation(studio, talk):
    inbox, keys = studio.inbox, [(talk.id, 3), ("deleted meanwhile", 1)]
    for _ in range(2):
        inbox.decide(keys, "dismissed")
    assert ["Have you got a garden?"] not in wordings(studio)
    counts = {"time": NOON, "turns": 9, "understood": 3, "sure": 2, "reviewed": 1}
    assert studio.progress("keeper")["coverage"] == [counts]
    inbox.reopen(keys)
    assert studio.view("keeper")["doubtful"] == 6
    inbox.decide(keys, "dismissed")
    studio.host.store.conversations.delete("id", talk.id)
    assert studio.host.store.database.read(sa.select(reviews)) == []


def test_growth_has_a_point_for_each_change_in_size(studio, edit):
    edit(do="add", keys=("everyday", "greeting", "hear"), value=["Ahoy.", "Avast."])
    edit(keys=("strictness",), value=0.4)
    first, second = studio.progress("keeper")["growth"]
    assert second["examples"] - first["examples"] == 2
    assert first["time"] <= second["time"] <= time.time()
