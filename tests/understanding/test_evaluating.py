import json
import re
from pathlib import Path

import pytest

import greenroom
from greenroom.errors import GreenroomError
from greenroom.evaluation.understanding import Example, Lessons, measure_understanding
from greenroom.evaluation.understanding_coverage import measure_coverage
from greenroom.evaluation.understanding_files import open_subject, read_utterances
from greenroom.evaluation.understanding_report import abridged
from greenroom.reports import Report, Section, Table
from greenroom.understanding import Understander

CHARACTER = """\
name: Pat
topics:
  health:
    facts:
      smoking:
        hear:
          - Do you smoke?
          - Are you a smoker?
          - Do you smoke cigarettes?
          - How much do you smoke?
          - Do you drink any alcohol?
        say: Ten a day.
      alcohol:
        hear:
          - Do you drink alcohol?
          - How much alcohol do you drink?
          - Do you ever drink alcohol?
          - Any alcohol?
          - How often?
        say: At weekends.
      exercise:
        hear: ["Do you exercise?", "How often?"]
        say: Never.
"""


@pytest.fixture(scope="module")
def pat(tmp_path_factory):
    path = tmp_path_factory.mktemp("pat") / "pat.yaml"
    path.write_text(CHARACTER)
    return path


@pytest.fixture(scope="module")
def subject(pat):
    return open_subject(str(pat))


def test_the_command_finds_what_was_planted(cli, pat, tmp_path):
    (tmp_path / "said.txt").write_text("Who won the cup?\n\nwho won the cup\nYou smoke?\nHi\n")
    options = "--utterances said.txt --folds 12 --json --html report.html".split()
    found = json.loads(cli("evaluate", "understanding", pat, *options).stdout)
    assert (found["examples"], found["acts"], found["folds"]) == (12, 3, 11)
    assert found["too_few"] == {"whq:health.exercise": 2}
    twice, stray, *_ = found["mislabelled"]
    assert (twice["example"]["text"], twice["confidence"]) == ("How often?", None)
    assert (stray["example"]["place"], stray["other"]) == ("pat.yaml:11", "whq:health.alcohol")
    assert found["confused"][0]["acts"] == ["whq:health.smoking", "whq:health.alcohol"]
    assert found["coverage"]["heard"]["value"] == 0.5
    assert [(m["text"], m["count"]) for m in found["coverage"]["misses"]] == [
        ("Who won the cup?", 2)
    ]
    assert "Do you drink any alcohol?" in (tmp_path / "report.html").read_text()


def test_copies_are_held_out_together():
    words = "heron kiln oboe quince zeppelin marble".split()
    examples = [
        Example(text, f"q{n}") for n, w in enumerate(words) for text in (w, f"{w.upper()}!")
    ]
    found = measure_understanding(Lessons(examples), lambda: Understander(None))
    assert found.accuracy.value == found.relevance_accuracy.value == 0


def test_the_encoder_beats_the_relevance_model_where_no_words_are_shared(tmp_path):
    kinds = {"q1": "dog puppy hound terrier", "q2": "car automobile truck sedan"}
    rows = [f"{word};{act}" for act, words in kinds.items() for word in words.split()]
    (tmp_path / "t.csv").write_text("\n".join(["My examples", "Utterance;Intent", *rows]))
    table = open_subject(str(tmp_path / "t.csv"))
    found = measure_understanding(table.lessons, table.untrained, folds=4)
    assert (found.accuracy.value, found.relevance_accuracy.value) == (1, 0.5)


@pytest.mark.parametrize(
    "labels",
    [
        ["act", "whq:health.smoking", "WHQ:health.exercise", "Unknown", "unknown", ""],
        ["answer", "Ten a day.", "never", "I have no idea.", "Paris.", ""],
    ],
)
def test_coverage_by_act_or_by_answer(subject, tmp_path, labels):
    texts = ["text", "Do you smoke?", "Any alcohol?", "Who won the cup?", "Name a city.", "Hello"]
    (tmp_path / "said.tsv").write_text("\n".join(map("\t".join, zip(texts, labels, strict=True))))
    found = measure_coverage(read_utterances(tmp_path / "said.tsv", subject), subject.hear)
    assert (found.utterances, found.labelled) == (5, 4)
    shares = [found.heard, found.covered, found.right, found.rejected]
    assert [share.value for share in shares] == [0.6, 0.5, 0.5, 1]
    [miss] = found.misses
    assert (miss.heard, miss.meant) == (("whq:health.alcohol",), ("whq:health.exercise",))


def test_the_terminal_gets_the_top_of_a_long_list():
    report = Report("R", [Section("S", ["Words.", Table(["n"], [[n] for n in range(25)])])])
    words, table, note = abridged(report).sections[0].blocks
    assert (words, len(table.rows)) == ("Words.", 10) and "15 more" in note.text


def test_transcripts_need_a_role(subject, tmp_path):
    path = tmp_path / "talk.csv"
    path.write_text("speaker,text\nNurse,Do you smoke?\nPat,Ten a day.\n")
    with pytest.raises(GreenroomError, match=r"--role.*Nurse, Pat"):
        read_utterances(path, subject)
    assert [said.text for said in read_utterances(path, subject, "nurse")] == ["Do you smoke?"]


def test_mistakes(subject, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("text,act\nDo you smoke?,whq:health.smokin\n")
    with pytest.raises(GreenroomError, match=r"t\.csv:2: .*Did you mean 'whq:health\.smoking'"):
        read_utterances(path, subject)
    table = open_subject(str(path))
    with pytest.raises(GreenroomError, match="too few examples"):
        measure_understanding(table.lessons, table.untrained)
    path.write_text("text,act\nDo you smoke?,a\nDo you drink?,\n")
    with pytest.raises(GreenroomError, match=r"t\.csv:3: .*has no act"):
        open_subject(str(path))
    path.write_text("text,act\n")
    with pytest.raises(GreenroomError, match="no utterances"):
        read_utterances(path, subject)


def test_the_manuals_german_character_speaks_german(tmp_path):
    page = (Path(__file__).parents[2] / "docs/understanding.md").read_text("utf-8")
    [text] = re.findall(r"^```yaml\n(name: Frau.*?)^```", page, re.M | re.S)
    (tmp_path / "weber.yaml").write_text(re.sub("encoder: .*", "encoder: none", text), "utf-8")
    talk = greenroom.load(tmp_path / "weber.yaml").start()
    said = ["Good morning.", "Hallo!", "Trinken Sie viel?", "Das bleibt nicht unter uns."]
    assert [talk.say(text).text for text in said] == [
        "Wie bitte?",
        "Guten Tag.",
        "Bleibt das unter uns?",
        "Das möchte ich nicht sagen.",
    ]
