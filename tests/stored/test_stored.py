"""Files that an earlier greenroom wrote, at format 1, must open and mean the same today.

Never write these samples again: when a format changes, add a sample of the new one beside them.
The dialogues are made up, and the students and raters simulated. To keep `desk-default` small,
its large arrays were rounded, most hidden units set to zero, and the archive compressed.
"""

import asyncio
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import greenroom
from greenroom import quality
from greenroom.checking.rehearsal import run_scripts
from greenroom.cli import app
from greenroom.debrief.stored import Debriefs
from greenroom.hosting import Host, turns
from greenroom.hosting.refusals import Conflict
from greenroom.importers import import_character
from greenroom.loading import load_manager
from greenroom.store import Store
from greenroom.store.inbox import Inbox
from greenroom.studies.opening import open_study
from greenroom.text.tables import read_table

SAMPLES = Path(__file__).parent
LOST = "Sorry, I did not understand that."


@pytest.fixture(autouse=True)
def copies(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "stored"))


@pytest.fixture
def host(copies):
    """The database alone: it must not need the files that it was made from."""
    for name in ("clerk.yaml", "harbour.yaml", "wicket.scxml"):
        Path(name).unlink()
    with closing(Host(Store("class.db", create=False))) as opened:
        yield opened


def conversation_of(host, participant):
    [found] = host.store.conversations.select(participant=participant)
    return found


def test_the_character_file():
    say = greenroom.load("clerk.yaml").start(seed=0).say
    assert say("Ahoy.").text == "Morning."
    assert "NOD" in say("What time did it sail?").lines[0].bml
    assert say("Where were you at noon?").text == "I was at my desk."
    say("What does the logbook say?")
    confronted = say("But the logbook puts you on the pier.").text
    assert confronted.startswith("So it does.") and confronted.endswith("Is this on the record?")


def test_the_workbook_holds_the_same_character():
    read, written = import_character("clerk.xlsx", "read.yaml").domain, load_manager("clerk.yaml")
    assert read.spec.model_dump(exclude={"include"}) == written.domain.spec.model_dump(
        exclude={"include"}
    )
    assert len(read.facts) == 5


def test_the_test_script():
    results = run_scripts(greenroom.load("clerk.yaml"), [Path("clerk.tests.yaml")])
    assert [(each.name, each.passed) for each in results] == [
        ("tells-after-the-promise", True),
        ("lies-when-guarded", True),
    ]


def test_the_corpus():
    corpus = greenroom.read_corpus("desk.jsonl")
    assert (len(corpus), corpus[0].id, corpus[0].meta["system"]) == (24, "0-0", "new")
    turn = corpus[0].turns[1]
    assert (turn.speaker, turn.text, turn.act, turn.time, turn.ratings) == (
        "system",
        "It leaves at nine.",
        "assert:time",
        2.5,
        (5, 5, 5),
    )


@pytest.mark.parametrize("folder", ["desk-default", "desk-relevance"])
def test_a_trained_character(folder):
    character = greenroom.load(folder)
    assert character.start().say("How much is a ticket?").text == "A ticket is twelve euros."
    assert character.start().say("Which pier do I go to?").text == "Go to the north pier."


def test_the_quality_model():
    said = ["When does the ferry leave?", "It leaves at nine.", *["Can I bring my dog?", LOST] * 2]
    spoken = (greenroom.Turn(("user", "system")[n % 2], text) for n, text in enumerate(said))
    [score] = quality.load("quality-model").score([greenroom.Dialogue("1", tuple(spoken))])
    assert [turn.expected for turn in score.turns] == pytest.approx([4.78, 3.03, 1.96], abs=0.1)


def test_the_study_file(tmp_path):
    with closing(Host(Store(tmp_path / "new.db"))) as host:
        assert open_study(host, Path("pilot.yaml")).name == "pilot"


def test_the_study_file_still_fits_the_study_that_people_began(host):
    link = "9aae15daa821c7ed128620a0de78dfef"
    assert open_study(host, Path("pilot.yaml")).link == link


def test_the_link_keeps_its_terms(host):
    [link] = host.store.links.all()
    assert (link.label, link.max_turns) == ("Tuesday class", 20)
    assert host.store.versions.published()["clerk"].note == "First version"
    with pytest.raises(Conflict, match="one attempt"):
        host.enter(link.id, "simulated-1")
    assert host.enter(link.id, "simulated-3").variables == {"mode": "open"}


def test_the_open_conversation_continues(host):
    """It stopped at "Will anybody be punished?", and only its stored state knows of that."""
    id = conversation_of(host, "simulated-2").id
    answer = asyncio.run(host.say(id, turns.receive("Nobody will be punished.")))
    assert (answer.turn.number, answer.turn.acts[-1]) == (3, "assert:till.money=brother")


def test_the_replay_has_the_same_acts(host):
    ended = conversation_of(host, "simulated-1")
    stored = host.store.conversations.turns(ended.id)
    replies = turns.replay(host.library.edition(ended.version).character, ended, stored)
    assert [reply.acts for reply in replies] == [turn.acts for turn in stored]
    assert stored[1].acts == ["assert-lie:till.noon=desk"] and len(stored) == 5


def test_the_debrief_comes_out(host):
    debrief = Debriefs(host.store, host.library).for_trainee(conversation_of(host, "simulated-1"))
    assert (debrief.score, debrief.possible, debrief.lost) == (4, 6, [3])
    assert [(lie.text, bool(lie.overturned)) for lie in debrief.lies] == [
        ("I was at my desk.", False)
    ]


def test_the_inbox_remembers_its_decision(host):
    waiting = Inbox(host.store.database).waiting("clerk", 100)
    assert [turn.said for turn in waiting if not turn.understood] == ["blorf gnak qqx"]


def test_the_study_gives_its_answers():
    export = ["study", "export", "pilot", "--database", "class.db", "-o", "answers.csv"]
    app(export, result_action="return_value")
    rows = list(read_table(Path("answers.csv"), {"judge": (), "rating": (), "system": ()}))
    given = {(row["judge"], row.number("rating")) for row in rows}
    assert given == {("simulated-rater-1", 4), ("simulated-rater-2", 5)}
    assert {row["system"] for row in rows} >= {"nearest", "random", "original"}
    assert len(rows) == 2 * (3 * 3 + 1)
