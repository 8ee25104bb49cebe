"""A damaged file is read or refused with a message, and what is read has lost no word."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom import FileError, read_corpus
from greenroom.corpus.captions import read_captions
from greenroom.corpus.plain import read_plain
from tests.damage import EXAMPLES, damaged

SAMPLES = {
    "txt": "Date: 3 May\n[0:01] Ann: Hi there\n**Bo:** Well,\nhello.\n---\nAnn  1:05\nBye",
    "vtt": "WEBVTT\n\n1\n0:01.0 --> 0:02.0\n<v Ann>Hi</v>\n\n2\n0:03.0 --> 0:04.0\nBo: Oh\n",
    "trs": '<Trans><Speaker id="a" name="Ann"/><Episode><Turn speaker="a b" startTime="1.5">'
    '<Who nb="1"/>Hi<Who nb="2"/>Oh</Turn></Episode></Trans>',
    "csv": "dialogue,turn,speaker,text,time,ratings,turn_meta\n"
    '1,2,Ann,"Hi, you",0:05,3; 4,{}\n1,1,Bo,Oh,2025-03-31 14:05:00,2.5,\n',
    "jsonl": '{"id": 1, "turns": [{"speaker": "a", "text": "b", "time": 1, "ratings": [2]}],'
    ' "meta": {"a": 1}}\n{"messages": [{"role": "user", "content": [{"text": "Hi"}]}]}',
}


@pytest.mark.parametrize("suffix", SAMPLES)
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_a_damaged_transcript_never_crashes(tmp_path_factory, suffix, data):
    path = tmp_path_factory.getbasetemp() / f"damaged.{suffix}"
    path.write_text(data.draw(damaged(SAMPLES[suffix])), "utf-8")
    try:
        corpus = read_corpus(path)
    except FileError as error:
        assert all(problem.file == str(path) for problem in error.problems)
    else:
        assert all(turn.speaker for dialogue in corpus for turn in dialogue.turns)


@pytest.mark.parametrize(
    ("suffix", "openings"),
    [
        ("txt", ["", "Ann: ", "ANN; ", "Bo  1:05\n", "Look here now: ", "Note: ", "\n", "---\n"]),
        ("vtt", ["", "Ann: ", "<v Bo>", "</v>", "\n", " \n", "0:03.0 --> 0:04.0\nAnn: "]),
    ],
)
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_no_word_is_dropped_silently(tmp_path_factory, suffix, openings, data):
    chosen = data.draw(st.lists(st.sampled_from(openings), max_size=8))
    lines = [f"{opening}word{number} is said" for number, opening in enumerate(chosen)]
    first = "Ann: Hi" if suffix == "txt" else "WEBVTT\n\n0:01.0 --> 0:02.0\nAnn: Hi"
    path = tmp_path_factory.getbasetemp() / f"words.{suffix}"
    path.write_text("\n".join([first, *lines]), "utf-8")
    problems = []
    kept = list({"txt": read_plain, "vtt": read_captions}[suffix](path, problems))
    if all(problem.severity == "warning" for problem in problems):
        found = re.findall(r"word(\d)", repr([kept, problems]))
        assert set(map(int, found)) == set(range(len(lines)))
