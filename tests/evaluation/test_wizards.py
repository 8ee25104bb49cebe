import pytest

from greenroom import FileError, GreenroomError
from greenroom.evaluation.appropriateness import Panel
from greenroom.evaluation.judgements import Wording, read_ratings, read_votes
from greenroom.evaluation.wizards import vote_measures, wizard_baselines, wizard_overlap
from greenroom.evaluation.wordnet import WordSenses
from tests.evaluation.clinic import clinic


def ballots(*lists):
    return {str(wizard): list(map(Wording.of, own)) for wizard, own in enumerate(lists)}


def table(tmp_path, *rows, header="dialogue,turn,wizard,reply"):
    (tmp_path / "votes.csv").write_text("\n".join([header, *rows]))
    return tmp_path / "votes.csv"


def test_votes_ignore_capitals_and_punctuation():
    cast = ballots(["Where does it hurt?"], ["where does it hurt", "Sit down."], ["Sit down."])
    measures = vote_measures(Wording.of("WHERE does it hurt"), cast)
    assert (measures["weak-agreement"], measures["votes"], measures["soft-agreement"]) == (5, 2, 5)


def test_only_the_soft_measures_tell_a_paraphrase_from_nonsense():
    cast = ballots(["Where does it hurt?"], ["Show me where the pain is."])
    good, bad = (vote_measures(Wording.of(t), cast) for t in ("Where is the pain?", "I sell vans."))
    assert good["weak-agreement"] == bad["weak-agreement"] == 1
    assert good["soft-agreement"] > 4 > 2 > bad["soft-agreement"]


def test_the_baselines_draw_from_all_chosen_replies_or_the_most_chosen():
    found = wizard_baselines(ballots("abc", "ab", "d"))
    texts = {name: "".join(reply.text for reply in own) for name, own in found.items()}
    assert texts == {"wizard-random": "abcd", "wizard-max-voted": "ab"}


def test_overlap_by_hand():
    overlap = wizard_overlap({("d", 1): ballots("ab", "bcd", "e")}, WordSenses())
    one, two = ({name: e.value for name, e in overlap[size].items()} for size in (1, 2))
    # Of the six ordered pairs of wizards, two share a reply.
    assert one["Precision"] == one["Recall"] == pytest.approx((1 / 2 + 1 / 3) / 6)
    assert (one["Jaccard"], one["Dice"]) == pytest.approx((2 / 4 / 6, 2 * 2 / 5 / 6))
    assert two["Precision"] == two["METEOR"] == pytest.approx((1 / 2 + 1 / 3) / 3)
    assert two["Recall"] == pytest.approx((1 / 4 + 1 / 3) / 3)
    assert two["Pooled replies"] == pytest.approx((4 + 3 + 4) / 3)


def test_a_reply_is_scored_by_the_line_of_the_other_dialogues():
    chosen, other = Wording.of("a"), Wording.of("b")
    votes = {(name, 1): ballots("a", "a") for name in "xy"}
    ratings = {
        ("x", 1): {chosen: {"j": 5}, other: {"j": 1}},
        ("y", 1): {chosen: {"j": 3, "k": 5}, other: {"j": 3}},
    }
    panel = Panel(votes, ratings)
    assert panel.score(("x", 1), [chosen])["voted-appropriateness"] == 4
    assert panel.score(("y", 1), [other])["voted-appropriateness"] == 1
    line = panel.validity({}).lines["voted-appropriateness"]
    assert (line.intercept.value, line.slope.value) == (2, 1.25)
    with pytest.raises(GreenroomError, match="two dialogues"):
        Panel(votes, {("x", 1): ratings["x", 1]})


@pytest.mark.parametrize("turns", [(2, 4), (1, 3)])
def test_turns_may_count_from_one_or_from_zero(tmp_path, turns):
    path = table(tmp_path, *(f"D0,{turn},Ann,Sit down." for turn in turns * 2))
    expected = {"ann": [Wording.of("sit down")]}
    assert read_votes(path, clinic(), "Nurse") == {("d0", 1): expected, ("d0", 3): expected}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("d0,3,a,Yes", "is by 'patient'"),
        ("d0,40,a,Yes", "has 12 turns"),
        ("d0,-2,a,Yes", "has 12 turns"),
        ("d0,2.5,a,Yes", "whole number"),
        ("visit,2,a,Yes", "no dialogue 'visit'"),
        ("d0,2,,Yes", "wizard is missing"),
    ],
)
def test_a_wrong_row_is_named(tmp_path, row, message):
    with pytest.raises(FileError, match=rf"votes.csv:3: .*{message}"):
        read_votes(table(tmp_path, "d0,2,a,Yes", row), clinic(), "nurse")


def test_repeated_ratings_are_averaged_and_blank_ones_skipped(tmp_path):
    rows = "d0;2;x;Yes;3,5", "d0;2;x;yes.;4,5", "d0;2;y;Yes;"
    path = table(tmp_path, *rows, header="Dialogue;Turn;Rater;Response;Score")
    assert read_ratings(path, clinic(), "nurse") == {("d0", 1): {Wording.of("Yes"): {"x": 4}}}
