"""Transactions that meet. One is stopped before each of its statements while the other begins."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, permutations

import pytest
import sqlalchemy as sa

from greenroom.store import Change, Store, StoredConversation, StoredTurn, Version
from greenroom.store.inbox import Inbox
from greenroom.store.studies import Participant, StoredStudy, Studies
from greenroom.store.studies_talks import StoredTalk, Talks

VERSION = Version(digest="d", name="Ines", player="You", entry="c.yaml", files={})
BLOCKED = sa.text(
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


def opened(address):
    store = Store(address)
    store.versions.add(VERSION, bytes)
    return store


def fresh(id, **fields):
    usual = {"character": "ines", "channel": "wizard", "seed": 1, "variables": {}, "state": {}}
    return StoredConversation(id=id, version=VERSION.id, **usual | fields)


def turn(id, number):
    return StoredTurn(conversation=id, number=number, said="Hm", reply="", received=1, answered=1)


class Scene:
    """A study with one participant and two talks, stored against the order of their ids."""

    def __init__(self, store, name):
        self.store, self.name = store, name
        self.studies, self.talks = Studies(store.database), Talks(store.database)
        self.studies.put(StoredStudy(name=name, terms={}, design=""), "")
        self.person = Participant(id=name, study=name, name=name, slot=0, steps=[[0, 0, 0]] * 3)
        self.studies.admit(name, name, lambda others: self.person)
        self.ids = [f"{name}b", f"{name}a"]
        for step, id in enumerate(self.ids):
            self.begin(step, id)
            self.speak([id])

    def begin(self, step=2, id=None):
        id = id or f"{self.name}c"
        place = {"task": 0, "unit": 0, "variant": 0}
        talk = StoredTalk(conversation=id, study=self.name, player=self.name, **place)
        self.talks.begin(talk, step, fresh(id, participant=self.name))

    def speak(self, ids=None):
        found = filter(None, map(self.store.conversations.get, ids or self.ids))
        self.store.conversations.commit(
            [Change(replace(c, turns=c.turns + 1), [turn(c.id, c.turns + 1)]) for c in found]
        )

    def draft(self):
        self.studies.save(self.person, 2, {"a": "b"}, done=False)

    def rate(self):
        self.studies.save(self.person, 0, {"a": "b"}, done=False)

    def take(self):
        self.talks.take(self.ids[0], "Oz", None)

    def erase_talks(self):
        self.store.conversations.delete("participant", self.name)

    def erase_person(self):
        self.studies.delete_participant(self.name)

    def erase_study(self):
        self.studies.delete(self.name)


@pytest.fixture(scope="module")
def shared(postgres):
    with opened(postgres.new_database()) as store:
        yield store


def meet(store, first, second, before):
    """Start `second` before that statement of `first`. False if `first` has no such statement."""
    own, statements, started = threading.get_ident(), count(), []

    def interrupt(*_):
        if threading.get_ident() == own and next(statements) == before:
            started.append(other := pool.submit(second))
            while not (other.done() or store.database.read(BLOCKED)):
                time.sleep(0.002)

    with ThreadPoolExecutor(1) as pool:
        sa.event.listen(store.database.engine, "before_cursor_execute", interrupt)
        try:
            first()
        finally:
            sa.event.remove(store.database.engine, "before_cursor_execute", interrupt)
        return [each.result() for each in started] != []


@pytest.mark.parametrize(
    "pair",
    [
        ("take", "erase_talks"),
        ("rate", "erase_person"),
        ("draft", "erase_person"),
        ("begin", "erase_person"),
        ("begin", "erase_study"),
        ("begin", "draft"),
    ],
    ids="-".join,
)
def test_no_deadlock_and_nothing_outlives_its_erasure(shared, pair):
    for names in permutations(pair):
        for before in count():
            scene = Scene(shared, f"{'-'.join(names)}{before}")
            if not meet(shared, *(getattr(scene, name) for name in names), before):
                break
            left = shared.conversations.count(participant=scene.name)
            assert left == (0 if "erase" in pair[1] else 3)


@pytest.mark.parametrize("how", ["end", "erase"])
def test_many_conversations_are_locked_in_the_order_that_turns_use(shared, how):
    scene = Scene(shared, how)
    jobs = {
        "end": lambda: shared.conversations.end_all(participant=how),
        "erase": lambda: shared.conversations.delete("participant", how),
    }
    lock = sa.text("SELECT 1 FROM conversations WHERE id = :id FOR UPDATE NOWAIT")
    with ThreadPoolExecutor(1) as pool:
        with shared.database.writing() as connection:
            connection.execute(lock, {"id": min(scene.ids)})
            other = pool.submit(jobs[how])
            while not (other.done() or shared.database.read(BLOCKED)):
                time.sleep(0.002)
            connection.execute(lock, {"id": max(scene.ids)})
        assert other.result() == 2


def test_a_server_with_other_defaults_still_reads_what_is_committed(postgres):
    with Store(address := postgres.new_database()) as store, store.database.writing() as connection:
        name = connection.scalar(sa.text("SELECT current_database()"))
        for setting in ("default_transaction_isolation = serializable", "client_encoding = LATIN1"):
            connection.exec_driver_sql(f'ALTER DATABASE "{name}" SET {setting}')
    with Store(address) as store, store.database.writing() as connection:
        assert connection.scalar(sa.text("SHOW transaction_isolation")) == "read committed"
        assert connection.scalar(sa.text("SHOW client_encoding")) == "UTF8"


def test_a_new_file_waits_for_whoever_else_is_opening_it(tmp_path):
    other = sqlite3.connect(tmp_path / "new.db", isolation_level=None, check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    threading.Timer(0.3, other.close).start()
    with Store(tmp_path / "new.db") as store:
        assert store.database.read(sa.text("PRAGMA journal_mode")) == [("wal",)]


def test_threads_can_make_different_databases_at_once(tmp_path):
    def make(number):
        with Store(tmp_path / f"{number}.db") as store:
            return store.conversations.count()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(make, range(4))) == [0] * 4


def test_thousands_of_turns_can_be_reviewed_at_once(address):
    numbers = range(1, 20_001)
    with opened(address) as store:
        store.conversations.commit([Change(fresh("a"), [turn("a", n) for n in numbers[::1000]])])
        inbox, keys = Inbox(store.database), [("a", number) for number in numbers]
        inbox.decide(keys[1:], "ignored")
        assert [each.number for each in inbox.waiting("ines", 99)] == [1]
        inbox.reopen(keys)
        assert len(inbox.waiting("ines", 99)) == 20
