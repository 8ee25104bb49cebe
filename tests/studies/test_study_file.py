import re
from pathlib import Path

import pytest

from greenroom.errors import FileError
from greenroom.studies.opening import open_study
from greenroom.studies.questions import READY
from greenroom.studies.running import terms_of
from greenroom.studies.schema import QuestionEntry, StudyFile, SystemEntry, TaskEntry
from greenroom.studies.tasks import KINDS
from greenroom.studies.templates import templates, write_study
from tests.studies.rig import DESK

DOCS = Path(__file__).parents[2] / "docs"
ASKING = "tasks:\n  - kind: questionnaire\n    questions: paradise\n"
TALK = "tasks:\n  - kind: talk\n    role: Clerk\n    systems:\n"
READING = "tasks:\n  - kind: transcripts\n    corpus: library-desk.jsonl\n"
QUESTION = "tasks:\n  - kind: questionnaire\n    questions:\n      - text: Good?\n"

MISTAKES = [
    ("- one\n- two", 1, "This is not a study"),
    ("title: Empty", 1, "no tasks"),
    ("titel: Hello\n" + ASKING, 1, "Did you mean 'title'?"),
    ("tasks:\n  - kind: side by side", 2, "Did you mean 'side-by-side'?"),
    ("tasks:\n  - corpus: a.jsonl", 2, "what `kind:` it is"),
    ("tasks:\n  kind: talk", 1, "Put `- ` before"),
    ("completion_url: example.org\n" + ASKING, 1, "https://"),
    ("participants: many\n" + ASKING, 1, "whole number"),
    (ASKING.replace("paradise", "paradize"), 3, "Did you mean 'paradise'?"),
    (ASKING.replace("paradise", "Did you like it?"), 3, "write `- text:`"),
    (ASKING + "    turns: 3", 4, "takes no `turns`"),
    (QUESTION + "        scale: [5, 1]", 5, "scale: [1, 5]"),
    (QUESTION + "        scale: 5", 5, "scale: [1, 5]"),
    (QUESTION + "        scale: [1, 2, 3]", 5, "scale: [1, 5]"),
    (QUESTION + "        choices: [a]", 5, "two or more"),
    (QUESTION + "        scale: [1, 3]\n        expect: 4", 6, "Choose from: 1, 2, 3"),
    (ASKING + "checks:\n  - text: Awake?", 5, "Add an `expect:`"),
    (READING.replace("desk", "dusk"), 3, "There is no file"),
    (READING, 2, "Choose from: reader, assistant"),
    (READING + "    role: clerk", 4, "assistant (24)"),
    (READING + "    role: reader\n    dialogues:\n      - room\n      - renewl", 7, "'renewal'"),
    ("tasks:\n  - kind: transcripts\n    conversations: [abc]", 3, "no conversation 'abc'"),
    (TALK, 2, "nobody to talk to"),
    (TALK + "      a: nobody.yaml", 5, "There is no file"),
    (TALK + "      a: {wizard: meaning}", 5, "needs an authored character"),
    (TALK + "      a: {wizard: yes}", 5, "Choose from: words, meaning"),
    (TALK + "      a:\n        partner: Hi\n        lines: [Hi]", 7, "is for a wizard"),
    (TALK + "      a:\n        wizard: words\n        variables: {x: 1}", 7, "'x'"),
    (
        f"tasks:\n  - {{kind: side-by-side, {DESK},\n     systems: {{a: {{model: randum}}}}}}",
        3,
        "'random'",
    ),
    (f"tasks:\n  - {{kind: acts, {DESK}}}", 2, "Add `labels:`"),
]


@pytest.mark.parametrize(("text", "line", "words"), MISTAKES)
def test_a_mistake_is_refused_with_its_line_and_fix(rig, text, line, words):
    with pytest.raises(FileError) as refusal:
        rig.open(text)
    [problem] = refusal.value.problems
    assert problem.line == line
    assert words in str(problem)
    assert rig.runner.studies.all() == []


@pytest.mark.parametrize("written", ["[1, 3]", "1-3", "1 to 3", "[1-3]"])
def test_a_scale_as_people_write_it(rig, written):
    rig.open(f"{QUESTION}        scale: {written}")
    assert rig.form(rig.join()).fields["question_1"].options == ("1", "2", "3")


def test_the_mistakes_of_all_tasks_come_together(rig):
    with pytest.raises(FileError) as refusal:
        rig.open("tasks:\n  - kind: talk\n  - kind: questionnaire\n  - kind: reorder")
    assert [problem.line for problem in refusal.value.problems] == [2, 3, 4]


@pytest.mark.parametrize("template", templates())
def test_every_template_opens(rig, template):
    [path, *_] = write_study(rig.folder / "new" / "mine", template)
    rig.study = open_study(rig.host, path)
    assert rig.step(rig.join("Ana")).number == 0


def test_every_key_kind_and_ready_question_is_documented():
    models = StudyFile, TaskEntry, SystemEntry, QuestionEntry
    names = {*KINDS, *READY, *(key for model in models for key in model.model_fields)} - {"ready"}
    pages = "".join((DOCS / page).read_text() for page in ("studies.md", "wizard-of-oz.md"))
    assert [name for name in names if not re.search(rf"`{name}[`:]|\b{name}: ", pages)] == []


def test_tasks_may_change_until_somebody_has_begun(rig):
    first = rig.open(ASKING)
    assert rig.open(ASKING.replace("paradise", "character")).link == first.link
    assert list(rig.form(rig.join()).fields) == ["responsiveness", "believability"]
    with pytest.raises(FileError, match="give the file a new name"):
        rig.open(ASKING)


def test_terms_follow_the_file_after_that(rig):
    rig.open(ASKING)
    participant = rig.join()
    assert terms_of(rig.open("title: Better\n" + ASKING)).title == "Better"
    assert rig.step(participant).number == 0
