"""WebVTT as Zoom and Teams write it, and SubRip."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from greenroom.corpus.clock import CLOCK, seconds
from greenroom.corpus.dialogue import UNKNOWN_SPEAKER, Dialogue, Turn
from greenroom.corpus.plain import MAX_BYTES, Label, speakers_among
from greenroom.errors import Problem
from greenroom.text.decoding import read_text

LONGEST_PAUSE = 3.0
"""Seconds of silence after which the same speaker's next cue is a new turn."""
LONGEST_TURN = 600
"""Characters after which a monologue goes on in a new turn."""

_TIMING = re.compile(rf"({CLOCK})\s*-->\s*({CLOCK})(?:\s.*)?")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>|</v>(?=[^\w<]*\w)")
_RUBY_TEXT = re.compile(r"<rt(?:\.[^<>]*)?>[^<]*")
_TAG = re.compile(r"</?(?:[cibuv]|ruby|rt|lang|font)(?:[.\s][^<>]*)?>|<[\d:.]+>")
_NAMED = re.compile(r"(?:- ?|>> ?)?([^:?!]{1,80}):(?:\s(.*))?")
_NOT_CUES = re.compile(r"WEBVTT\b.*|NOTE(\s.*)?|STYLE|REGION")
_MEANT_AS_TIMING = re.compile(r"[\d:.,]*\d\s*[-–—]+>\s*\d+:\d")
_FIX = "A cue has a line like 00:01:02.000 --> 00:01:04.500, and its words right under it."


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


def read_captions(path: Path, problems: list[Problem]) -> Iterator[Dialogue]:
    """One dialogue. Cues that a speaker runs together are one turn."""
    cues = list(_cues(path, problems))
    voiced = any("<v" in line and _VOICE.search(line) for cue in cues for line in cue.lines)
    labels = [] if voiced else [_named(_words(line)) for cue in cues for line in cue.lines]
    names = speakers_among(labels)
    # Zoom labels nearly every cue, with whatever name a participant chose.
    if sum(label is not None for label in labels) > 0.8 * len(cues):
        opening = (_named(_words(cue.lines[0])) for cue in cues if cue.lines)
        names |= {label.speaker.casefold() for label in opening if label}
    turns: list[tuple[str, float, list[str]]] = []
    end = 0.0
    for cue in cues:
        for speaker, text in _voices(cue) if voiced else _labelled(cue, names):
            if not text:
                continue
            goes_on = turns and turns[-1][0] == speaker and cue.start - end <= LONGEST_PAUSE
            if not goes_on or (
                turns[-1][1] != cue.start
                and (speaker == UNKNOWN_SPEAKER or sum(map(len, turns[-1][2])) > LONGEST_TURN)
            ):
                turns.append((speaker, cue.start, []))
            turns[-1][2].append(text)
            end = cue.end
    if turns:
        yield Dialogue("", tuple(Turn(who, " ".join(said), time=at) for who, at, said in turns))
    else:
        problems.append(Problem(str(path), None, "empty", "No cue has words.", "", "warning"))


def _words(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", _RUBY_TEXT.sub("", markup))).split())


def _named(line: str) -> Label | None:
    match = _NAMED.fullmatch(line)
    return Label(match[1].strip(), None, match[2] or "") if match and match[1].strip() else None


def _voices(cue: _Cue) -> Iterator[tuple[str, str]]:
    parts = ["", *_VOICE.split(" ".join(cue.lines))]
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        yield _words(name or "") or UNKNOWN_SPEAKER, _words(text)


def _labelled(cue: _Cue, names: set[str]) -> Iterator[tuple[str, str]]:
    speaker = UNKNOWN_SPEAKER
    for line in map(_words, cue.lines):
        if (label := _named(line)) and label.speaker.casefold() in names:
            speaker, line = label.speaker, label.text
        yield speaker, line


def _blocks(path: Path) -> Iterator[list[tuple[int, str]]]:
    block: list[tuple[int, str]] = []
    timed, numbered = False, False
    for number, raw in enumerate(read_text(path, limit=MAX_BYTES).split("\n"), 1):
        line = raw.strip().lstrip("\ufeff")
        # A line of spaces does not end a cue that has no words yet.
        if raw and not line and block and _MEANT_AS_TIMING.match(block[-1][1]):
            continue
        timing = bool(_MEANT_AS_TIMING.match(line))
        # A timing line begins a cue even where the blank line before it is missing.
        late = timing and (timed or len(block) > 1)
        if block and (not line or late):
            # Only in a file that numbers its cues is a number before the times not speech.
            yield block[:-1] if late and numbered and block[-1][1].isdigit() else block
            block, timed = [], False
        if line:
            numbered |= timing and len(block) == 1 and block[0][1].isdigit()
            timed |= timing
            block.append((number, line))
    yield block


def _cues(path: Path, problems: list[Problem]) -> Iterator[_Cue]:
    for block in filter(None, _blocks(path)):
        at = 1 if len(block) > 1 and not _MEANT_AS_TIMING.match(block[0][1]) else 0
        number, line = block[at]
        if timing := _TIMING.fullmatch(line):
            if at and (len(block[0][1].split()) > 2 or ": " in block[0][1]):
                message = f"'{block[0][1][:50]}' is above a cue's times, so it is not speech."
                problems.append(
                    Problem(str(path), block[0][0], "cue-name", message, _FIX, "warning")
                )
            start, end = seconds(timing[1]) or 0.0, seconds(timing[2]) or 0.0
            yield _Cue(start, end, [text for _, text in block[at + 1 :]])
        elif _MEANT_AS_TIMING.match(line) or not _NOT_CUES.fullmatch(block[0][1]):
            message = f"A cue's times were expected here, not '{line[:50]}'."
            problems.append(Problem(str(path), number, "bad-cue", message, _FIX))
