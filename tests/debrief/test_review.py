import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.debrief import Exchange, Reviewer
from greenroom.debrief.report import debrief_report
from greenroom.domain.conditions import compile_node
from greenroom.domain.parsing import parse_condition
from greenroom.domain.sentences import sentence, simplify
from greenroom.loading import load_manager
from greenroom.manager import step
from greenroom.reports import render_html


@pytest.fixture(scope="module")
def manager(lock_keeper):
    return load_manager(lock_keeper)


def review(manager, *plays, variables=None, **options):
    """A play is an act, or an act and the words for it."""
    state, turns = manager.begin(variables), []
    for play in plays:
        act, said = (play, "…") if isinstance(play, str) else play
        state, acts, _ = step(manager, state, act)
        turns.append(Exchange(said, f"Reply {len(turns) + 1}", [act], acts))
    return Reviewer(manager).review(turns, variables, **options)


def finding(debrief, id):
    return next(fact for fact in debrief.facts if fact.id == id)


def test_facts_are_weighted_and_linked_to_their_turn(tmp_path):
    facts = "{a: {say: A., worth: 3}, b: {say: B.}, c: {say: C., worth: 0.5}}"
    manager = load_manager(tmp_path / "c.yaml", f"name: A\ntopics: {{t: {{facts: {facts}}}}}")
    debrief = review(manager, "greeting", "whq:t", "whq:t.c")
    assert [fact.found for fact in debrief.facts] == [2, None, 3]
    assert (debrief.score, debrief.possible, debrief.rapport) == (3.5, 4.5, None)


def test_lies_believed_and_overturned(manager):
    lie = "whq:evening.place"
    (believed,) = review(manager, lie, lie).lies
    assert (believed.told, believed.overturned) == (1, None)
    debrief = review(manager, lie, "whq:evening.receipt", "confront:evening.place")
    assert (debrief.lies[0].overturned, debrief.lies[0].confronted) == (3, True)
    assert finding(debrief, "evening.place").asked == [1]


def test_kinds_of_question(manager):
    questions = review(
        manager,
        "whq:barge",
        "whq:barge",
        "whq:keeper.name",
        "ynq:keeper.pets=cat",
        ("whq:skipper.age", "Is he old?"),
        ("whq:keeper.name", "Could you tell me your name?"),
        "whq:barge.fault",
        "offer:discretion",
    ).questions
    assert (questions.open, questions.specific, questions.closed) == ([1, 2], [3, 6, 7], [4, 5])
    assert questions.repeated == [6]


def test_asking_again_for_a_secret_that_then_comes_out_is_no_repeat(manager):
    lie = "whq:evening.place"
    assert not review(manager, lie, "whq:barge", "threat:report", lie).questions.repeated


def test_a_misunderstanding_costs_nothing(manager):
    smooth = review(manager, "whq:barge.time", "whq:barge.cargo")
    rough = review(manager, "whq:barge.time", "unknown", "yes", "whq:barge.cargo")
    assert rough.lost == [2, 3] and (rough.turns, rough.score) == (smooth.turns, smooth.score)


def test_rapport(manager):
    rapport = review(manager, "compliment:garden", "greeting", *["insult:lazy"] * 2).rapport
    assert rapport.values == [0, 1, 1, 0, -1] and rapport.changes == [(1, 1), (3, -1), (4, -1)]


def test_what_would_have_unlocked_a_secret(manager):
    debrief = review(manager, "compliment:garden", "offer:reward")
    assert finding(debrief, "skipper.address").unlock == [
        "It was there for the asking after turn 2."
    ]
    assert finding(debrief, "barge.fault").unlock == [
        "It comes out, when asked for, once the player has made the offer “discretion”.",
        "For example: “I will keep your name out of the papers.”",
    ]
    assert finding(debrief, "evening.place").unlock[2].startswith("Trust stood at 1. It rises if")


def test_a_secret_that_the_condition_rules_out_does_not_count(tmp_path):
    text = (
        "name: A\nvariables: {mode: {choices: [open, shut]}}\n"
        "topics: {t: {facts: {a: {say: A.}, b: {say: B., secret: {tell_when: mode == open}}}}}"
    )
    manager = load_manager(tmp_path / "c.yaml", text)
    assert review(manager, "whq:t.a").share == 0.5
    assert review(manager, "whq:t.a", variables={"mode": "shut"}).share == 1


WORDS = {
    "barge.fault": "nephew|fault",
    "skipper.address": "chandlery|address",
    "evening.place": "the pub",
    "debt.sum": "thousand",
    "debt.lender": "lent|lender",
}


@settings(max_examples=40)
@given(st.data())
def test_a_trainee_learns_nothing_of_a_missed_secret(manager, data):
    acts = st.sampled_from(sorted(manager.domain.player_acts))
    plays = data.draw(st.lists(acts, max_size=12))
    teacher, trainee = review(manager, *plays), review(manager, *plays, for_trainee=True)
    shown = json.dumps(trainee.as_json())
    missed = [fact.id for fact in teacher.secrets if not fact.found]
    assert not any(re.search(WORDS[id], shown) for id in missed)
    assert all(re.search(WORDS[id], json.dumps(teacher.as_json())) for id in missed)
    assert "debt" not in shown or not {"debt.sum", "debt.lender"} <= set(missed)
    assert (trainee.score, trainee.possible) == (teacher.score, teacher.possible)


def test_the_author_can_show_missed_secrets(lock_keeper):
    manager = load_manager(lock_keeper, lock_keeper.read_text() + "debrief: {secrets: true}")
    assert finding(review(manager, for_trainee=True), "barge.fault").text == "My nephew opened it."


def test_the_report_keeps_words_as_text(manager):
    page = render_html(debrief_report(review(manager, ("compliment:garden", "<b>Roses</b>"))))
    assert "&lt;b&gt;Roses" in page and "Trust went from 0 to 1: +1 in turn 1." in page


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "not (trust < 1 or insults > 0)",
            "trust is at least 1 and the number of insults is at most 0",
        ),
        ("compliance != adversarial", "trust is above -2"),
        (
            "always and not told(barge.time)",
            "the player has not learned the truth about time (barge)",
        ),
        ("mode == cagey and (trust > 0 or never)", "mode is cagey and trust is above 0"),
    ],
)
def test_conditions_in_words(manager, text, words):
    tree = parse_condition(text, manager.domain.scope).tree
    assert sentence(tree, manager.domain) == words
    for trust in range(-3, 4):
        state = manager.begin({"trust": trust})
        assert compile_node(simplify(tree))(state) == compile_node(tree)(state)
