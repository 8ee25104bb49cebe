"""What an importer hands back, and the question-and-answer character that most of them build."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from greenroom.domain.schema import FORMAT, MAX_TEXT
from greenroom.domain.source import Keys
from greenroom.errors import Problem
from greenroom.importers.naming import name_facts, slug, unique
from greenroom.importers.secrets import Secret, add_secrets
from greenroom.text.sheets import Sheet, fold

MAIN_TOPIC = "general"

_EVERYDAY = {
    "greeting": "greet greeting greetings hello hi welcome welcomeintent defaultwelcomeintent",
    "closing": "goodbye bye farewell",
    "thanks": "thanks thank thankyou",
    "yes": "affirm yes",
    "no": "deny no",
    "offtopic": "outofscope offtopic",
}


@dataclass(slots=True)
class Draft:
    """A character file as plain data, with notes on whatever could not be carried over."""

    kind: str
    document: dict[str, Any]
    notes: list[Problem] = field(default_factory=list)
    rows: dict[Keys, tuple[Sheet, int]] = field(default_factory=dict)
    """Where in a workbook each entry came from."""


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in an imported file."""

    file: str
    line: int | None = None
    sheet: str = ""

    def note(self, code: str, message: str, fix: str = "") -> Problem:
        """A warning about this spot."""
        return Sheet(self.file, self.sheet, []).warning(self.line, code, message, fix)


@dataclass(slots=True)
class _Fact:
    lines: list[str]
    name: str
    topic: str
    secret: Secret | None
    worth: float | None = None
    questions: dict[str, Place] = field(default_factory=dict)


def excerpt(text: str) -> str:
    """The start of a text, in quotes, to name it in a note."""
    text = " ".join(text.split())
    return f"'{text[:50]}{'…' * (len(text) > 50)}'"


def listing(names: Iterable[str]) -> str:
    """Names in a row, each once."""
    return ", ".join(dict.fromkeys(names))


def joined_variants(messages: list[list[str]]) -> list[str]:
    """Whole replies from messages that follow one another, using each of their variants."""
    count = max(map(len, messages), default=0)
    return [" ".join(texts[n % len(texts)] for texts in messages) for n in range(count)]


class Answers:
    """Collects questions with their answers. The same answer is one fact, spoken verbatim."""

    def __init__(self) -> None:
        self.notes: list[Problem] = []
        self._facts: dict[tuple[tuple[str, ...], Secret | None], _Fact] = {}
        self._everyday: dict[str, dict[str, list[str]]] = {}

    def add(
        self,
        questions: Iterable[str],
        lines: Iterable[str],
        place: Place,
        *,
        name: str = "",
        topic: str = "",
        worth: float | None = None,
        secret: Secret | None = None,
    ) -> None:
        """Questions and the lines that answer them. Without a `name`, one is made up."""
        lines = self._usable(lines, place)
        key = tuple(" ".join(line.split()) for line in lines) or ("", name)
        fact = self._facts.setdefault((key, secret), _Fact(lines, name, topic, secret))
        fact.name = fact.name or name
        fact.worth = worth if fact.worth is None else fact.worth
        for question in self._usable((" ".join(text.split()) for text in questions), place):
            fact.questions.setdefault(question, place)

    def add_intent(self, name: str, examples: list[str], lines: list[str], place: Place) -> None:
        """Another tool's intent. Greetings and the like become everyday acts."""
        for act, names in _EVERYDAY.items():
            if fold(name) in names.split():
                if lines and act in ("yes", "no"):
                    message = f"The reply to '{name}' is left out: a {act} answers the last turn."
                    self.notes.append(place.note("left-out", message))
                    lines = []
                self.add_everyday(act, examples, lines, place)
                return
        if not examples:
            message = f"The intent '{name}' has no examples, so it is left out."
            self.notes.append(place.note("no-question", message))
            return
        if not lines:
            message = f"The intent '{name}' has no fixed reply."
            self.notes.append(place.note("no-answer", message, "Give its fact a `say`."))
        self.add(examples, lines, place, name=name)

    def add_everyday(self, act: str, hear: Iterable[str], say: Iterable[str], place: Place) -> None:
        """Examples and lines for one of the built-in acts."""
        for key, texts in (("hear", hear), ("say", say)):
            if usable := self._usable(texts, place):
                entry = self._everyday.setdefault(act, {})
                entry[key] = list(dict.fromkeys([*entry.get(key, ()), *usable]))

    def _usable(self, texts: Iterable[str], place: Place) -> list[str]:
        kept = []
        for text in dict.fromkeys(filter(None, map(str.strip, texts))):
            if len(text) <= MAX_TEXT:
                kept.append(text)
            else:
                message = f"{excerpt(text)} is over {MAX_TEXT:,} characters long and is left out."
                self.notes.append(place.note("too-long", message, "Split it up."))
        return kept

    def draft(self, kind: str, name: str = "", language: str = "en") -> Draft:
        """The character, with a warning for each question that stands under several answers."""
        facts = list(self._facts.values())
        made_up = name_facts([(list(fact.questions), fact.lines) for fact in facts])
        topics: dict[str, Any] = {}
        taken: dict[str, int] = {}
        owners: dict[str, dict[str, tuple[str, Place]]] = {}
        secrets: list[tuple[dict[str, Any], Secret]] = []
        for fact, words in zip(facts, made_up, strict=True):
            topic = slug(fact.topic) or MAIN_TOPIC
            topic = "goals" if topic == "goal" else topic  # A reserved name.
            key = unique(slug(fact.name) or words, taken)
            entry = {"hear": list(fact.questions), "say": fact.lines}
            # The topic is a heading for the author, not something that the character would name.
            section = topics.setdefault(topic, {"mention": False, "facts": {}})
            section["facts"][key] = {part: texts for part, texts in entry.items() if texts}
            if fact.worth not in (None, 1):
                section["facts"][key]["worth"] = fact.worth
            if fact.secret:
                secrets.append((section["facts"][key], fact.secret))
            for question, place in fact.questions.items():
                folded = " ".join(re.findall(r"\w+", question.casefold())) or question
                owners.setdefault(folded, {}).setdefault(key, (question, place))
        shared = [_shared_question(found) for found in owners.values() if len(found) > 1]
        document = {
            "format": FORMAT,
            "name": name,
            "language": language if language != "en" else None,
            "grounding": {"repeat_back": "never", "repeat_self": False},
            "topics": topics,
            "offers": add_secrets(secrets),
            "everyday": self._everyday,
        }
        notes = self.notes + sorted(shared, key=lambda note: note.line or 0)
        return Draft(kind, {key: value for key, value in document.items() if value}, notes)


def _shared_question(owners: dict[str, tuple[str, Place]]) -> Problem:
    question, first = next(iter(owners.values()))

    def where(place: Place) -> str:
        return f" ({f'{place.sheet}, row' if place.sheet else 'line'} {place.line})"

    facts = ", ".join(key + (where(at) if at.line else "") for key, (_, at) in owners.items())
    message = f"{excerpt(question)} stands under {len(owners)} answers: {facts}."
    return first.note("shared-question", message, "Keep it under the one that you mean.")
