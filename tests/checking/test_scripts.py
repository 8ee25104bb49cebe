"""Test scripts are read, played and saved."""

import re
from pathlib import Path

import pytest

import greenroom
from greenroom.checking.rehearsal import run_scripts
from greenroom.checking.scripts import read_script, save_script
from greenroom.errors import FileError, GreenroomError
from greenroom.loading import EXAMPLES


@pytest.fixture(scope="module")
def tom():
    return greenroom.load(EXAMPLES / "templates" / "starter.yaml")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tom.tests.yaml"


def talk(character, *lines, **start):
    conversation = character.start(**start)
    return [(line, conversation.say(line)) for line in lines]


def test_the_documented_script_passes(tom, path):
    page = (Path(__file__).parents[2] / "docs" / "checking.md").read_text("utf-8")
    path.write_text(re.search(r"```yaml\n(tests:.*?)```", page, re.S)[1])
    assert [result.passed for result in run_scripts(tom, [path])] == [True, True]


@pytest.mark.parametrize(
    ("expectation", "failure"),
    [
        ("says: NODDED, off!", None),
        ("says: nod", "says"),
        ("never: bat", None),
        ("never: The Bath", "never"),
        ("acts: assert", None),
        ("acts: assert:atlas.damage=bath", None),
        ("acts: assert-lie", "acts"),
        ("acts: [assert, ack]", "acts"),
        ("heard: whq:atlas.purpose", "heard"),
        ("acts: assert:atlas.damag", "unknown-name"),
    ],
)
def test_an_expectation_fails_on_its_own_line(tom, path, expectation, failure):
    turns = f"  - act: offer:no-fine\n  - act: whq:atlas.damage\n    {expectation}"
    path.write_text(f"tests:\n a:\n  turns:\n{turns}")
    (result,) = run_scripts(tom, [path])
    assert [(p.code, p.line) for p in result.failures] == ([(failure, 6)] if failure else [])
    assert result.passed == (failure is None)


def test_words_forbidden_throughout_stop_the_test_where_they_are_said(tom, path):
    turns = "[{act: 'offer:no-fine'}, {act: 'whq:atlas.damage'}, {act: thanks}]"
    path.write_text(f"tests: {{a: {{never: bath, turns: {turns}}}}}")
    (result,) = run_scripts(tom, [path])
    assert not result.passed and len(result.transcript) == 2


def test_an_unknown_variable_or_act_fails_that_test_alone(tom, path):
    path.write_text(
        "tests:\n a: {set: {trsut: 1}, turns: [{act: ack}]}\n b: {turns: [{act: thnks}]}\n"
        " c: {turns: [{act: ack}]}"
    )
    first, second, third = run_scripts(tom, [path])
    assert "'trust'" in first.failures[0].message and "'thanks'" in second.failures[0].message
    assert third.passed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a test script"),
        ("name: Tom\ntopics: {}", "not a test script"),
        ("tests:", "holds no test"),
        ("tests: [a]", "named entries"),
        ("tests: {a: {turns: [Hello]}}", "no list of turns"),
        ("tests: {a: }", "no list of turns"),
        ("tests: {a: {turns: [{says: Hi}]}}", "one of `player` and `act`"),
        ("tests: {a: {turns: [{player: Hi, sayz: Ho}]}}", "Did you mean 'says'?"),
        ("tests: {a: {turns: [{player: Hi, quality: 9}]}}", "cannot be 9"),
        ("tests: {a: {turns: [{player: 5}]}}", "Put it in quotes"),
    ],
)
def test_a_faulty_script_is_refused(tom, path, text, words):
    path.write_text(text)
    with pytest.raises(FileError, match=re.escape(words)):
        run_scripts(tom, [path])


def test_saved_talks_pass_and_keep_what_was_in_the_file(tom, path):
    awkward = ["yes", "12", "Well: why is it #late?", "", "- \x07\n*it*", "How did it get wet?"]
    start = {"seed": 3, "variables": {"trust": "-1"}}
    first = save_script(path, talk(tom, *awkward, **start), **start)
    path.write_text("# Mine\n" + path.read_text("utf-8"), "utf-8")
    second = save_script(path, talk(tom, *awkward))
    assert second == f"{first}-2" and path.read_text("utf-8").startswith("# Mine\n")
    assert [result.passed for result in run_scripts(tom, [path])] == [True, True]
    assert read_script(path).tests[first].turns[-1].acts[-1].startswith("assert-lie")


def test_saving_never_overwrites_another_kind_of_file(tom, path):
    path.write_text("name: Tom\n")
    with pytest.raises(GreenroomError):
        save_script(path, talk(tom, "Hello"))
    assert path.read_text() == "name: Tom\n"
