"""One contract for SQLite and PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import greenroom.store
from greenroom.errors import GreenroomError
from greenroom.store import Change, Link, Store, StoredConversation, StoredTurn, Version
from greenroom.store.tables import metadata, storable

VERSION = Version(digest="d", name="Ines", player="You", entry="c.yaml", files={"c.yaml": "f"})


@pytest.fixture
def store(address):
    with Store(address) as opened:
        opened.versions.add(VERSION, lambda path: b"name: Ines")
        yield opened


def fresh(**fields):
    usual = {"character": "ines", "channel": "api", "seed": 2**40, "variables": {}, "state": {}}
    return StoredConversation(version=VERSION.id, **usual | fields)


def begin(store, **fields):
    store.conversations.commit([Change(conversation := fresh(**fields))])
    return store.conversations.get(conversation.id)


def next_turn(conversation, said="Hello", **fields):
    number = conversation.turns + 1
    usual = {"said": said, "reply": "Hi.", "received": 1.5, "answered": 2.25}
    turn = StoredTurn(conversation=conversation.id, number=number, **usual | fields)
    return Change(replace(conversation, turns=number, state={"n": number}), [turn])


def test_the_migrations_build_the_tables(store):
    for module in iter_modules(greenroom.store.__path__):
        import_module(f"greenroom.store.{module.name}")
    with store.database.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": False})
        assert compare_metadata(context, metadata) == []


def test_a_turn_outlasts_the_connection(store, address):
    conversation = begin(store, participant="p1", variables={"mode": "cagey", "trust": -1})
    details = {"heard": ["greeting"], "acts": ["greeting"], "reasons": ["Why not."], "quality": 4}
    change = next_turn(conversation, ranked=[("greeting", 0.75)], confidence=0.75, **details)
    store.conversations.commit([change])
    with Store(address) as again:
        assert again.conversations.turns(conversation.id) == change.turns
        assert again.conversations.get(conversation.id) == replace(change.conversation, revision=2)
        assert again.versions.content("f") == b"name: Ines"


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters() | st.sampled_from("\0\ud800'%;")))
def test_any_words_can_be_kept(store, text):
    conversation = begin(store, participant=text, state={"last": text})
    store.conversations.commit([next_turn(conversation, text)])
    assert store.conversations.turns(conversation.id)[0].said == storable(text)
    assert conversation.state == {"last": text}


def test_a_stale_change_is_refused_and_spares_the_rest(store):
    one, other = begin(store), begin(store)
    store.conversations.commit([next_turn(one, "first")])
    assert store.conversations.commit([next_turn(one, "late"), next_turn(other)]) == [False, True]
    assert [turn.said for turn in store.conversations.turns(one.id)] == ["first"]


def test_racing_writers_never_lose_or_double_a_turn(store, address):
    id = begin(store).id

    def speak(name):
        with Store(address) as own:
            for count in range(10):
                talk = own.conversations
                while not talk.commit([next_turn(talk.get(id), f"{name}{count}")])[0]:
                    pass

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(speak, "abc"))
    turns = store.conversations.turns(id)
    assert [turn.number for turn in turns] == list(range(1, 31))
    assert len({turn.said for turn in turns}) == 30


def test_a_key_finds_its_turn(store):
    conversation = begin(store)
    store.conversations.commit([next_turn(conversation, key="k")])
    assert store.conversations.find("id", conversation.id, "k")[1].number == 1
    assert store.conversations.find("id", conversation.id, "other")[1] is None


def test_time_runs_out_without_anybody_asking(store):
    deadline = time.time() - 1
    store.conversations.commit([Change(fresh(deadline=deadline))])
    assert [(each.ending, each.ended) for each in store.conversations.select()] == [
        ("time", deadline)
    ]


def test_conditions_stay_balanced_under_a_rush(store):
    link = store.links.add(Link(character="ines", conditions=[{}, {}, {}]))

    def enter(number):
        candidates = [fresh(link=link.id, condition=c, participant=f"p{number}") for c in range(3)]
        return store.links.admit(link, candidates).condition

    with ThreadPoolExecutor(6) as pool:
        conditions = list(pool.map(enter, range(24)))
    assert sorted(conditions) == [0] * 8 + [1] * 8 + [2] * 8
    assert enter(5) == conditions[5]


@pytest.mark.parametrize("names", [("Ana", "ana"), ("Émile Ruß", "émile  RUSS")])
def test_one_attempt_however_the_name_is_typed(store, names):
    link = store.links.add(Link(character="ines", one_attempt=True))
    first, second = (
        store.links.admit(link, [fresh(link=link.id, condition=0, participant=name)])
        for name in names
    )
    assert first and second is None


def test_deleting_a_participant_leaves_the_others(store, address):
    for who in ("gone", "gone", "kept"):
        store.conversations.commit([next_turn(begin(store, participant=who), f"words of {who}")])
    assert store.conversations.delete("participant", "gone") == 2
    assert [turns[0].said for _, turns in store.conversations.with_turns()] == ["words of kept"]
    if store.database.is_sqlite:
        left = b"".join(path.read_bytes() for path in address.parent.glob("class.db*"))
        assert b"words of kept" in left and b"words of gone" not in left


def test_publishing_keeps_a_history(store):
    other = store.versions.add(replace(VERSION, id="2", digest="e"), lambda path: b"")
    for version in (VERSION, VERSION, other, VERSION):
        store.versions.publish("ines", version.id)
    assert [each.version for each in store.versions.history("ines")] == [
        VERSION.id,
        "2",
        VERSION.id,
    ]


def test_a_newer_database_is_left_alone(store, address):
    with store.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(GreenroomError, match="newer greenroom"):
        Store(address)


@pytest.mark.parametrize(
    ("address", "message"), [(":memory:", "would lose"), ("mysql://localhost/x", "works with")]
)
def test_an_unfit_address(address, message):
    with pytest.raises(GreenroomError, match=message):
        Store(address)
