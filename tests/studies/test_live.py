import asyncio

import pytest

from greenroom.corpus import read_corpus
from greenroom.hosting import Host
from greenroom.hosting.refusals import Conflict, Ended, NotFound, Refusal
from greenroom.hosting.turns import receive
from greenroom.selection import save, train
from greenroom.store import Store
from greenroom.studies import live as talking
from greenroom.studies.exports import export
from greenroom.studies.live import Live
from greenroom.studies.running import Runner
from greenroom.studies.seats import holding_line
from greenroom.text.tables import read_table
from tests.studies.rig import CORPUS, Rig


def talk(rig, system, more=""):
    rig.open(f"tasks: [{{kind: talk, role: Clerk, systems: {{one: {system}}}, {more}}}]")
    live = Live(rig.runner)
    return live, *sit(rig, live)


def sit(rig, live, name=None):
    participant = rig.join(name)
    live.begin(rig.step(participant))
    return participant, live.participant_seat(participant, 0)


def wizard(rig, live, seat):
    return live.wizard_seat(rig.study.wizard_key, seat.id)


def say(live, seat, text="", act=None, key=None):
    return asyncio.run(live.say(seat, receive(text, key=key), act)).turn


def test_a_wizards_talk_becomes_a_corpus_without_its_holding_lines(rig):
    system = "{wizard: words, holding: [Wait., Still here.], holding_after: 0.1}"
    live, participant, seat = talk(rig, system, "rate: appropriateness, questions: paradise")
    say(live, seat, "Is it open?")
    for _ in range(2):
        moment = asyncio.run(live.follow(seat, live.read(seat).conversation.revision))
    assert list(map(holding_line, moment.turns)) == [None, "Wait.", "Still here."]
    for _ in range(2):
        say(live, wizard(rig, live, seat), "Until eight.", key="once")
    with pytest.raises(Conflict, match="not ended"):
        rig.fill(participant)
    asyncio.run(live.end(seat))
    rig.fill(participant, lambda text, question: "4" if question.scale else "Yes")

    export(rig.results(), rig.folder / "talks.jsonl")
    [dialogue] = corpus = read_corpus(rig.folder / "talks.jsonl")
    assert [(t.text, t.ratings) for t in dialogue.turns] == [
        ("Is it open?", ()),
        ("Until eight.", (4,)),
    ]
    assert (dialogue.meta["satisfaction"], dialogue.meta["system"]) == (32, "one")
    assert train(corpus, "Clerk", "nearest-context").replies == ("Until eight.",)
    export(rig.results(), rig.folder / "talks.csv", "talks")
    [row] = read_table(rig.folder / "talks.csv")
    assert [row[name] for name in ("turns", "satisfaction", "completed")] == ["1", "32", "1"]


def test_the_manager_answers_the_meaning_that_the_wizard_enters(rig, lock_keeper):
    live, _, seat = talk(rig, f"{{character: '{lock_keeper}', wizard: meaning}}")
    console, expected = (
        wizard(rig, live, seat),
        rig.host.library.edition(seat.cast.version).character,
    )
    say(live, seat, "Hello there")
    assert live.suggest(console, "")[0].act == "greeting"
    act = next(
        act for act in live.repertoire(console).acts if act.startswith("whq:") and "." in act
    )
    assert act in [each.act for each in live.suggest(console, act)[:3]]
    with pytest.raises(Refusal, match="enters meanings"):
        say(live, console, "My own words")
    before = live.read(seat).conversation.state
    assert say(live, console, act=act).reply == expected.perform(before, act)[1].text
    assert live.read(seat).conversation.state == expected.perform(before, act)[0]
    # The character heard a greeting, so the wizard's reading is one for its author to review.
    [doubtful] = rig.host.store.conversations.doubtful("lock-keeper", 0.5)
    assert (doubtful.said, doubtful.heard) == ("Hello there", [act])


def test_suggestions_come_from_a_corpus_model_and_the_studys_own_lines(rig):
    save(train(read_corpus(CORPUS), "assistant", "nearest-context"), rig.folder / "desk")
    live, _, seat = talk(
        rig, "{character: desk, wizard: words, lines: ['Room {number} is yours.']}"
    )
    console = wizard(rig, live, seat)
    say(live, seat, "Can I print something?")
    assert live.suggest(console, "")[0].text == "Yes, the printers are on the first floor."
    assert live.suggest(console, "yours room")[0].text == "Room {number} is yours."
    with pytest.raises(Refusal, match="Fill in"):
        say(live, console, "Room {number} is yours.")


def test_only_the_participants_turns_count_and_the_last_gets_its_answer(rig):
    live, _, seat = talk(rig, "{wizard: words}", "turns: 1")
    console = wizard(rig, live, seat)
    say(live, console, "Hello.")
    say(live, seat, "Hi.")
    with pytest.raises(Conflict, match="all of your turns"):
        say(live, seat, "And more.")
    say(live, console, "Goodbye.")
    assert live.read(seat).conversation.ending == "turns"
    with pytest.raises(Ended):
        say(live, console, "Wait!")


def test_one_wizard_takes_a_talk_and_that_starts_its_clock(rig):
    live, _, seat = talk(rig, "{wizard: words}", "minutes: 5")
    assert live.notice(seat)
    assert live.read(seat).conversation.deadline is None
    for _ in range(2):
        live.take(wizard(rig, live, seat), "Ana")
    with pytest.raises(Conflict, match="Ana has just taken"):
        live.take(wizard(rig, live, seat), "Ben")
    assert [each["wizard"] for each in live.lobby(rig.study.wizard_key)] == ["Ana"]
    assert live.read(seat).conversation.deadline
    assert not live.notice(seat)


def test_participants_are_paired_and_either_can_be_erased_with_their_talk(rig):
    live, first, seat = talk(rig, "{partner: Be the clerk.}")
    live.begin(rig.step(first))
    (_, partner), (_, third) = sit(rig, live, "second"), sit(rig, live)
    assert (partner.id, partner.part["scene"]) == (seat.id, "Be the clerk.")
    assert third.id != seat.id
    assert say(live, partner, "Next, please.").reply == "Next, please."
    with pytest.raises(NotFound):
        wizard(rig, live, seat)
    rig.runner.studies.delete_participant("second")
    assert rig.host.store.conversations.get(seat.id) is None


def test_two_who_missed_each_other_are_paired_when_the_first_comes_back(rig, monkeypatch):
    live, first, seat = talk(rig, "{partner: Be the clerk.}")
    later = talking.time.time() + 2 * talking.PRESENT_SECONDS
    monkeypatch.setattr(talking.time, "time", lambda: later)
    _, second = sit(rig, live)
    assert second.id != seat.id
    back = live.participant_seat(first, 0)
    assert (back.id, back.answering) == (second.id, True)


def test_a_line_sent_to_one_worker_wakes_a_participant_at_another(tmp_path, postgres, monkeypatch):
    monkeypatch.setattr(talking, "WAIT_SECONDS", 3600)
    rig = Rig(tmp_path, database := postgres.new_database())
    live, _, seat = talk(rig, "{wizard: words}")
    other = Live(Runner(Host(Store(database))))

    async def exchange():
        waiting = asyncio.create_task(live.follow(seat, 1))
        await asyncio.sleep(0.1)
        await other.say(wizard(rig, other, seat), receive("Hello."))
        return await asyncio.wait_for(waiting, 60)

    assert [turn.reply for turn in asyncio.run(exchange()).turns] == ["Hello."]
    rig.host.close()
    other.host.close()
