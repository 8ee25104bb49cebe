"""Ratings that were gathered elsewhere.

A table has a row per rating, or a row per reply and a column per judge. JSON Lines has an object
per reply, with `ratings` or a `mean_rating`, or is a corpus whose turns have ratings.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from greenroom.corpus import read_corpus
from greenroom.errors import FileError, Problem
from greenroom.evaluation.judgements import RATING_COLUMNS, Wording
from greenroom.studies.ratings import Rating
from greenroom.text.decoding import read_lines
from greenroom.text.numbers import parse_number
from greenroom.text.sheets import read_sheets
from greenroom.text.tables import Record, Table, all_names, find_table, no_header

COLUMNS = RATING_COLUMNS | {
    "judge": ["judge id", "rater", "rater id", "annotator", "coder", "participant", "worker id"],
    "rating": ["score", "value"],
    "system": ["model", "condition"],
    "item": ["item id", "context id", "stimulus"],
    "label": ["act", "category"],
    "question": ["criterion", "dimension"],
    **{name: [] for name in ("task", "unit", "context", "reference", "comment")},
}
_JUDGE = re.compile(r"(judge|rater|annotator|coder|rating)[\W_]*(\d+|\b\w+|_\w+)", re.IGNORECASE)
_ANSWERS = ("rating", "label")
_TASK = "ratings"


def read_gathered(path: Path) -> list[Rating]:
    read = _objects if path.suffix.lower() == ".jsonl" else _tables
    ratings = list(_spelt_alike(read(path)))
    if not ratings:
        raise FileError([Problem(str(path), None, "empty", "The file holds no ratings.")])
    return ratings


def _tables(path: Path) -> Iterator[Rating]:
    sheets, found = read_sheets(path, all_names(COLUMNS)), False
    for sheet in sheets:
        for needed in (*_ANSWERS, None):
            table = find_table(sheet, COLUMNS, optional=COLUMNS.keys() - {needed})
            if table is not None and (needed or _judge_columns(table)):
                found = True
                yield from _with_measures(table, list(_rows(table, not needed)))
                break
    if not found:
        raise no_header(path, sheets, {"rating": COLUMNS["rating"]})


def _judge_columns(table: Table) -> list[str]:
    known = {table.columns[name] for name in COLUMNS if name in table.columns}
    return [h for at, h in enumerate(table.header) if _JUDGE.fullmatch(h) and at not in known]


def _rows(table: Table, wide: bool) -> Iterator[tuple[Record, Rating]]:
    named = [name for name in ("item", "dialogue", "context", "reply") if name in table.columns]
    if "judge" in table.columns and not (named or "system" in table.columns):
        message = "No column says what each row rates, so judges cannot be compared."
        fix = "Add a column headed item, or system."
        raise FileError([table.sheet.problem(table.sheet.rows[0].line, "no-column", message, fix)])
    judges = _judge_columns(table) if wide else []
    labels = wide and not any(re.search(r"\d", row[h]) for row in table for h in judges)
    for record in table:
        turn = record.number("turn")
        place = ":".join(filter(None, (record["dialogue"], "" if turn is None else f"{turn:g}")))
        item = record["item"] or place or _tidy(record["context"] or record["reply"])
        # With nothing else to go by, it is the judges who have met each system.
        item = item or ("" if named else record["judge"].casefold()) or f"row {record.line}"
        rated = Wording.of(record["reply"]).key or record["system"].casefold()
        base = Rating(
            task=record["task"] or _TASK,
            question=record["question"] or "rating",
            judge=record["judge"],
            system=record["system"],
            dialogue=record["dialogue"],
            turn=None if turn is None else int(turn),
            item=item,
            unit=record["unit"] or f"{item}:{record['system'].casefold()}:{rated}",
            reply=record["reply"],
            context=record["context"],
            references=(record["reference"],) if record["reference"] else (),
        )
        answers = [
            replace(base, judge=h, label=record[h])
            if labels
            else replace(base, judge=h, value=record.number(h))
            for h in judges
        ] or [replace(base, value=record.number("rating"), comment=record["comment"])]
        if not wide and answers[0].value is None:
            answers = [replace(answers[0], label=record["label"])]
        for rating in answers:
            if rating.value is not None or rating.label or rating.comment:
                yield record, rating


def _with_measures(table: Table, rows: list[tuple[Record, Rating]]) -> list[Rating]:
    """Another column is an automatic measure if it has one number for each reply."""
    known = {table.columns[name] for name in COLUMNS if name in table.columns}
    ratings = [replace(rating, measures={}) for _, rating in rows]
    for at, heading in enumerate(table.header):
        if at in known or _JUDGE.fullmatch(heading) or re.search(r"^$|(\b|_)id$", heading.lower()):
            continue
        try:
            numbers = [record.number(at) for record, _ in rows]
        except FileError:
            continue
        units = {(each.task, each.unit) for each in ratings}
        if len({(r.task, r.unit, n) for r, n in zip(ratings, numbers, strict=True)}) == len(units):
            for rating, number in zip(ratings, numbers, strict=True):
                if number is not None:
                    rating.measures[heading.removeprefix("measure_")] = number
    return ratings


def _spelt_alike(ratings: Iterator[Rating]) -> Iterator[Rating]:
    """Names that differ only in letter case are one name."""
    names = ("judge", "system", "question", "label")
    first: dict[tuple[str, str], str] = {}
    for rating in ratings:
        given: dict[str, Any] = {name: getattr(rating, name) for name in names}
        spelt = {k: first.setdefault((k, text.casefold()), text) for k, text in given.items()}
        yield rating if spelt == given else replace(rating, **dict[str, Any](spelt))


def _objects(path: Path) -> Iterator[Rating]:
    contexts: dict[tuple[str, ...], str] = {}
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if "turns" in row:
                yield from _corpus(path)
                return
            context = _texts(row.get("context") or [])
            values = row["ratings"] if "ratings" in row else row["mean_rating"]
            values = values if isinstance(values, list) else [values]
            item = str(row["item"]) if "item" in row else None if context else f"row {number}"
            base = Rating(
                task=_TASK,
                question="rating",
                judge="",
                system=_tidy(str(row.get("system", ""))),
                item=item or contexts.setdefault(context, f"context {len(contexts) + 1}"),
                unit=str(number),
                reply=" ".join(_texts(row.get("response") or row.get("reply") or [])),
                context=context[-1] if context else "",
                references=_texts(row.get("references") or row.get("reference") or []),
                measures={k: _finite(v) for k, v in row.get("measures", {}).items() if _given(v)},
            )
            rated = [replace(base, value=_finite(each)) for each in values if _given(each)]
        except json.JSONDecodeError as error:
            message = f"This line is not JSON: {error.msg}, at character {error.colno}."
            fix = "The file must have one { … } object on each line, and nothing else."
            raise FileError([Problem(str(path), number, "json", message, fix)]) from None
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
            fix = 'Write each line like {"response": "Hello.", "system": "a", "ratings": [4, 5]}.'
            message = "This line is not a rated reply, or one of its ratings is not a number."
            raise FileError([Problem(str(path), number, "wrong-type", message, fix)]) from None
        yield from rated


def _texts(given: object) -> tuple[str, ...]:
    texts: list[Any] = given if isinstance(given, list) else [given]
    if not all(isinstance(text, str) for text in texts):
        raise TypeError
    return tuple(map(_tidy, texts))


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _given(value: object) -> bool:
    return str(value).strip().casefold() not in ("", "none", "nan", "na", "n/a")


def _finite(given: object) -> float:
    return parse_number(str(given), ".")


def _corpus(path: Path) -> Iterator[Rating]:
    for dialogue in read_corpus(path):
        for at, turn in enumerate(dialogue.turns):
            place = f"{dialogue.id}:{at + 1}"
            for value in turn.ratings:
                yield Rating(
                    task=_TASK,
                    question="rating",
                    judge="",
                    system=str(dialogue.meta.get("system", "")),
                    dialogue=dialogue.id,
                    turn=at + 1,
                    item=place,
                    unit=place,
                    reply=turn.text,
                    value=value,
                )
