"""Dialogues in JSON: our own lines, and OpenAI-style lists of messages."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from greenroom.corpus.dialogue import MAX_PROBLEMS, Dialogue, Turn
from greenroom.errors import Problem, closest
from greenroom.files import replacing
from greenroom.text.decoding import MB, read_lines, read_text

MAX_JSON_BYTES = 500 * MB
_TURN_KEYS = frozenset({"speaker", "text", "act", "time", "ratings", "meta"})
_UNSPOKEN = ("system", "developer", "tool", "function")
_SHAPE = 'Write a dialogue as {"turns": [{"speaker": "...", "text": "..."}]}.'
_ADVICE = "Check its quotation marks, commas and brackets."


def dialogue_to_json(dialogue: Dialogue) -> dict[str, Any]:
    """A dialogue as the JSON value that stands on one line of a corpus."""
    turns = []
    for turn in dialogue.turns:
        fields: dict[str, Any] = {"speaker": turn.speaker, "text": turn.text}
        given = {"act": turn.act, "time": turn.time}
        fields |= {key: value for key, value in given.items() if value is not None}
        filled = {"ratings": list(turn.ratings), "meta": turn.meta}
        turns.append(fields | {key: value for key, value in filled.items() if value})
    return {"id": dialogue.id, "turns": turns} | ({"meta": dialogue.meta} if dialogue.meta else {})


def write_jsonl(dialogues: Iterable[Dialogue], path: Path) -> None:
    """Write a dialogue a line."""
    # A lone surrogate, which UTF-8 cannot hold, becomes its JSON escape.
    with (
        replacing(path) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file,
    ):
        for dialogue in dialogues:
            file.write(json.dumps(dialogue_to_json(dialogue), ensure_ascii=False) + "\n")


def read_jsonl(path: Path, problems: list[Problem]) -> Iterator[Dialogue]:
    """A dialogue from each line, holding little of the file at a time."""
    first = True
    for number, line in enumerate(read_lines(path), 1):
        if len(problems) > MAX_PROBLEMS:
            return
        if not line or line.isspace():
            continue
        if first and line.strip() in ("[", "{", "[{"):
            yield from read_json(path, problems)
            return
        first = False
        try:
            yield from _dialogues(json.loads(line), path, number, problems)
        except (ValueError, RecursionError) as error:
            problems.append(_not_json(path, number, error))


def read_json(path: Path, problems: list[Problem]) -> Iterator[Dialogue]:
    """One dialogue or a list of them."""
    try:
        value = json.loads(read_text(path, limit=MAX_JSON_BYTES))
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and error.msg == "Extra data":
            start = error.doc[: error.pos].strip()
            if "\n" not in start:  # JSON Lines under the name .json.
                yield from read_jsonl(path, problems)
                return
        problems.append(_not_json(path, getattr(error, "lineno", None), error))
        return
    yield from _dialogues(value, path, None, problems)


def _not_json(path: Path, line: int | None, error: Exception) -> Problem:
    if isinstance(error, json.JSONDecodeError):
        reason = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
    else:
        reason = "it is nested too deeply or has too long a number"
    return Problem(str(path), line, "bad-json", f"This is not valid JSON: {reason}.", _ADVICE)


class _Malformed(Exception):
    """What is wrong with a dialogue, and the fix."""


def _dialogues(
    value: Any, path: Path, line: int | None, problems: list[Problem]
) -> Iterator[Dialogue]:
    several = isinstance(value, list) and bool(value) and _is_dialogue(value[0])
    for number, item in enumerate(value if several else [value], 1):
        try:
            yield _dialogue(item)
        except _Malformed as error:
            message, fix = error.args
            message = f"Dialogue {number}: {message}" if several else message
            problems.append(Problem(str(path), line, "bad-dialogue", message, fix))


def _is_dialogue(value: Any) -> bool:
    keys = value.keys() if isinstance(value, dict) else set()
    return isinstance(value, list) or "turns" in keys or "messages" in keys


def _dialogue(value: Any) -> Dialogue:
    fields = {"messages": value} if isinstance(value, list) else value
    if not isinstance(fields, dict) or not _is_dialogue(fields):
        raise _Malformed("This is not a dialogue: it has no 'turns' or 'messages'.", _SHAPE)
    items = fields.pop("turns" if "turns" in fields else "messages")
    name, meta = fields.pop("id", None), fields.pop("meta", None) or {}
    if not isinstance(items, list) or not isinstance(meta, dict):
        raise _Malformed("The turns must be a list in [ ], and 'meta' an object in { }.", _SHAPE)
    turns = []
    for number, item in enumerate(items, 1):
        try:
            if type(item) is not dict:
                raise _Malformed("is not an object in { }.", _SHAPE)
            if "role" not in item or "speaker" in item:
                turns.append(_turn(item))
            elif turn := _message(item):
                turns.append(turn)
            else:
                meta.setdefault("unspoken", []).append(item)
        except _Malformed as error:
            raise _Malformed(f"Turn {number} {error.args[0]}", error.args[1]) from None
    return Dialogue("" if name is None else str(name), tuple(turns), fields | meta)


def _turn(item: dict[str, Any]) -> Turn:
    speaker, text, act = item.get("speaker"), item.get("text"), item.get("act")
    if type(speaker) is not str or type(text) is not str or not speaker:
        speaker, text = _words(item, "speaker"), _words(item, "text")
    if act is not None and type(act) is not str:
        act = _words(item, "act")
    if len(item) == 2 + (act is not None):
        return Turn(speaker, text, act)
    time, ratings, meta = item.get("time"), item.get("ratings") or [], item.get("meta") or {}
    if time is not None and not _is_number(time):
        raise _Malformed("has a 'time' that is not a number.", "Write seconds, unquoted: 12.5")
    if type(ratings) is not list or not all(map(_is_number, ratings)):
        raise _Malformed("has 'ratings' that are not a list of numbers.", "Write them like [3, 4].")
    if type(meta) is not dict:
        raise _Malformed("has a 'meta' that is not an object.", 'Write it like {"key": "value"}.')
    extra = {key: value for key, value in item.items() if key not in _TURN_KEYS}
    return Turn(speaker, text, act, time, tuple(ratings), extra | meta)


def _words(item: dict[str, Any], key: str) -> str:
    value = item.get(key)
    if value is None or (key == "speaker" and value == ""):
        near = closest(key, item.keys() - _TURN_KEYS)
        raise _Malformed(f"has no '{key}'.", f"Rename '{near}' to '{key}'." if near else _SHAPE)
    if type(value) not in (str, int, float):
        raise _Malformed(f"has a '{key}' that is not text.", "Put it in quotation marks.")
    return str(value)


def _is_number(value: Any) -> bool:
    return (type(value) is int and abs(value) < 1e300) or (
        type(value) is float and math.isfinite(value)
    )


def _message(item: dict[str, Any]) -> Turn | None:
    """The turn in a chat message. Prompts, tool calls and pictures alone are not turns."""
    role, content = _words(item, "role"), item.get("content", item.get("text"))
    content = item.get("refusal") if content is None else content
    if isinstance(content, list):
        parts = [part.get("text") if isinstance(part, dict) else part for part in content]
        content = "\n".join(part for part in parts if isinstance(part, str)) or None
    elif content is not None:
        content = _words({"content": content}, "content")
    elif role not in _UNSPOKEN and not any(map(item.get, ("tool_calls", "function_call", "audio"))):
        raise _Malformed("has no 'content'.", 'Write {"role": "user", "content": "..."}.')
    if content is None or role in _UNSPOKEN:
        return None
    extra = {key: value for key, value in item.items() if key not in ("role", "content", "text")}
    return Turn(role, content, meta=extra)
