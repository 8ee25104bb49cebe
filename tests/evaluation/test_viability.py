import json
from pathlib import Path

import pytest

from greenroom import GreenroomError
from greenroom.corpus import Corpus, write_corpus
from greenroom.evaluation.viability import Size, measure_viability
from greenroom.evaluation.viability_report import verdict_in_words
from greenroom.evaluation.wordnet import WordSenses
from tests.evaluation.clinic import clinic, dialogue

WORDNET = Path("/usr/share/wordnet")
needs_wordnet = pytest.mark.skipif(not WORDNET.is_dir(), reason="wordnet-base is not installed")


def measured(trained, tested, **options):
    train, test = (
        Corpus((dialogue(0, *(t for r in own for t in ("Hi", r))),)) for own in (trained, tested)
    )
    return measure_viability(train, "nurse", test=test, **options)


def test_the_columns_of_table_4_1_by_hand():
    result = measured(
        ["Sit down, please.", "Good morning"], ["sit down please", "Good evening", "…"]
    )
    assert (result.train, result.test) == (Size(2, 5), Size(2, 5))
    means = {name: estimate.value for name, estimate in result.maxsim.items()}
    expected = {"METEOR": (1 + 0.5 * 0.72) / 2, "1-WER": 0.75, "Dice": 0.75, "Cosine": 0.75}
    assert means == pytest.approx(expected)
    assert [share.value for share in result.shares.values()] == [0.5, 0.5, 0.5]


def test_a_role_that_repeats_itself_across_dialogues_is_viable():
    result = measure_viability(clinic(), "NURSE")
    curve = [point.meteor.value for point in result.curve]
    assert (result.verdict, result.shares["Exact"].value) == ("good", 1)
    assert curve == sorted(curve)
    assert curve[0] < curve[-1] == result.maxsim["METEOR"].value


def test_repeats_within_a_dialogue_do_not_count():
    corpus = Corpus(tuple(dialogue(d, *["Hi", f"only{d}"] * 5) for d in range(10)))
    result = measure_viability(corpus, "nurse")
    assert (result.verdict, result.maxsim["METEOR"].value) == ("poor", 0)
    assert "would add little" in verdict_in_words(result)


@needs_wordnet
def test_meteor_matches_stems_and_with_wordnet_synonyms():
    pair = ["The doctors examined it"], ["The physician examines it"]
    stems, synonyms = measured(*pair), measured(*pair, wordnet=WORDNET)
    assert stems.maxsim["METEOR"].value == pytest.approx(0.75 * (1 - 0.28 * (2 / 3) ** 0.83))
    assert synonyms.maxsim["METEOR"].value == 1
    assert "meteor:exact+stem," in stems.signature
    assert "meteor:exact+stem+wordnet3.0," in synonyms.signature


@needs_wordnet
def test_wordnet_knows_irregular_forms():
    senses = WordSenses(WORDNET)
    assert senses("bought") & senses("purchases")
    assert not senses("is") & senses("i")


def test_a_folder_that_is_not_wordnet_is_refused(tmp_path):
    with pytest.raises(GreenroomError, match="not a WordNet folder"):
        WordSenses(tmp_path)


def test_a_handful_of_utterances_settles_nothing():
    assert measured(["Yes"], ["Yes"]).verdict == "borderline"


def test_one_dialogue_is_too_few():
    with pytest.raises(GreenroomError, match="at least two different dialogues"):
        measure_viability(clinic(1), "nurse")


def test_the_command(cli, tmp_path):
    write_corpus(clinic(), tmp_path / "clinic.jsonl")
    done = cli("viability", "clinic.jsonl", "--json", "--plot", "curve.png", "--html", "v.html")
    roles = json.loads(done.stdout)["roles"]
    assert {role["role"]: role["verdict"] for role in roles} == {"patient": "good", "nurse": "good"}
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert "can carry the role" in (tmp_path / "v.html").read_text("utf-8")


def test_the_command_lists_the_speakers_for_a_wrong_role(cli, tmp_path):
    write_corpus(clinic(), tmp_path / "clinic.jsonl")
    done = cli("viability", "clinic.jsonl", "--role", "doctor")
    assert done.returncode
    assert "nurse (72)" in done.stderr
