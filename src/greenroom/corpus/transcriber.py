"""Transcriber's .trs files."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from greenroom.corpus.dialogue import UNKNOWN_SPEAKER, Dialogue, Turn
from greenroom.errors import Problem
from greenroom.text.containers import line_of, read_xml
from greenroom.text.decoding import MB, refusal
from greenroom.text.numbers import parse_number

MAX_BYTES = 100 * MB


def read_trs(path: Path, problems: list[Problem]) -> Iterator[Dialogue]:
    """One dialogue. Overlapping speakers get a turn each; noises are not turns."""
    root = read_xml(path, limit=MAX_BYTES)
    if root.tag != "Trans":
        message = f"This is not a Transcriber file: it begins with <{root.tag}>, not <Trans>."
        raise refusal(path, line_of(root), "bad-trs", message, "Save it from Transcriber.")
    names = {speaker.get("id"): speaker.get("name") for speaker in root.iter("Speaker")}
    turns: list[Turn] = []
    for element in root.iter("Turn"):
        speakers = [names.get(key) or key for key in element.get("speaker", "").split()]
        try:
            turns.extend(_turns(element, speakers or [UNKNOWN_SPEAKER]))
        except ValueError as error:
            fix = "Mend the turn in Transcriber."
            problems.append(Problem(str(path), line_of(element), "bad-trs", str(error), fix))
    episode = root.find("Episode")
    yield Dialogue("", tuple(turns), {} if episode is None else dict(episode.attrib))


def _turns(element: Element, speakers: list[str]) -> Iterator[Turn]:
    start = element.get("startTime")
    time = None if start is None else parse_number(start, ".")
    by_number = {str(number): speaker for number, speaker in enumerate(speakers, 1)}
    speaker = speakers[0]
    said = {speaker: (element.text or "").split()}
    for child in element:
        if child.tag == "Who":
            if (number := child.get("nb", "")) not in by_number:
                raise ValueError(f"The turn has words for speaker {number}, but no such speaker.")
            speaker = by_number[number]
        said.setdefault(speaker, []).extend((child.tail or "").split())
    return (Turn(speaker, " ".join(words), time=time) for speaker, words in said.items() if words)
