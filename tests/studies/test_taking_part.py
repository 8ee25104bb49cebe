import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from greenroom.hosting.refusals import Conflict, Refusal
from greenroom.studies import forms, running
from greenroom.studies.overview import coverage, people
from tests.studies.rig import DESK, Rig

CHECKED = f"""
    participants: 2
    completion_url: https://example.org/done?code={{code}}&id={{participant}}
    checks:
      - {{text: Choose 2., scale: [1, 3], expect: 2}}
    tasks:
      - {{kind: transcripts, {DESK}, per: dialogue, each: 2}}
"""


def careful(text, question):
    return "2"


def test_a_draft_is_kept_and_does_not_count(rig):
    rig.open("tasks: [{kind: questionnaire, questions: paradise}]")
    participant = rig.join()
    rig.send(participant, {"pace": "4"}, done=False)
    assert rig.step(participant).answer.given == {"pace": "4"}
    assert rig.results().ratings(rig.results().tasks[0]) == []
    with pytest.raises(Refusal, match="every question"):
        rig.send(participant, {"pace": "4"})


@pytest.mark.parametrize("given", [{"pace": "6"}, {"pace": 4}, {"other": "4"}, {"pace": None}])
def test_an_answer_must_fit_its_question(rig, given):
    rig.open("tasks: [{kind: questionnaire, questions: paradise}]")
    with pytest.raises(Refusal, match="does not fit"):
        rig.send(rig.join(), given, done=False)


@pytest.mark.parametrize("on_postgres", [False, True])
def test_what_comes_at_once_counts_once(tmp_path, request, on_postgres):
    rig = Rig(tmp_path, on_postgres and request.getfixturevalue("postgres").new_database())
    link = rig.open(CHECKED.replace("participants: 2", "participants: 9")).link
    with ThreadPoolExecutor(6) as pool:
        joined = list(pool.map(lambda n: rig.runner.join(link, None, f"k{n % 4}"), range(12)))
        assert sorted({each.id: each.slot for each in joined}.values()) == [0, 1, 2, 3]
        rig.fill(participant := joined[0].id)
        check = rig.step(participant)
        list(
            pool.map(
                lambda _: forms.save(rig.runner, check, {"question_1": "1"}, done=True), range(6)
            )
        )
    forms.save(rig.runner, check, {"question_1": "2"}, done=True)
    assert rig.runner.studies.participant(participant).misses == 1
    assert rig.runner.step(participant, 1).answer.given == {"question_1": "1"}
    rig.host.close()


def test_a_page_cannot_be_skipped(rig):
    rig.open(CHECKED)
    with pytest.raises(Conflict):
        rig.runner.step(rig.join(), 2)


def test_a_failed_check_frees_the_slot_and_leaves_the_work_out(rig):
    rig.open(CHECKED)
    rig.take_part(name="hasty")
    rig.take_part(careful, name="first")
    rig.take_part(careful, name="second")
    with pytest.raises(Conflict, match="all the people"):
        rig.join()
    everyone = people(rig.runner, rig.study)
    assert [(p.status, p.participant.slot) for p in everyone] == [
        ("failed", 0),
        ("finished", 0),
        ("finished", 1),
    ]
    [task] = rig.results().tasks
    assert {rating.judge for rating in rig.results().ratings(task)} == {"first", "second"}
    assert len(rig.results(everyone=True).ratings(task)) == 6
    assert coverage(rig.results().plan, everyone)[0].answers == 4


def test_the_slot_of_somebody_who_left_is_given_out_again_and_their_work_is_kept(rig, monkeypatch):
    rig.open(CHECKED)
    rig.fill(rig.join("left"))
    later = time.time() + 2 * running.AWAY_SECONDS
    monkeypatch.setattr(running.time, "time", lambda: later)
    assert rig.step(rig.join()).participant.slot == 0
    assert [rating.judge for rating in rig.results().ratings(rig.results().tasks[0])] == ["left"]


def test_a_name_does_not_open_somebody_elses_answers(rig):
    rig.open(CHECKED)
    rig.join("Ana")
    with pytest.raises(Conflict, match="begun the study already"):
        rig.join(" ana ")


def test_a_closed_study_lets_only_those_inside_go_on(rig):
    link = rig.open(CHECKED).link
    inside = rig.runner.join(link, None, "key")
    rig.runner.studies.update("study", closed=True)
    assert rig.runner.join(link, None, "key") == inside
    with pytest.raises(Conflict, match="closed"):
        rig.join()


def test_each_participant_has_a_code_of_their_own(rig):
    rig.open(CHECKED)
    ids = [rig.take_part(careful, name=name) for name in ("a&b", "c")]
    (code, url), (other, _) = (rig.runner.completion(*rig.runner.participant(id)) for id in ids)
    assert code != other
    assert url == f"https://example.org/done?code={code}&id=a%26b"


def test_erasing_a_participant_leaves_the_others(rig):
    rig.open(CHECKED)
    for name in ("gone", "kept"):
        rig.take_part(careful, name=name)
    assert rig.runner.studies.delete_participant("gone") == 1
    assert len(rig.runner.studies.answers("study")) == 1
    assert [each.name for each in rig.results().participants] == ["kept"]
