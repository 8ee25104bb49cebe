import copy
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom import FileError
from greenroom.domain import read_domain
from tests.random_characters import manager_of, random_character


def problems(text):
    with pytest.raises(FileError) as caught:
        read_domain(Path("c.yaml"), text)
    return caught.value.problems


def test_all_mistakes_are_reported_together_with_line_and_fix():
    found = problems("""\
name: Ada
variables:
  trust: {start: 0, min: 0, max: 3}
topics:
  lab:
    facts:
      key:
        haer: Where is the key?
        say:
          - 42
          - yes
          - Listen: it is gone.
        secret:
          tel_when: trsut > 1 and offered(hlep)
      key:
        say: Again.
offers:
  help:
    effect: {trust: lots}
""")
    expected = [
        (8, "Did you mean 'hear'?"),
        (10, 'quotes: "42"'),
        (11, 'quotes: "yes"'),
        (12, "whole sentence in quotes"),
        (14, "Did you mean 'help'?"),
        (14, "Did you mean 'tell_when'?"),
        (14, "Did you mean 'trust'?"),
        (15, "Merge the two"),
        (19, "+1 or -1"),
    ]
    assert [problem.line for problem in found] == [line for line, _ in expected]
    for problem, (_, fix) in zip(found, expected, strict=True):
        assert problem.file == "c.yaml" and fix in problem.fix


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "not a character"),
        ("scene: A lab.", 1, "no name"),
        ("nmae: Ada", 1, "'name'?"),
        ("format: 2\nname: Ada", 1, "Upgrade"),
        ("name: Ada\ntopics:\n\tlab: {}", 3, "not tabs"),
        ("name: Ada\nscene: Note: this", 2, "quotes"),
        ("name: 'Ada\nscene: x", 1, "quotes"),
        ("name: Ada\nscene: *sighs* Well.", 2, "quotes"),
        ("name: !!python/name:os.system Ada", 1, "tag"),
        ("name: Ada\ntopics:\n  - lab", 2, "no dash"),
        ("name: Ada\ntopics:\n  the lab: {}", 3, "'the-lab'"),
        ("name: Ada\ntopics: {lab: {secret: true}}", 2, "tell_when"),
        ("name: Ada\ntopics: {lab: {secret: {lie_when: always}}}", 2, "`tell_when:`"),
        ("name: Ada\ntopics: {lab: {secret: {tell_when: yes}}}", 2, "`always`"),
        ("name: Ada\ntopics: {a: {facts: {b: {values: {c: {truthful: no}}}}}}", 2, "only untrue"),
        ("name: Ada\noffers: {x: {}}\nthreats: {x: {}}", 3, "both an offer and a threat"),
        ("name: Ada\nvariables: {quality: {start: 1}}", 2, "meaning of its own"),
        ("name: Ada\nvariables: {n: {start: 9, max: 3}}", 2, "cannot start at 9"),
        ("name: Ada\ncompliance: {reticient: always}", 2, "'reticent'?"),
        ("name: Ada\ncompliance: {reticent: compliance == reticent}", 2, "on itself"),
        ("name: Ada\neveryday: {greting: {say: Hi.}}", 2, "'greeting'?"),
        ("name: Ada\ngrounding: {repeat_back: alway}", 2, "'always'?"),
        ("name: Ada\ngoals: {g: {say: {text: Hi., media: hi.wav}}}", 2, "no hi.wav"),
        ("name: Ada\ngoals: {g: {say: {text: Hi., bml: <gaze>}}}", 2, "well-formed"),
        ("name: Ada\ngoals:\n  g:\n    say:\n      - Hi.\n      -\n", 6, "empty entry"),
        ("name: Ada\ngoals:\n  g:\n    say:\n      - txet: Hi.\n", 5, "'text'?"),
        ("name: Ada\ninitiative: {go: {when: always}}", 2, "does nothing"),
        ("name: Ada\nscene: " + "[" * 5000, 2, "nested"),
    ],
)
def test_one_mistake_gets_one_message(text, line, words):
    (problem,) = problems(text)
    assert problem.line == line and words in str(problem)


def test_aliases_cannot_blow_a_small_file_up():
    rows = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    (problem,) = problems("\n".join(["a0: &a0 [x]", *rows]))
    assert problem.code == "too-large"


@pytest.mark.parametrize(
    ("lines", "code"),
    [("[Well, I was there.]", "split-at-comma"), ("I live at #4 Elm Row.", "cut-at-hash")],
)
def test_text_that_yaml_cuts_up_is_a_warning(lines, code):
    domain = read_domain(Path("c.yaml"), f"name: Ada\ngoals:\n  g:\n    say: {lines}")
    assert [(p.line, p.code, p.severity) for p in domain.source.problems] == [(4, code, "warning")]


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 5) | st.sampled_from([1.5, "", "x", "o0", "("]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["say", "text", "haer", "trust", "a b"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)


@settings(max_examples=250)
@given(
    st.integers(0, 50), st.randoms(use_true_random=False), st.lists(JUNK, min_size=1, max_size=3)
)
def test_a_damaged_file_loads_or_is_refused_with_lines(seed, rng, junk):
    document = random_character(seed)
    for piece in junk:
        holder = document
        while True:
            key = rng.choice(list(holder))
            if not (isinstance(holder[key], dict) and holder[key] and rng.random() < 0.8):
                break
            holder = holder[key]
        holder[rng.choice([key, key, "say", "hear", key[:-1]])] = copy.deepcopy(piece)
    try:
        assert manager_of(document).begin().charts
    except FileError as error:
        assert all(problem.line and problem.fix for problem in error.problems), json.dumps(document)
