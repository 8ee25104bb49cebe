"""Transcripts in CSV, TSV and workbooks, a row for each turn."""

from __future__ import annotations

import datetime
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from greenroom.corpus.clock import seconds
from greenroom.corpus.dialogue import Dialogue, Turn
from greenroom.errors import FileError, Problem
from greenroom.text.numbers import parse_number
from greenroom.text.sheets import fold, read_sheets
from greenroom.text.spreadsheets import Cell, write_table
from greenroom.text.tables import Record, Table, all_names, find_table, no_header

_DIALOGUE = ("dialogue", "dialog", "conversation", "conv", "session", "interview", "transcript")
COLUMNS = {
    "speaker": [
        *("role", "speaker name", "speaker id", "who", "author", "sender", "from", "person"),
        *("participant", "name"),
    ],
    "text": [
        *("utterance", "content", "message", "speech", "transcription", "sentence", "said"),
        *("transcript", "words", "line"),
    ],
    "dialogue": [
        *(f"{name} {end}" for name in (*_DIALOGUE, "chat") for end in ("id", "no", "number", "")),
        "file",
    ],
    "turn": ["turn id", "turn no", "turn number", "turn index"],
    "act": ["dialogue act", "dialog act", "act tag", "intent", "da"],
    "time": ["start", "start time", "timestamp", "seconds", "time s", "onset"],
    "ratings": ["rating"],
    "turn_meta": [],
    "dialogue_meta": [],
}
_OPTIONAL = COLUMNS.keys() - {"speaker", "text"}
_OUR_HEADER = ["dialogue", "speaker", "text", "act", "time", "ratings"]


def write_rows(dialogues: Sequence[Dialogue], path: Path) -> None:
    """Write a row for each turn. Any `meta` is JSON; a dialogue's stands in its first row."""
    has_meta = any(d.meta or any(turn.meta for turn in d.turns) for d in dialogues)
    header = _OUR_HEADER + ["turn_meta", "dialogue_meta"] * has_meta

    def rows() -> Iterator[list[Cell]]:
        for dialogue in dialogues:
            for number, turn in enumerate(dialogue.turns or [Turn("", "")]):
                ratings = "; ".join(str(rating).removesuffix(".0") for rating in turn.ratings)
                metas = (turn.meta, {} if number else dialogue.meta) if has_meta else ()
                yield [
                    *(dialogue.id, turn.speaker, turn.text, turn.act, turn.time),
                    turn.ratings[0] if len(turn.ratings) == 1 else ratings,
                    *(json.dumps(meta, ensure_ascii=False) if meta else None for meta in metas),
                ]

    write_table(path, header, rows())


def read_rows(path: Path, problems: list[Problem]) -> Iterator[Dialogue]:
    """The dialogues of every sheet. Without a column for them, a sheet is one dialogue."""
    sheets = [sheet for sheet in read_sheets(path, all_names(COLUMNS)) if sheet.rows]
    tables = [find_table(sheet, COLUMNS, optional=_OPTIONAL) for sheet in sheets]
    if all(table is None for table in tables):
        raise no_header(path, sheets, COLUMNS, _OPTIONAL)
    for sheet, table in zip(sheets, tables, strict=True):
        if table is None:
            message = "It has no columns headed speaker and text, so it is left out."
            problems.append(sheet.warning(None, "no-column", message))
        else:
            yield from _Reader(table, problems).dialogues(sheet.name if len(sheets) > 1 else "")


class _Reader:
    def __init__(self, table: Table, problems: list[Problem]) -> None:
        self.table, self.problems = table, problems
        self.cell = Record.raw if table.header[:6] == _OUR_HEADER else Record.__getitem__
        known = {table.columns[name] for name in COLUMNS if name in table.columns}
        rest = {at: name for at, name in enumerate(table.header) if name and at not in known}
        self.judges = [at for at, name in rest.items() if re.fullmatch(r"rating\d+", fold(name))]
        self.extras = {at: name for at, name in rest.items() if at not in self.judges}
        self.dialogue: str | int = "dialogue"
        if "dialogue" not in table.columns:
            # A column called id numbers the dialogues only if its values recur.
            for at, name in rest.items():
                if fold(name) == "id" and len({record[at] for record in table}) < len(table):
                    self.dialogue = at
                    del self.extras[at]
                    break

    def dialogues(self, name: str) -> Iterator[Dialogue]:
        groups: dict[str, list[Record]] = {}
        for record in self.table:
            if not (record["speaker"] or record["text"]) and not self._is_empty_dialogue(record):
                message = "This row has neither a speaker nor text, so it is left out."
                self.problems.append(self.table.sheet.warning(record.line, "no-speaker", message))
                continue
            # People write a dialogue's name only in its first row.
            name = self.cell(record, self.dialogue) or name
            groups.setdefault(name, []).append(record)
        for name, records in groups.items():
            numbers = [record["turn"] for record in records]
            if all(map(str.isdecimal, numbers)) and len(set(numbers)) == len(numbers):
                records.sort(key=lambda record: float(record["turn"]))
            turns: list[Turn] = []
            meta: dict[str, Any] = {}
            dates: list[datetime.datetime] = []
            for record in records:
                try:
                    meta |= _object(record, "dialogue_meta")
                    if record["speaker"] or record["text"]:
                        turns.append(self._turn(record, dates))
                except FileError as error:
                    self.problems.extend(error.problems)
            yield Dialogue(name, tuple(turns), meta)

    def _is_empty_dialogue(self, record: Record) -> bool:
        """Whether this is the row that `write_rows` gives a dialogue without turns."""
        ours = self.cell is Record.raw and len(record.cells) == len(self.table.header)
        return ours and not any(record.cells[1 : len(_OUR_HEADER)])

    def _turn(self, record: Record, dates: list[datetime.datetime]) -> Turn:
        if not record["speaker"]:
            message = f"'{record['text'][:40]}' has no speaker."
            raise FileError([record.problem("no-speaker", message, "Fill in who said it.")])
        judged = (record.number(at) for at in self.judges)
        extras = {name: record[at] for at, name in self.extras.items() if record[at]}
        return Turn(
            self.cell(record, "speaker"),
            self.cell(record, "text"),
            self.cell(record, "act") or None,
            _time(record, dates),
            (*_ratings(record), *(rating for rating in judged if rating is not None)),
            extras | _object(record, "turn_meta"),
        )


def _time(record: Record, dates: list[datetime.datetime]) -> float | None:
    """Seconds, from a number, a clock time, or a date counted from the first in `dates`."""
    text = record["time"]
    if ":" not in text:
        return record.number("time")
    if (clock := seconds(text.strip("[]()"))) is not None:
        return clock
    try:
        date = datetime.datetime.fromisoformat(text)
    except ValueError:
        fix = "Write seconds (75.5), a clock time (0:01:15) or a date (2025-03-31 14:05:00)."
        raise FileError([record.problem("bad-time", f"'{text}' is not a time.", fix)]) from None
    dates.append(date if date.tzinfo else date.replace(tzinfo=datetime.UTC))
    return (dates[-1] - dates[0]).total_seconds()


def _ratings(record: Record) -> tuple[float, ...]:
    text = record["ratings"]
    if not text:
        return ()
    table = record.table
    single = fold(table.header[table.columns["ratings"]]) == "rating"
    fix = "Put semicolons between ratings, as in 3; 4, and write fractions like 3.5."
    if re.fullmatch(r"\d+,\d+", text) and not single and table.sheet.separator != ";":
        message = f"'{text}' could be one rating or two."
        raise FileError([record.problem("bad-number", message, fix)])
    commas = text.startswith("[") or (text.count(",") > 1 and not re.search(r"[;|\s]", text))
    parts = re.split(r"[;|,\s]+" if commas else r",?[;|\s]+", text.strip("[]; "))
    if len(parts) == 1 and parts[0] == text:
        return () if (rating := record.number("ratings")) is None else (rating,)
    try:
        return tuple(parse_number(part) for part in parts if part)
    except ValueError as error:
        raise FileError([record.problem("bad-number", f"In the ratings, {error}", fix)]) from None


def _object(record: Record, column: str) -> dict[str, Any]:
    if not (text := record[column]):
        return {}
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        message, fix = f"The {column} is not a JSON object.", 'Write it like {"score": 4}.'
        raise FileError([record.problem("bad-json", message, fix)])
    return value
