"""Each task from its file to what its export feeds."""

from dataclasses import replace

import pytest

from greenroom.corpus import read_corpus, write_corpus
from greenroom.evaluation.judgements import Wording, read_ratings, read_votes
from greenroom.hosting.refusals import Refusal
from greenroom.reports import plain, render_html
from greenroom.studies.analysis.findings import Baselines
from greenroom.studies.browsing import browse
from greenroom.studies.exports import export
from greenroom.studies.gathered import read_gathered
from greenroom.studies.report import ratings_report, study_report
from tests.studies.rig import CORPUS, DESK

DIALOGUES = read_corpus(CORPUS)
REAL = {turn.text for dialogue in DIALOGUES for turn in dialogue.turns}


def rewritten(rig, name, change):
    def turn(one):
        return replace(one, text=change(one.text)) if one.speaker == "assistant" else one

    copies = (replace(each, turns=tuple(map(turn, each.turns))) for each in DIALOGUES)
    write_corpus(copies, rig.folder / name)


def findings(rig):
    [task] = plain(study_report(rig.results(), Baselines()).data)["tasks"].values()
    return task


def fussy(text, question):
    return question.options[-1] if text in REAL else question.options[0]


@pytest.fixture
def side_by_side(rig):
    rewritten(rig, "loud.jsonl", str.upper)
    rewritten(rig, "dull.jsonl", lambda text: "Pardon?")
    rig.open(f"""
        tasks:
          - {{kind: side-by-side, {DESK}, dialogues: [room, fine], original: true,
              systems: {{loud: loud.jsonl, dull: dull.jsonl}}}}
    """)
    return rig


def test_equal_replies_are_shown_once_in_an_order_of_ones_own(side_by_side):
    shown = [side_by_side.form(side_by_side.join()).replies for _ in range(24)]
    assert {len(replies) for replies in shown} == {2}
    assert {replies[0].text == "Pardon?" for replies in shown} == {True, False}


def test_side_by_side_gives_the_pairwise_table(side_by_side):
    for _ in range(2):
        side_by_side.take_part(lambda text, _: "1" if text == "Pardon?" else "4")
    found = findings(side_by_side)["questions"]["appropriateness"]
    means = {each["system"]: each["mean"]["value"] for each in found["systems"]}
    assert means == {"loud": 4, "original": 4, "dull": 1}
    outcomes = {frozenset((t["first"], t["second"])): t["outcomes"] for t in found["tests"]}
    assert outcomes[frozenset(("loud", "original"))]["same"] == 8
    assert outcomes[frozenset(("loud", "dull"))] == {"better": 8, "worse": 0, "same": 0, "tied": 0}
    assert (found["agreement"]["units"], found["agreement"]["alpha"]["interval"]) == (16, 1)


def test_the_exports_feed_evaluation_and_give_the_same_report(side_by_side):
    rig, draws = side_by_side, iter("13524" * 20)
    for name in ("ana", "ben"):
        rig.take_part(lambda *_: next(draws), name=name)
    export(rig.results(), path := rig.folder / "out.csv", "ratings")
    rated = read_ratings(path, DIALOGUES, "assistant")["room", 1]
    assert set(rated) == {Wording.of("Pardon?"), Wording.of("For how many people?")}
    assert set(rated[Wording.of("Pardon?")]) == {"ana", "ben"}
    export(rig.results(), path)
    again = plain(ratings_report("", read_gathered(path), Baselines()).data)
    assert again["tasks"]["side-by-side"]["questions"] == findings(rig)["questions"]


def test_wizards_choose_from_other_dialogues_and_their_votes_make_baselines(rig):
    rig.open(f"tasks: [{{kind: selection, {DESK}, dialogues: [room], order: fixed}}]")
    for name, query in (("ana", "card"), ("ben", "card"), ("cem", "print")):
        wizard = rig.join(name)
        while step := rig.step(wizard):
            rig.send(wizard, {"replies": [browse(step, "model", query, [], 1)[0][0]]})
    step = rig.step(rig.join())
    texts = {text for _, text in browse(step, "original", "", [], 100)}
    assert "What is the number on your card?" in texts
    assert "For how many people?" not in texts
    with pytest.raises(Refusal):
        rig.send(step.participant.id, {"replies": [step.task.pool.index("For how many people?")]})
    assert findings(rig)["overlap"]["1"]["Precision"]["value"] == pytest.approx(1 / 3)

    export(rig.results(), rig.folder / "votes.csv", "votes")
    votes = read_votes(rig.folder / "votes.csv", DIALOGUES, "assistant")
    assert list(votes) == [("room", at) for at in (1, 3, 5, 7)]
    rig.open(f"tasks: [{{kind: side-by-side, {DESK}, votes: votes.csv, original: true}}]", "next")
    rig.take_part(lambda text, _: "5" if "card" in text else "2")
    found = findings(rig)["questions"]["appropriateness"]
    assert found["systems"][0]["system"] == "wizard-max-voted"
    assert {"votes", "weak-agreement"} <= {each["measure"] for each in found["measures"]}


def test_the_list_sorts_by_model_original_and_earlier_choices(rig):
    rig.open(f"tasks: [{{kind: selection, {DESK}, dialogues: [renewal], order: fixed}}]")
    step = rig.step(rig.join())
    assert browse(step, "original", "", [], 1)[0][1].endswith("What is the number on your card?")
    assert browse(step, "model", "", [], 1)[0][0] == step.screen.ranking[0]
    chosen = step.task.pool.index("The first new card is free.")
    assert "new one" in browse(step, "chosen", "", [chosen], 2)[1][1]
    assert "printers" in browse(step, "model", "prin", [], 1)[0][1]


def test_replacement_sets_systems_against_an_untouched_control(rig):
    rewritten(rig, "loud.jsonl", str.upper)
    rig.open(f"tasks: [{{kind: replacement, {DESK}, systems: {{loud: loud.jsonl}}}}]")
    rig.take_part(fussy)
    seen = [sent.screen for sent in rig.results().sent(rig.results().tasks[0])]
    assert sorted(screen.system for screen in seen) == ["loud"] * 3 + ["original"] * 3
    rig.take_part(fussy)
    for found in findings(rig)["questions"].values():
        assert [(s["system"], s["mean"]["value"]) for s in found["systems"]] == [
            ("original", 5),
            ("loud", 0),
        ]
        assert (found["tests"][0]["test"], found["tests"][0]["items"]) == ("signed-rank", 24)


def test_a_character_can_be_a_system_in_a_fixed_context(rig, lock_keeper):
    (rig.folder / "one.txt").write_text("visitor: What is your name?\nkeeper: Guess.\n")
    task = f"corpus: one.txt, role: keeper, systems: {{a: '{lock_keeper}'}}"
    rig.open(f"tasks: [{{kind: side-by-side, {task}}}, {{kind: replacement, {task}}}]")
    rig.join()
    judge = rig.join()
    assert "Ines Valk" in rig.form(judge).replies[0].text
    rig.fill(judge)
    assert "Ines Valk" in rig.form(judge).rows[1].text


def test_reordering_is_scored_against_the_original(rig):
    rig.open(f"tasks: [{{kind: reorder, {DESK}, dialogues: [room, card]}}]")
    judge, places = (
        rig.join(),
        {t.text: at for d in DIALOGUES[1::3] for at, t in enumerate(d.turns)},
    )
    with pytest.raises(Refusal, match="taking turns"):
        rig.send(judge, {"order": [1, 0, *range(2, 8)]})
    while rig.step(judge):
        rows = rig.form(judge).rows
        rig.send(judge, {"order": sorted(range(8), key=lambda at: places[rows[at].text])})
    assert findings(rig)["people"]["b23"]["value"] == 1
    assert "Kendall" in render_html(study_report(rig.results(), Baselines()))


def test_a_judge_of_coherence_gets_one_set_and_no_hint_of_the_real_order(rig):
    rig.open(f"tasks: [{{kind: coherence, {DESK}, per: turn}}]")
    assert list(rig.form(rig.join()).fields) == [f"turn-coherence@{at}" for at in range(1, 8)]
    draws = iter("1234" * 40)
    for _ in range(3):
        rig.take_part(lambda *_: next(draws))
    sent = rig.results().sent(rig.results().tasks[0])
    assert len({(each.participant.id, each.screen.system) for each in sent}) == 3
    measures = findings(rig)["questions"]["turn-coherence"]["measures"]
    assert {each["measure"]: each["replies"] for each in measures}["b23"] == 18


def test_quality_ratings_and_acts_come_back_as_a_corpus(rig):
    rig.open(f"""
        tasks:
          - {{kind: interaction-quality, {DESK}, dialogues: [fine]}}
          - {{kind: acts, corpus: library-desk.jsonl, dialogues: [room], labels: [ask, tell]}}
    """)

    def labeller(quality, sign):
        return lambda text, q: quality if q.scale else "ask" if sign in text else "tell"

    for answer in (labeller("5", "?"), labeller("3", "?"), labeller("4", "!")):
        rig.take_part(answer)
    export(rig.results(), rig.folder / "rated.jsonl")
    fine, room = read_corpus(rig.folder / "rated.jsonl")
    assert [turn.ratings for turn in fine.turns] == [(), (5, 3, 4)] * 4
    assert [turn.act for turn in room.turns[:3]] == ["tell", "ask", "tell"]


def test_dialogues_of_different_systems_are_not_paired_and_hide_their_speakers(rig):
    for name, speaker in (("a", "gpt"), ("b", "rules")):
        renamed = (
            replace(
                each,
                turns=tuple(
                    replace(t, speaker=speaker) if at % 2 else t for at, t in enumerate(each.turns)
                ),
                meta={"roles": {"character": speaker}},
            )
            for each in DIALOGUES
        )
        write_corpus(renamed, rig.folder / f"{name}.jsonl")
    rig.open("tasks: [{kind: transcripts, each: 2, systems: {a: a.jsonl, b: b.jsonl}}]")
    rig.take_part()
    assert {row.speaker for row in rig.form(rig.join()).rows} == {"reader", "Character"}
    assert findings(rig)["questions"]["appropriateness"]["tests"][0]["test"] == "rank-sum"
