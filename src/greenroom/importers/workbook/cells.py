r"""How each type of value in a character file is spelt in a cell.

A list has an item on each line of its cell. A spoken line may begin with tags:

    [when trust < 0] [media sounds/no.ogg] I have nothing to say.

A backslash protects what would be misread: \n is a line break within an item, \[ a bracket that
opens no tag, and \u0020 a space at either end.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from greenroom.domain.schema import LineEntry
from greenroom.domain.source import plain_value
from greenroom.errors import closest, suggest
from greenroom.text.numbers import parse_number

_TAGS = [name for name in LineEntry.model_fields if name != "text"]
_OPENING = re.compile(r"\[\s*([^\W\d]+)[\s:]+(?=[^\s\]])")
_TAG = re.compile(r"\[\s*[^\W\d]+[\s:]+((?:\\.|[^\]\\])*)\]\s*")
_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|[n\\\[\]])")
_TRUTH = {"yes": True, "true": True, "y": True, "1": True}
_TRUTH |= {"no": False, "false": False, "n": False, "0": False}


@dataclass(frozen=True, slots=True)
class Spelling:
    """Writes a value as a cell's text and reads it back. A ValueError says what is wrong."""

    write: Callable[[Any], str]
    read: Callable[[str], Any]
    width: int
    hint: str = ""
    choices: tuple[str, ...] = ()
    several: bool = False


def _escape(text: str) -> str:
    text = text.replace("\\", "\\\\").replace("\n", "\\n")
    return re.sub(r"\A\s|\s\Z", lambda space: f"\\u{ord(space[0]):04x}", text)


def _unescape(text: str) -> str:
    def character(code: re.Match[str]) -> str:
        return chr(int(code[1][1:], 16)) if code[1][0] == "u" else code[1].replace("n", "\n")

    return _ESCAPE.sub(character, text.strip())


def _items(cell: str) -> list[str]:
    return [item for item in map(str.strip, cell.split("\n")) if item]


def _tag_meant(text: str) -> str | None:
    """The tag that a line seems to begin with, unlike a stage direction such as [sighs]."""
    if opening := _OPENING.match(text):
        word = opening[1].lower()
        return "when" if word == "if" else closest(word, _TAGS)
    return None


def _write_line(line: dict[str, str]) -> str:
    tags = {tag: _escape(line[tag]).replace("]", "\\]") for tag in _TAGS if line.get(tag)}
    tags = {tag: re.sub("^:", r"\\u003a", value) for tag, value in tags.items()}
    text = _escape(line["text"])
    text = f"\\{text}" if _tag_meant(text) else text
    return "".join(f"[{tag} {value}] " for tag, value in tags.items()) + text


def _read_line(item: str) -> str | dict[str, str]:
    tags = {}
    while tag := _tag_meant(item):
        found = _TAG.match(item)
        if not found or tag in tags or not re.match(rf"\[\s*({tag}|if)\b", item, re.IGNORECASE):
            raise ValueError(
                f"'{item[:40]}' seems to begin with a tag. Write it once, as [{tag} …], "
                "or put \\ before the bracket if it is to be spoken."
            )
        tags[tag], item = _unescape(found[1]), item[found.end() :]
    if not item:
        raise ValueError("a tag has no words after it. Put them on the same line of the cell.")
    return {"text": _unescape(item), **tags} if tags else _unescape(item)


def _write_scalar(value: Any) -> str:
    if isinstance(value, str):
        plain = re.fullmatch(r"[\w-]+( [\w-]+)*", value) and plain_value(value) == value
        return value if plain else json.dumps(value, ensure_ascii=False)
    return json.dumps(value)


def _read_scalar(cell: str) -> Any:
    if not (cell := cell.strip()).startswith('"'):
        return plain_value(cell.replace("−", "-"))
    try:
        return json.loads(cell)
    except ValueError:
        raise ValueError(f"the quotation marks in {cell[:40]} do not match.") from None


def _write_changes(changes: dict[str, Any]) -> str:
    return "\n".join(
        f"{name}: {value:+}" if type(value) is int else f"{name}: {_write_scalar(value)}"
        for name, value in changes.items()
    )


def _read_changes(cell: str) -> dict[str, Any]:
    changes = {}
    for item in _items(cell):
        found = re.fullmatch(r"([\w-]+)(?:\s*[:=]\s*|\s+|(?=\+))(\S.*)", item)
        if not found or found[1] in changes:
            raise ValueError(f"'{item[:40]}' is not one change. Write one a line, like trust: +1.")
        changes[found[1]] = _read_scalar(found[2])
    return changes


def _read_truth(cell: str) -> bool:
    if (word := cell.strip().lower()) not in _TRUTH:
        raise ValueError(f"'{cell.strip()}' is neither yes nor no.")
    return _TRUTH[word]


def _read_number(cell: str) -> float:
    number = parse_number(cell)
    return int(number) if number.is_integer() else number


def choice(options: tuple[Any, ...]) -> Spelling:
    """One of a few fixed words."""
    by_text = {str(option): option for option in options}

    def read(cell: str) -> Any:
        if (word := cell.strip().lower()) not in by_text:
            raise ValueError(f"'{cell.strip()}' is not possible. {suggest(word, by_text)}")
        return by_text[word]

    return Spelling(str, read, 14, f"One of: {', '.join(by_text)}.", tuple(by_text))


_ONE_A_LINE = "One on each line of the cell."
TEXT = Spelling(_escape, _unescape, 26)
PROSE = Spelling(str, str, 60)
TEXTS = Spelling(
    lambda texts: "\n".join(map(_escape, texts)),
    lambda cell: list(map(_unescape, _items(cell))),
    44,
    _ONE_A_LINE,
    several=True,
)
LINES = Spelling(
    lambda lines: "\n".join(map(_write_line, lines)),
    lambda cell: list(map(_read_line, _items(cell))),
    52,
    f"{_ONE_A_LINE} A line may begin with a condition, as in [when trust < 0].",
    several=True,
)
SCALAR = Spelling(_write_scalar, _read_scalar, 14)
CHANGES = Spelling(_write_changes, _read_changes, 18, "One on each line, like trust: +1.")
TRUTH = Spelling(lambda truth: "yes" if truth else "no", _read_truth, 12, "", ("yes", "no"))
NUMBER = Spelling(lambda n: format(Decimal(repr(n)), "f").removesuffix(".0"), _read_number, 10)
