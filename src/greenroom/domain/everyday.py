"""The built-in examples and lines, with an author's changes to them."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from greenroom.domain.knowledge import Act, Line
from greenroom.domain.resolving import Resolver
from greenroom.domain.schema import EverydayEntry
from greenroom.domain.source import read_source
from greenroom.errors import suggest

# Under these names, an author's `say` means the character's response.
_RESPONSES = {"thanks": "response-thanks", "apology": "response-apology"}
_FIELD = re.compile(r"\{(\w+)\}")


@cache
def everyday_acts() -> dict[str, dict[str, Any]]:
    """For each everyday act: its gloss, and its built-in `hear` and `say`."""
    acts: dict[str, dict[str, Any]] = read_source(Path(__file__).with_suffix(".yaml")).data
    return acts


def fill(text: str, fields: dict[str, str]) -> str:
    """The text with each {field} that is given filled in."""
    return _FIELD.sub(lambda match: fields.get(match[1], match[0]), text)


def is_english(language: str) -> bool:
    return re.split(r"[-_]", language.lower())[0] in ("en", "english")


class Everyday:
    """One character's everyday acts."""

    def __init__(self, resolver: Resolver) -> None:
        self._entries = resolver.spec.everyday
        self._english = is_english(resolver.spec.language)
        self._lines: dict[str, tuple[Line, ...]] = {}
        for name, entry in self._entries.items():
            if resolver.refers(("everyday", name), name, everyday_acts(), "everyday act"):
                self._check(resolver, name, entry)
                if entry.say:
                    lines = resolver.lines(("everyday", name, "say"), entry.say)
                    self._lines[_RESPONSES.get(name, name)] = lines

    @staticmethod
    def _check(resolver: Resolver, name: str, entry: EverydayEntry) -> None:
        spoken = everyday_acts()[_RESPONSES.get(name, name)].get("say")
        if entry.hear and "hear" not in everyday_acts()[name]:
            message = f"Only the character performs '{name}', so it has no `hear`."
            resolver.source.report(("everyday", name, "hear"), "misplaced", message, "Use `say`.")
        if entry.say and not spoken:
            fix = "Use `hear`. What the character answers has its own entry, as `request-repair`."
            message = f"Only the player performs '{name}', so it has no `say`."
            resolver.source.report(("everyday", name, "say"), "misplaced", message, fix)
        fields = set(_FIELD.findall(" ".join(spoken or ())))
        for index, line in enumerate(entry.say if fields else ()):
            for field in set(_FIELD.findall(line.text)) - fields:
                message, keys = (
                    f"{{{field}}} has no meaning here.",
                    ("everyday", name, "say", index),
                )
                resolver.source.report(keys, "unknown-name", message, suggest(field, fields))

    def examples(self, kind: str, **fields: str) -> dict[str, Any]:
        """An act's `examples` and `builtin`."""
        entry = self._entries.get(kind) or EverydayEntry()
        builtin = everyday_acts()[kind]["hear"] if self._english and not entry.replace else ()
        return {
            "examples": tuple(fill(text, fields) for text in entry.hear),
            "builtin": tuple(fill(text, fields) for text in builtin),
        }

    def stock(self, kind: str, **fields: str) -> tuple[Line, ...]:
        """The lines for an act of this type that has none of its own."""
        lines = self._lines.get(kind, ())
        if all(line.when for line in lines):
            lines += tuple(Line(text) for text in everyday_acts()[kind]["say"])
        return tuple(replace(line, text=fill(line.text, fields)) for line in lines)

    def heard(self, kind: str, id: str | None = None) -> Act:
        """The player's act of this type."""
        gloss, keys = everyday_acts()[kind]["gloss"], ("everyday", kind)
        return Act(id or kind, gloss, keys, **self.examples(kind))

    def spoken(self, kind: str) -> Act:
        """The character's act of this type."""
        return Act(kind, everyday_acts()[kind]["gloss"], ("everyday", kind), stock=self.stock(kind))
