"""Conditions as typed trees, and the functions that they compile to.

    offered(anonymity) and trust >= 1

becomes `All((Mark("offered(anonymity)"), Compare(">=", Variable("trust"), Constant(1))))`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from typing import Any, Protocol

from greenroom.character import Value

OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
"""For each comparison, the one that holds exactly when it does not."""


@dataclass(frozen=True, slots=True)
class Constant:
    value: Value


@dataclass(frozen=True, slots=True)
class Variable:
    """An author's variable, a count, `quality`, or a chart's data."""

    name: str


@dataclass(frozen=True, slots=True)
class Situation:
    """Something that the manager works out during a turn. Only charts can ask for it."""

    name: str


@dataclass(frozen=True, slots=True)
class Mark:
    """Something that has happened, such as `told(van.driver)`. It stays true once true."""

    name: str


@dataclass(frozen=True, slots=True)
class Compare:
    sign: str
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Offset:
    """A number plus a constant. Only a chart's <assign> can hold one."""

    operand: Node
    amount: int


@dataclass(frozen=True, slots=True)
class Not:
    operand: Node


@dataclass(frozen=True, slots=True)
class All:
    operands: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Either:
    operands: tuple[Node, ...]


Node = Constant | Variable | Situation | Mark | Compare | Offset | Not | All | Either

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Memory(Protocol):
    """What a condition is evaluated against."""

    @property
    def values(self) -> Mapping[str, Value]: ...
    @property
    def marks(self) -> AbstractSet[str]: ...


@dataclass(frozen=True, slots=True)
class Condition:
    """A checked expression: as it was written, as a tree, and as a function."""

    text: str
    tree: Node
    holds: Callable[[Memory], Any] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "holds", compile_node(self.tree))


def compile_node(node: Node) -> Callable[[Any], Any]:
    """A function from a `Memory` to the node's value."""
    match node:
        case Constant(value):
            return lambda memory: value
        case Variable(name):
            return lambda memory: memory.values[name]
        case Situation(name):
            return operator.attrgetter(name)
        case Mark(name):
            return lambda memory: name in memory.marks
        case Compare(sign, left, right):
            compare, first, second = COMPARISONS[sign], compile_node(left), compile_node(right)
            if isinstance(right, Constant):
                constant = right.value
                return lambda memory: compare(first(memory), constant)
            return lambda memory: compare(first(memory), second(memory))
        case Offset(operand, amount):
            number = compile_node(operand)
            return lambda memory: number(memory) + amount
        case Not(operand):
            negated = compile_node(operand)
            return lambda memory: not negated(memory)
        case All(operands) | Either(operands):
            if len(operands) < 2:
                return compile_node(operands[0] if operands else Constant(isinstance(node, All)))
            half = len(operands) // 2
            one = compile_node(type(node)(operands[:half]))
            other = compile_node(type(node)(operands[half:]))
            if isinstance(node, All):
                return lambda memory: one(memory) and other(memory)
            return lambda memory: one(memory) or other(memory)


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it."""
    yield node
    match node:
        case Compare(_, left, right):
            yield from walk(left)
            yield from walk(right)
        case Offset(operand) | Not(operand):
            yield from walk(operand)
        case All(operands) | Either(operands):
            for operand in operands:
                yield from walk(operand)


ALWAYS = Condition("always", Constant(True))
NEVER = Condition("never", Constant(False))
