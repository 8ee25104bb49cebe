"""A YAML file as plain data that remembers its lines.

The data is built from parser events, so that every duplicate key is reported and not only the
first, keys are always text, and limits apply before anything has grown.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from greenroom.errors import FileError, Problem
from greenroom.text.decoding import read_unicode

MAX_BYTES = 20 * 2**20
MAX_DEPTH = 30
MAX_ENTRIES = 500_000

Keys = tuple[str | int, ...]
"""The way to an entry, such as ("topics", "van", "hear", 0)."""

_WORDS = {"true": True, "yes": True, "false": False, "no": False, "null": None, "~": None, "": None}
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")
_DECIMAL = re.compile(r"[+-]?[0-9]*\.[0-9]+")
_SENTENCE_END = tuple(".?!…")


@dataclass(slots=True)
class Source:
    """Data from one file or from several merged ones, and the problems found in it so far."""

    file: str
    data: Any = None
    places: dict[Keys, tuple[str, int]] = field(default_factory=dict)
    spellings: dict[Keys, str] = field(default_factory=dict)
    """How each number, yes or no was written."""
    problems: list[Problem] = field(default_factory=list)

    def place(self, keys: Keys) -> tuple[str, int]:
        """The file and line of an entry, or of the nearest one that holds it."""
        while keys and keys not in self.places:
            keys = keys[:-1]
        return self.places.get(keys, (self.file, 1))

    def path(self, keys: Keys, relative: str) -> Path:
        """A path that is written at `keys`, taken from the folder of the file that it is in."""
        return Path(self.place(keys)[0]).parent / relative

    def report(
        self,
        keys: Keys,
        code: str,
        message: str,
        fix: str,
        severity: Literal["error", "warning"] = "error",
    ) -> None:
        self.problems.append(Problem(*self.place(keys), code, message, fix, severity))

    def raise_errors(self) -> None:
        """Raise FileError with all the problems, in the order of the files, if any is an error."""
        self.problems = sorted(set(self.problems), key=lambda p: (p.file, p.line or 0, p.message))
        if any(problem.severity == "error" for problem in self.problems):
            raise FileError(self.problems)


def plain_value(spelling: str) -> Any:
    """What an unquoted scalar means."""
    if _WHOLE.fullmatch(spelling):
        return int(spelling)
    if _DECIMAL.fullmatch(spelling):
        return float(spelling)
    return _WORDS.get(spelling.lower(), spelling)


def read_source(path: Path, text: str | None = None) -> Source:
    """Read a YAML file, or `text` as though it stood in that file."""
    if text is None:
        text = read_unicode(path, limit=MAX_BYTES)
    try:
        return _Builder(str(path), text, pure=False).build()
    except YAMLError:
        # The C parser is ten times as fast, but predates YAML 1.2 and refuses `[Who?, What?]`.
        try:
            return _Builder(str(path), text, pure=True).build()
        except YAMLError as error:
            raise FileError([_syntax_problem(str(path), text, error)]) from None


def _syntax_problem(file: str, text: str, error: Any) -> Problem:
    detail = getattr(error, "problem", None) or "it holds a control character"
    mark = error.context_mark if "end of stream" in detail else getattr(error, "problem_mark", None)
    line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
    if "'\\t'" in detail:
        fix = "Indent with spaces, not tabs."
    elif any("\xa0" in each for each in text.split("\n")[max(line - 1, 0) : line + 1]):
        fix = "There is a no-break space on this line or the one above. Retype its spaces."
    else:
        fix = (
            "Check that the line is indented like its neighbours. Put a whole sentence in "
            "quotes if it holds a colon or begins with a quote, a bracket or a star."
        )
    return Problem(file, line + 1, "yaml", f"This cannot be read as YAML: {detail}.", fix)


class _Builder:
    def __init__(self, file: str, text: str, *, pure: bool) -> None:
        self.source = Source(file)
        self.lines = text.split("\n")
        self.events: Iterator[Any] = iter(YAML(typ="safe", pure=pure).parse(text))
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.entries = 0

    def build(self) -> Source:
        for event in self.events:
            if isinstance(event, events.NodeEvent):
                if self.source.data is not None:
                    fix = "Remove the --- line above."
                    raise self._refusal(event, "yaml", "A second document starts here.", fix)
                self.source.data = self._node(event, ())
        return self.source

    def _problem(self, event: Any, *details: Any) -> Problem:
        return Problem(self.source.file, event.start_mark.line + 1, *details)

    def _refusal(self, event: Any, *details: Any) -> FileError:
        return FileError([self._problem(event, *details)])

    def _node(self, event: Any, keys: Keys) -> Any:
        before = self.entries
        self.entries += 1
        self.source.places.setdefault(keys, (self.source.file, event.start_mark.line + 1))
        if len(keys) > MAX_DEPTH:
            message = f"The entries are nested more than {MAX_DEPTH} deep."
            raise self._refusal(event, "too-large", message, "Check the indentation.")
        if isinstance(event, events.AliasEvent):
            value = self._alias(event)
        elif isinstance(event, events.ScalarEvent):
            value = self._scalar(event, keys)
            self.entries += len(event.value) // 100  # An alias of a long text is much work.
        elif isinstance(event, events.SequenceStartEvent):
            value = self._sequence(event, keys)
        else:
            value = self._mapping(keys)
        if self.entries > MAX_ENTRIES:
            message = f"The file has more than {MAX_ENTRIES:,} entries."
            raise self._refusal(event, "too-large", message, "Split it into several characters.")
        if event.anchor:
            self.anchors.setdefault(event.anchor, (value, self.entries - before))
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            message = f"Text that begins with a star refers to another entry: *{event.anchor}."
            raise self._refusal(event, "yaml", message, "Put the whole sentence in quotes.")
        value, size = self.anchors[event.anchor]
        self.entries += size
        return value

    def _scalar(self, event: Any, keys: Keys) -> Any:
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            message = "Text that begins with ! is read as a YAML tag."
            self.source.problems.append(self._problem(event, "yaml", message, "Put it in quotes."))
        if event.style or event.tag:
            return event.value
        end = event.end_mark
        if end.line < len(self.lines) and re.match(r" #\S", self.lines[end.line][end.column :]):
            message = "All that follows # on this line is a comment and is left out."
            fix = "If it is part of the text, put the whole text in quotes."
            self.source.report(keys, "cut-at-hash", message, fix, "warning")
        value = plain_value(event.value)
        if not isinstance(value, str):
            self.source.spellings[keys] = event.value
        return value

    def _sequence(self, start: Any, keys: Keys) -> list[Any]:
        items: list[Any] = []
        previous = ""
        while not isinstance(event := next(self.events), events.SequenceEndEvent):
            here = (*keys, len(items))
            items.append(self._node(event, here))
            unquoted = start.flow_style and isinstance(event, events.ScalarEvent)
            current = event.value if unquoted and not event.style else ""
            if _look_like_one_sentence(previous, current):
                message = f"Inside [ ], the comma splits '{previous}, {current}' in two."
                fix = "Write one item a line, each after a dash, or put the sentence in quotes."
                self.source.report(here, "split-at-comma", message, fix, "warning")
            previous = current
        return items

    def _mapping(self, keys: Keys) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        while not isinstance(event := next(self.events), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                message = "A name was expected before the colon."
                raise self._refusal(event, "yaml", message, "Put the whole sentence in quotes.")
            here = (*keys, event.value)
            if event.value in entries:
                message = f"'{event.value}' is already on line {self.source.place(here)[1]}."
                fix = "Merge the two, or give one another name."
                self.source.problems.append(self._problem(event, "duplicate", message, fix))
            self.source.places.setdefault(here, (self.source.file, event.start_mark.line + 1))
            entries.setdefault(event.value, self._node(next(self.events), here))
        return entries


def _look_like_one_sentence(first: str, second: str) -> bool:
    if not first or not second or first.endswith(_SENTENCE_END):
        return False
    return second.endswith(_SENTENCE_END) or (first[0].isupper() and second[0].islower())
