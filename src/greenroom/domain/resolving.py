"""Check what a file's entries refer to: names, variables, conditions, effects and media."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from greenroom.domain.conditions import NEVER, All, Condition, Either, Node, Not, Variable
from greenroom.domain.knowledge import COUNTS, Effect, Line, Range
from greenroom.domain.parsing import (
    KEYWORDS,
    ConditionError,
    Scope,
    describe,
    parse_condition,
)
from greenroom.domain.schema import CharacterFile, Entry, LineEntry, VariableEntry
from greenroom.domain.source import Keys, Source
from greenroom.errors import suggest
from greenroom.text.markup import markup_mistake

DEFAULT_SPAN = 100

_NAME = re.compile(r"\w+(-\w+)*")
_RESERVED = {*COUNTS, *KEYWORDS, "quality", "compliance", "and", "or", "not"}


class Resolver:
    """Turns entries into checked values, reporting each mistake to the source."""

    def __init__(self, spec: CharacterFile, source: Source) -> None:
        self.spec = spec
        self.source = source
        self._check_names()
        self.variables = {
            name: self._range(("variables", name), entry) for name, entry in spec.variables.items()
        }
        self.scope = Scope(marks=_marks(spec))
        self.scope.names = {name: (Variable(name), r.kind) for name, r in self.variables.items()}
        self.scope.names |= {name: (Variable(name), int) for name in (*COUNTS, "quality")}
        self.scope.compliance = self._compliance()
        if rapport := spec.debrief.rapport:
            numbers = [name for name, declared in self.variables.items() if declared.kind is int]
            self.refers(("debrief", "rapport"), rapport, numbers, "number variable")

    def condition(self, keys: Keys, text: str) -> Condition:
        try:
            return parse_condition(text, self.scope)
        except ConditionError as error:
            for mistake in error.mistakes:
                self.source.report(keys, *mistake)
            return NEVER

    def refers(self, keys: Keys, name: str, choices: Collection[str], what: str) -> bool:
        """Whether `name` is among `choices`."""
        if name not in choices:
            message = f"There is no {what} called '{name}'."
            self.source.report(keys, "unknown-name", message, suggest(name, choices))
        return name in choices

    def effect(self, keys: Keys, changes: Mapping[str, Any]) -> Effect:
        for name, value in changes.items():
            here = (*keys, "effect", name)
            if self.refers(here, name, self.variables, "variable"):
                kind = self.variables[name].kind
                if not (value in kind if isinstance(kind, tuple) else type(value) is kind):
                    message = f"'{name}' is {describe(kind)}, so its effect cannot be {value}."
                    fix = "Write +1 or -1 for a number, and otherwise the value to set."
                    self.source.report(here, "wrong-type", message, fix)
        return tuple(changes.items())

    def lines(self, keys: Keys, entries: list[LineEntry]) -> tuple[Line, ...]:
        return tuple(self._line((*keys, index), entry) for index, entry in enumerate(entries))

    def _line(self, keys: Keys, entry: LineEntry) -> Line:
        when = self.condition((*keys, "when"), entry.when) if entry.when else None
        media = self.source.path(keys, entry.media) if entry.media else None
        if media and not media.is_file():
            fix = "Give the recording's path from the folder of this file."
            self.source.report((*keys, "media"), "missing-file", f"There is no {media}.", fix)
        if entry.bml and (mistake := markup_mistake(entry.bml)):
            message = f"This BML is not well-formed: {mistake}."
            self.source.report((*keys, "bml"), "bml", message, "Close every element.")
        return Line(entry.text.strip(), when, media, entry.bml)

    def _check_names(self) -> None:
        for keys in _named_entries(self.spec, ()):
            name = str(keys[-1])
            if not _NAME.fullmatch(name):
                better = "-".join(re.findall(r"\w+", name.lower())) or "name"
                fix = f"Use letters, digits and hyphens, as in '{better}'."
                self.source.report(keys, "bad-name", f"'{name}' cannot be a name.", fix)
            elif keys == ("topics", "goal") or (
                keys[0] == "variables" and (name.lower() in _RESERVED or name.isdigit())
            ):
                message = f"The name '{name}' has a meaning of its own in greenroom."
                self.source.report(keys, "bad-name", message, f"Try 'my-{name}'.")
        for name in self.spec.threats.keys() & self.spec.offers.keys():
            message = f"'{name}' is the name of both an offer and a threat."
            self.source.report(("threats", name), "duplicate", message, "Rename one of them.")

    def _range(self, keys: Keys, entry: VariableEntry) -> Range:
        start = entry.start
        if entry.choices:
            declared = Range(entry.choices[0] if start is None else start, tuple(entry.choices))
            fix = suggest(str(start), entry.choices)
        elif isinstance(start, bool):
            declared, fix = Range(start, (False, True)), ""
        else:
            number = start if isinstance(start, int) else 0
            low = number - DEFAULT_SPAN if entry.min is None else entry.min
            high = number + DEFAULT_SPAN if entry.max is None else entry.max
            declared = Range(0 if start is None else start, range(low, high + 1))
            fix = f"Start it at a whole number from {low} to {high}, or list its `choices`."
        if declared.kind is not int and (entry.min, entry.max) != (None, None):
            message = f"'{keys[-1]}' is not a number, so it has no min or max."
            self.source.report(keys, "wrong-type", message, "Remove them.")
        if declared.start not in declared.values or isinstance(start, float):
            message = f"'{keys[-1]}' cannot start at {declared.start}."
            self.source.report((*keys, "start"), "wrong-type", message, fix)
        return declared

    def _compliance(self) -> dict[str, Node]:
        """For each level: its rule holds, and no earlier one does."""
        levels: dict[str, list[Node]] = {"compliant": [], "reticent": [], "adversarial": []}
        earlier: list[Node] = []
        for level, text in self.spec.compliance.items():
            rule = self.condition(("compliance", level), text).tree
            levels[level].append(All((*earlier, rule)))
            earlier.append(Not(rule))
        levels["compliant"].append(All(tuple(earlier)))
        return {level: Either(tuple(ways)) for level, ways in levels.items()}


def _marks(spec: CharacterFile) -> dict[str, Collection[str]]:
    facts = {
        f"{topic}.{name}": fact
        for topic, entry in spec.topics.items()
        for name, fact in entry.facts.items()
    }
    answers = [f"{name}.{a}" for name, entry in spec.questions.items() for a in entry.answers]
    return {
        "offered": spec.offers,
        "threatened": spec.threats,
        "complimented": spec.compliments,
        "insulted": spec.insults,
        "accepted": spec.proposals,
        "rejected": spec.proposals,
        "proposed": spec.proposals,
        "claimed": spec.claims,
        "told": facts,
        "asked": facts,
        "lied": facts,
        "confronted": [name for name, f in facts.items() if f.secret and f.secret.confront],
        "raised": spec.goals,
        "answered": [*spec.questions, *answers],
        "posed": spec.questions,
        "did": spec.initiative,
    }


def _named_entries(entry: Entry, keys: Keys) -> Iterator[Keys]:
    for key, value in vars(entry).items():
        for name, inner in value.items() if isinstance(value, dict) else ():
            if isinstance(inner, Entry) and key != "everyday":
                yield (*keys, key, name)
                yield from _named_entries(inner, (*keys, key, name))
