"""Typed transcripts, in text and Word files: "Speaker: what they said"."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from greenroom.corpus.clock import CLOCK, seconds
from greenroom.corpus.dialogue import Dialogue, Turn
from greenroom.errors import Problem
from greenroom.text.containers import open_zip
from greenroom.text.decoding import MB, check_size, read_text, refusal

MAX_BYTES = 500 * MB
MAX_WORD_XML = 50 * MB

_NAME = r"[^\W_][^:：;,?!\t]{0,49}?"
_STAMP = rf"[\[(]?({CLOCK})[\])]?"
_LABELLED = re.compile(
    rf"(?:{_STAMP}(?: -)?\s+|\d+[.)]\s+|[-•>]+\s*)?\**({_NAME})(?:\s+{_STAMP})?\**\s?"
    r"(?:：|:(?!//)(?!(?<=\d:)\d))\**(.*)"
)
# Otter and Teams put "Name  0:03" on a line above the words.
_HEADED = re.compile(rf"()({_NAME})(?:\s\s+|\t| (?=[\[(])){_STAMP}()")
_MISTYPED = re.compile(rf"()({_NAME})()[;\t](.*)")
_RULE = re.compile(r"[-=*_#]{3,}+(?:[^:]{0,80}[-=*_#]{3,})?")
_FRONT_MATTER = frozenset(
    {"title", "date", "time", "location", "place", "participants", "attendees", "present"}
    | {"duration", "transcript", "transcriber", "transcribed by", "file", "recording", "setting"}
    | {"scenario", "case", "session", "topic", "project", "note", "notes", "speakers"}
)
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT, _MOVED_AWAY = f"{_WORD}t", f"{_WORD}moveFrom"
_MARKS = {f"{_WORD}tab": "\t", f"{_WORD}br": "\n", f"{_WORD}cr": "\n", f"{_WORD}noBreakHyphen": "-"}
_FIX = "Begin each turn with a name and a colon, as in 'Nurse: Good morning.'"


class Label(NamedTuple):
    """A line that may begin a turn."""

    speaker: str
    time: float | None
    text: str


def split_label(line: str) -> Label | None:
    """The name before a colon, any time beside it, and the words after it."""
    return _label(_LABELLED.fullmatch(line) or _HEADED.fullmatch(line))


def _label(match: re.Match[str] | None) -> Label | None:
    if match is None:
        return None
    return Label(" ".join(match[2].split()), seconds(match[1] or match[3] or ""), match[4].strip())


def speakers_among(labels: Iterable[Label | None]) -> set[str]:
    """The folded labels that name speakers, unlike "Here is the thing:" within a turn."""
    counts = Counter(label.speaker for label in labels if label)
    return {
        name.casefold()
        for name, count in counts.items()
        if (len(words := name.split()) <= 2 and not (len(words) == 2 and words[1].islower()))
        or (count > 1 and len(words) <= 5)
        or (len(words) <= 5 and words[0][0].isupper() and not words[-1].islower())
    }


def read_plain(path: Path, problems: list[Problem]) -> Iterator[Dialogue]:
    """A dialogue from a text file, or several with lines of dashes between them."""
    return _dialogues(read_text(path, limit=MAX_BYTES).split("\n"), str(path), problems)


def read_docx(path: Path, problems: list[Problem]) -> Iterator[Dialogue]:
    """The same from a Word file."""
    return _dialogues(word_lines(path), str(path), problems)


def word_lines(path: Path) -> list[str]:
    """The text of a Word file. A paragraph, or a row of a table, counts as a line."""
    from docx import Document
    from docx.opc.exceptions import OpcError
    from lxml.etree import XMLSyntaxError

    with open_zip(path, limit=MAX_BYTES) as archive:
        sizes = (part.file_size for part in archive.infolist() if "/media/" not in part.filename)
        check_size(path, sum(sizes), MAX_WORD_XML)
        try:
            body = Document(str(path)).element.body
        except (OpcError, KeyError, ValueError, XMLSyntaxError) as error:
            message, fix = "This is not a Word document.", "Open it and save it again as .docx."
            raise refusal(path, None, "damaged", message, fix) from error
    return [line for text in _word_lines(body) for line in text.split("\n")]


def _word_lines(element: Any) -> Iterator[str]:
    for child in element:
        tag = str(child.tag).rpartition("}")[2]
        if tag == "p":  # Runs at any depth, so that tracked insertions count.
            runs = (run for run in child.iter(f"{_WORD}r") if run.getparent().tag != _MOVED_AWAY)
            parts = (part for run in runs for part in run)
            yield "".join(p.text or "" if p.tag == _TEXT else _MARKS.get(p.tag, "") for p in parts)
        elif tag == "tr":
            cells = [" ".join(_word_lines(cell)).strip() for cell in child.iterfind("{*}tc")]
            *names, words = [cell for cell in cells if cell] or [""]
            if not names or words.casefold() not in ("text", "utterance", "transcript", "speech"):
                yield f"{' '.join(names).rstrip(':')}: {words}" if names else words
        else:
            yield from _word_lines(child)


@dataclass(slots=True)
class _Draft:
    turns: list[tuple[Label, list[str]]] = field(default_factory=list)
    meta: dict[str, list[str]] = field(default_factory=dict)

    def note(self, key: str, text: str) -> None:
        self.meta.setdefault(key, []).append(text)

    def dialogue(self) -> Dialogue:
        turns = (
            Turn(label.speaker, " ".join(filter(None, parts)), time=label.time)
            for label, parts in self.turns
        )
        return Dialogue("", tuple(turns), {key: " ".join(v) for key, v in self.meta.items()})


def _dialogues(lines: list[str], file: str, problems: list[Problem]) -> Iterator[Dialogue]:
    lines = [line.strip().strip("\ufeff\u200b") for line in lines]
    labels = list(map(split_label, lines))
    speakers = speakers_among(labels)
    if not speakers:
        first = next((number for number, line in enumerate(lines, 1) if line), None)
        if first is None:
            problems.append(Problem(file, None, "empty", "The file is empty.", "", "warning"))
        else:
            problems.append(Problem(file, first, "no-speaker", "No line names a speaker.", _FIX))
        return
    drafts = [draft := _Draft()]
    for number, (line, label) in enumerate(zip(lines, labels, strict=True), 1):
        if not line:
            continue
        if _RULE.fullmatch(line):
            if draft.turns:
                drafts.append(draft := _Draft())
            continue
        if label is None or label.speaker.casefold() not in speakers:
            label = _label(_MISTYPED.fullmatch(line))
        name = label.speaker.casefold() if label else ""
        if label and not draft.turns and name in _FRONT_MATTER:
            draft.note(name, label.text)
        elif label and name in speakers:
            draft.turns.append((label, [label.text]))
        elif not draft.turns:
            draft.note("heading", line)
            message = f"'{line[:40]}' names no speaker, so it is taken as a heading."
            problems.append(Problem(file, number, "no-speaker", message, _FIX, "warning"))
        else:
            label, parts = draft.turns[-1]
            if parts[-1] and (not lines[number - 2] or parts[-1].endswith((".", "?", "!"))):
                message = f"'{line[:40]}' names no speaker, so it goes on {label.speaker}'s turn."
                problems.append(Problem(file, number, "no-speaker", message, _FIX, "warning"))
            parts.append(line)
    if draft.meta and not draft.turns and len(drafts) > 1:
        drafts[-2].meta["footer"] = [text for texts in draft.meta.values() for text in texts]
    yield from (draft.dialogue() for draft in drafts if draft.turns)
