"""Each finding is made where the manual says, and not made of a sound character."""

import re
from pathlib import Path

import pytest

from greenroom.checking import check_file
from greenroom.checking.findings import ERRORS, WARNINGS
from greenroom.loading import EXAMPLES

PAGE = (Path(__file__).parents[2] / "docs" / "checking.md").read_text("utf-8")
SHIPPED = sorted([*EXAMPLES.glob("*.yaml"), *EXAMPLES.glob("templates/*.yaml")])
SKETCHY = {"no-examples", "no-lines"}

VAN = """\
name: A
variables:
  trust: {{start: 0, min: -3, max: 3}}
  mode: {{choices: [plain, sly]}}
offers:
  quiet: {{effect: {{trust: +1}}}}
threats:
  arrest: {{}}
insults:
  rude: {{effect: {{trust: -1}}}}
topics:
  van:
    facts:
      colour: {{say: {colour}}}
      driver:
        hear: Who was driving?
        values:
          brother: {{say: It was my brother Emeka. He parked behind the loading dock gate.}}
          stranger: {{truthful: false, say: A stranger.}}
        secret: {{tell_when: "{tell}", lie_when: "{lie}", {secret}}}
{more}
"""


def found(tell="offered(quiet)", lie="mode == sly", secret="", colour="White.", more=""):
    text = VAN.format(tell=tell, lie=lie, secret=secret, colour=colour, more=more)
    problems = check_file("c.yaml", text).problems
    return {problem.code: problem.message for problem in problems if problem.code not in SKETCHY}


@pytest.mark.parametrize("code", ERRORS + WARNINGS)
def test_the_documented_example_is_found_on_its_line(code, tmp_path):
    section = re.search(rf"^### {code}\n(.*?)^##", PAGE, re.M | re.S)[1]
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", section, re.S))
    files = {"c.yaml": "name: A\n" + blocks["yaml"], "own.scxml": blocks.get("xml", "")}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    checkup = check_file(tmp_path / "c.yaml")
    problems = [p for p in checkup.problems if code in SKETCHY or p.code not in SKETCHY]
    assert [(p.code, Path(p.file).name, p.line) for p in problems] == [
        (code, name, number)
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if "←" in line
    ]
    assert problems and all(problem.fix for problem in problems)
    assert checkup.passed == (code in WARNINGS)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_what_ships_is_proved_and_has_no_fault(path):
    checkup = check_file(path)
    assert list(checkup.problems) == []
    assert checkup.secrets
    assert all(s.guarded and s.reachable and s.shortest for s in checkup.secrets)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"tell": "mode == sly", "lie": "always"},
        {"tell": "quality <= 2"},
        {"tell": "offered(quiet) or trust >= 1", "secret": "otherwise: {elicit: quiet}"},
        {"tell": "offered(quiet) or not threatened(arrest)", "lie": "always"},
        {"more": "initiative: {leave: {when: insults >= 1, end: true}}"},
        {"colour": "{text: My brother likes white., when: told(van.driver)}"},
        {"more": "initiative: {muse: {when: told(van.driver), say: Poor Emeka.}}"},
        {"colour": "It was parked by a wall."},
    ],
    ids=str,
)
def test_a_sound_character_gets_no_warning(changes):
    assert found(**changes) == {}


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"tell": "never"}, "unreachable-secret", "`never` is never true"),
        ({"tell": "told(van.driver)"}, "unreachable-secret", "`told(van.driver)`"),
        (
            {"tell": "trust >= 2 and offered(quiet)"},
            "unreachable-secret",
            "makes `trust >= 2` true",
        ),
        ({"tell": "insulted(rude) and trust >= 1"}, "unreachable-secret", "no conversation meets"),
        ({"tell": "trust >= 1"}, "lockable-secret", "after insult:rude."),
        ({"tell": "trust >= -1"}, "lockable-secret", "after insult:rude (3 times)."),
        ({"tell": "trust >= -2"}, "lockable-secret", "offer:quiet and insult:rude (4 times)"),
        ({"tell": "turns < 3"}, "lockable-secret", "ack (3 times)"),
        ({"tell": "not lied(van.driver)", "lie": "always"}, "untold-lie", "van.driver=stranger"),
        ({"tell": "insults < 1 or not threatened(arrest)"}, "lockable-secret", "threat:arrest"),
        ({"tell": "offered(quiet) or trust >= 2"}, "never-true", "`trust >= 2`"),
        ({"colour": "{text: Red., when: offers > 1}"}, "never-true", "line is never said"),
        ({"lie": "offered(quiet)"}, "untold-lie", "while tell_when is false"),
        ({"tell": "always"}, "always-true", "this is no secret"),
        ({"lie": "turns >= 1"}, "always-true", "lies until"),
        ({"secret": "otherwise: {elicit: arrest}"}, "useless-elicitation", "does not help"),
        (
            {"lie": "always", "secret": "otherwise: {elicit: quiet}"},
            "useless-elicitation",
            "never angles",
        ),
        (
            {"more": "initiative: {a: {when: turns>2, end: true}, b: {when: turns>5, say: Hm}}"},
            "never-true",
            "initiative b",
        ),
        ({"colour": "White like my brother's cap."}, "wording-leak", "'brother'"),
        ({"colour": "Ask our Emeka."}, "wording-leak", "'emeka'"),
        ({"colour": "I saw it behind a loading dock."}, "wording-leak", "'loading'"),
        ({"more": "  kin: {called: my brother}"}, "wording-leak", "The name of the topic kin"),
        ({"more": "everyday: {greeting: {say: Is Emeka here?}}"}, "wording-leak", "'emeka'"),
    ],
    ids=str,
)
def test_faults_are_explained(changes, code, words):
    assert words in found(**changes)[code]


def test_another_language_is_told_what_is_still_english():
    text = "name: A\nlanguage: de\neveryday: {thanks: {say: Bitte.}, greeting: {say: Hallo.}}"
    (problem,) = check_file("c.yaml", text).problems
    assert problem.line == 2 and "closing" in problem.message
    assert "thanks" not in problem.message and "greeting" not in problem.message


def test_a_fault_in_an_included_file_is_reported_there(tmp_path):
    shared = "topics:\n  van:\n    secret: {tell_when: never}\n    facts: {driver: {}}"
    (tmp_path / "shared.yaml").write_text(shared)
    problems = check_file(tmp_path / "c.yaml", "name: A\ninclude: shared.yaml").problems
    errors = [(Path(p.file).name, p.line) for p in problems if p.severity == "error"]
    assert errors == [("shared.yaml", 3)]


def test_a_fallback_or_a_spent_budget_is_not_a_proof(lock_keeper):
    text = f"name: A\ninclude: {lock_keeper}\nfallback: ."
    assert {secret.guarded for secret in check_file("c.yaml", text).secrets} == {None}
    starved = check_file("witness", effort=1e-5)
    assert starved.passed and {secret.reachable for secret in starved.secrets} == {None}
    assert {problem.code for problem in starved.problems} == {"not-proved"}


def test_without_proofs_only_the_lints_run():
    text = VAN.format(tell="never", lie="always", secret="", colour="Ask our Emeka.", more="")
    checkup = check_file("c.yaml", text, proofs=False)
    assert checkup.secrets == [] and "never-true" in {p.code for p in checkup.problems}


def test_the_python_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], {})
    assert "evening.left True [" in capsys.readouterr().out
