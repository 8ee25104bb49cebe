import pytest

from greenroom.quality.assessment import Assessor
from greenroom.quality.findings import find
from greenroom.quality.report import findings_report
from greenroom.reports import render_html
from tests.quality.desk import LOST, desk, talk, unlabelled

GOOD = ("When does the ferry leave?", "It leaves at nine.")
BAD = talk(*GOOD, "And my <b>dog</b>?", LOST, "I said my dog!", LOST, "A ticket", "Here.", id="bad")


def test_visible_trouble_finds_the_turn_and_the_cause():
    found = find([talk(*GOOD, id="good"), BAD], Assessor.of(None))
    worst = found.worst[0]
    assert [each.dialogue.id for each in found.worst] == ["bad", "good"]
    assert [point.value for point in worst.points] == pytest.approx([5, 3.8, 1.16, 2.312])
    assert (worst.turning_point.index, worst.turning_point.causes) == (3, ["not understood"])
    assert "visible trouble" in found.basis


def test_an_objection_is_laid_to_the_reply_before_it():
    turns = ("A price?", ("At nine.", "assert:time"), "That's not what I asked", ("Okay.", "ack"))
    assert [source.name for source in find([talk(*turns)], Assessor.of(None)).acts] == [
        "assert:time"
    ]


def test_the_report_keeps_users_text_as_text():
    page = render_html(findings_report(find([BAD], Assessor.of(None))))
    assert "&lt;b&gt;dog" in page
    assert "<b>" not in page


@pytest.mark.parametrize("learned", [False, True])
def test_the_planted_topic_and_the_better_version_are_found(trained, learned):
    found = find(desk(150, seed=2), Assessor.of(trained() if learned else None), worst=5)
    assert found.topics[0].name == "dogs"
    assert "on the topic “dogs”" in found.advice
    assert found.verdict.startswith("new does better than old")
    assert {each.dialogue.meta["satisfaction"] for each in found.worst} <= {1, 2}


def test_the_dialogues_to_rate_are_unrated_and_varied():
    same = [talk(*GOOD, id=str(number)) for number in range(100)]
    found = find([*same, BAD, *desk(5), unlabelled(desk(1, seed=3)[0])], Assessor.of(None))
    chosen = {dialogue.id for dialogue in found.to_rate}
    assert len(chosen) == 20
    assert {id for id in chosen if not id.isdigit()} == {"bad", "3-0"}
