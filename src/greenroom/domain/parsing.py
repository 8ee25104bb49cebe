"""From the text of a condition to a typed tree, with every name and type checked."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from lark import Lark, UnexpectedInput

from greenroom.domain.conditions import (
    All,
    Compare,
    Condition,
    Constant,
    Either,
    Mark,
    Node,
    Not,
    Offset,
)
from greenroom.errors import suggest

MAX_LENGTH = 4000
MAX_DEPTH = 40

Kind = type[int] | type[bool] | tuple[str, ...]
"""A whole number, true or false, or one of these choices."""

KEYWORDS = {"always": True, "true": True, "never": False, "false": False}

_GRAMMAR = r"""
?either: all ("or"i all)*
?all: negation ("and"i negation)*
?negation: "not"i negation -> not_ | comparison
?comparison: term (SIGN term)?
?term: WORD "(" WORD ")" -> mark | (WORD | QUOTED) -> word | "(" either ")"
SIGN: "==" | "!=" | "<=" | ">=" | "<" | ">" | "="
WORD: /[+-]?\w+([-.]\w+)*/
QUOTED: /"[^"]*"|'[^']*'/
%ignore /\s+/
"""


class ConditionError(Exception):
    """The mistakes in one condition, each a code, a message and a fix."""

    def __init__(self, *mistakes: tuple[str, str, str]) -> None:
        self.mistakes = mistakes


@dataclass(slots=True)
class Scope:
    """The names that a condition may use."""

    names: dict[str, tuple[Node, Kind]] = field(default_factory=dict)
    marks: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For each of `offered`, `told` and the like, what it can be asked of."""
    compliance: Mapping[str, Node] | None = None
    """The condition for being at each level."""
    used: set[str] = field(default_factory=set)
    """The names that conditions have read so far."""


def parse_condition(text: str, scope: Scope, kind: Kind = bool) -> Condition:
    """Raises ConditionError unless `text` is an expression of that kind."""
    if len(text) > MAX_LENGTH:
        message = f"The condition is longer than {MAX_LENGTH:,} characters."
        raise ConditionError(("too-large", message, "Count with a variable instead."))
    offset = re.fullmatch(r"(.*\S) ([+-]) ?([0-9]{1,9})", text) if kind is int else None
    try:
        syntax = _parser().parse(offset[1] if offset else text)
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = "ends too early" if at_end else f"goes wrong at `{text[error.pos_in_stream :]}`"
        fix = "Write it like `offered(help) and trust >= 2`, and close every bracket."
        raise ConditionError(("condition", f"The condition `{text}` {where}.", fix)) from None
    checker = _Checker(scope)
    tree = checker.expect(syntax, kind, 0)
    if checker.mistakes:
        raise ConditionError(*checker.mistakes)
    return Condition(text, Offset(tree, int(offset[2] + offset[3])) if offset else tree)


def describe(kind: Kind) -> str:
    """A kind in words."""
    if isinstance(kind, tuple):
        return f"one of {', '.join(kind)}"
    return "a whole number" if kind is int else "true or false"


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="either", parser="lalr", lexer="basic")


def _word(syntax: Any) -> str | None:
    return str(syntax.children[0]).strip("\"'") if syntax.data == "word" else None


class _Checker:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.mistakes: list[tuple[str, str, str]] = []

    def _mistake(self, code: str, message: str, fix: str) -> tuple[Node, None]:
        self.mistakes.append((code, message, fix))
        return Constant(False), None

    def expect(self, syntax: Any, kind: Kind, depth: int) -> Node:
        word = _word(syntax)
        if isinstance(kind, tuple) and word is not None:
            if word in kind:
                return Constant(word)
            if word not in self.scope.names:
                message = f"'{word}' is not {describe(kind)}."
                return self._mistake("unknown-name", message, suggest(word, kind))[0]
        node, found = self._infer(syntax, depth)
        if found is not None and found != kind:
            message = f"{f'{word!r}' if word else 'This'} is {describe(found)}, "
            fix = "Compare things of the same kind."
            if kind is bool:
                example = f"== {found[0]}" if isinstance(found, tuple) else "> 0"
                fix = f"Compare it with something, as in `{word} {example}`."
            self._mistake("condition", f"{message}where {describe(kind)} is needed.", fix)
        return node

    def _infer(self, syntax: Any, depth: int) -> tuple[Node, Kind | None]:
        if depth > MAX_DEPTH:
            message = f"The condition is nested more than {MAX_DEPTH} deep."
            return self._mistake("too-large", message, "Use fewer brackets.")
        if (word := _word(syntax)) is not None:
            return self._name(word)
        if syntax.data == "mark":
            return self._mark(*map(str, syntax.children))
        if syntax.data == "comparison":
            return self._comparison(*syntax.children, depth=depth + 1)
        operands = tuple(self.expect(child, bool, depth + 1) for child in syntax.children)
        if syntax.data == "not_":
            return Not(operands[0]), bool
        return (All if syntax.data == "all" else Either)(operands), bool

    def _name(self, word: str) -> tuple[Node, Kind | None]:
        if re.fullmatch(r"[+-]?[0-9]{1,18}", word):
            return Constant(int(word)), int
        if word.lower() in KEYWORDS:
            return Constant(KEYWORDS[word.lower()]), bool
        if word in self.scope.names:
            self.scope.used.add(word)
            return self.scope.names[word]
        if word == "compliance":
            if self.scope.compliance is None:
                message = "Compliance cannot depend on itself."
                return self._mistake("condition", message, "Use a variable, such as trust.")
            message = "'compliance' must be compared with a level."
            return self._mistake("condition", message, "Write `compliance == reticent`.")
        uses = [f"{mark}({word})" for mark, names in self.scope.marks.items() if word in names]
        fix = suggest(word, [*self.scope.names, "compliance", "always", "never"])
        fix = f"Did you mean {' or '.join(uses)}?" if uses else fix
        return self._mistake("unknown-name", f"There is no variable called '{word}'.", fix)

    def _mark(self, mark: str, subject: str) -> tuple[Node, Kind | None]:
        marks = self.scope.marks
        if mark not in marks:
            message = f"'{mark}' is not something that a condition can ask."
            return self._mistake("unknown-name", message, suggest(mark, marks))
        if subject not in marks[mark]:
            others = [f"{other}({subject})" for other in marks if subject in marks[other]]
            fix = f"Did you mean {others[0]}?" if others else suggest(subject, marks[mark])
            message = f"'{subject}' in {mark}({subject}) is not defined."
            return self._mistake("unknown-name", message, fix)
        return Mark(f"{mark}({subject})"), bool

    def _comparison(
        self, left: Any, written: Any, right: Any, *, depth: int
    ) -> tuple[Node, Kind | None]:
        sign = "==" if written == "=" else str(written)
        if sign not in ("==", "!="):
            return Compare(
                sign, self.expect(left, int, depth), self.expect(right, int, depth)
            ), bool
        named = {"compliance", *self.scope.names}
        if _word(right) in named and _word(left) not in named:
            left, right = right, left
        if _word(left) == "compliance" and (levels := self.scope.compliance) is not None:
            level = _word(right) or ""
            if level not in levels:
                message = f"'{level}' is not a level of compliance."
                return self._mistake("unknown-name", message, suggest(level, levels))
            return (levels[level] if sign == "==" else Not(levels[level])), bool
        node, kind = self._infer(left, depth)
        if kind is None:
            return node, None
        return Compare(sign, node, self.expect(right, kind, depth)), bool
