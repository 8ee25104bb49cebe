"""What can be said of a condition without playing: what it reads, and whether it can hold."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from greenroom.domain.conditions import (
    COMPARISONS,
    All,
    Compare,
    Constant,
    Either,
    Mark,
    Node,
    Not,
    Situation,
    Variable,
    walk,
)
from greenroom.manager.policy import Outcome

TRUE, FALSE = Constant(True), Constant(False)
MAX_CASES = 2000

Ranges = Mapping[str, Sequence[Any]]
"""The values that each variable, count and chart's datum can take."""


def every(*nodes: Node) -> Node:
    return _join(All, nodes)


def some(*nodes: Node) -> Node:
    return _join(Either, nodes)


def reads(node: Node) -> list[str]:
    """The marks and variables in a condition."""
    return [part.name for part in walk(node) if isinstance(part, Mark | Variable)]


def verdict_is(outcome: Outcome) -> Node:
    return Compare("==", Situation("outcome"), Constant(outcome))


def implies_verdict(condition: Node, outcome: Outcome, ranges: Ranges) -> bool:
    """Whether a chart's condition can hold only under this verdict."""
    # Only an answer, true or not, can agree, deny or repeat.
    plain = every(*(Not(Situation(name)) for name in ("agreeing", "denying", "repeating")))
    possible = some(verdict_is("truth"), verdict_is("lie"), plain)
    return not may_hold(every(condition, Not(verdict_is(outcome)), possible), ranges)


def may_hold(node: Node, ranges: Ranges) -> bool:
    """False only if no marks and values, reachable or not, make the condition true."""
    stack = [node]
    for _ in range(MAX_CASES):
        if not stack:
            return False
        case = stack.pop()
        atom = next((a for a in walk(case) if isinstance(a, Mark | Variable | Situation)), None)
        if atom is None:
            if _given(case, TRUE, True) == TRUE:
                return True
        elif (values := _telling_values(atom, case, ranges)) is None:
            return True
        else:
            cases = (_given(case, atom, value) for value in values)
            stack += dict.fromkeys(case for case in cases if case != FALSE)
    return True


def _telling_values(
    atom: Mark | Variable | Situation, node: Node, ranges: Ranges
) -> Iterable[Any] | None:
    """Enough of an atom's values to make every comparison come out each way that it can."""
    if not isinstance(atom, Variable):
        return get_args(Outcome) if atom == Situation("outcome") else (False, True)
    values = ranges[atom.name]
    if not isinstance(values, range):
        return values
    near = {values[0], values[-1]}
    for part in walk(node):
        if isinstance(part, Compare) and atom in (part.left, part.right):
            other = part.right if part.left == atom else part.left
            if not isinstance(other, Constant):
                return values if values.stop - values.start <= MAX_CASES // 10 else None
            near |= {int(other.value) + offset for offset in (-1, 0, 1)}
    return sorted(value for value in near if value in values)


def _given(node: Node, atom: Node, value: Any) -> Node:
    """The condition, simplified, once the atom has this value."""
    match node:
        case Compare(sign, left, right):
            left, right = _given(left, atom, value), _given(right, atom, value)
            if isinstance(left, Constant) and isinstance(right, Constant):
                return Constant(COMPARISONS[sign](left.value, right.value))
            return Compare(sign, left, right)
        case Not(operand):
            inner = _given(operand, atom, value)
            return Constant(not inner.value) if isinstance(inner, Constant) else Not(inner)
        case All(operands) | Either(operands):
            return _join(type(node), [_given(operand, atom, value) for operand in operands])
        case Constant():
            return node
    return Constant(value) if node == atom else node


def _join(kind: type[All | Either], nodes: Iterable[Node]) -> Node:
    operands: list[Node] = []
    for node in nodes:
        if isinstance(node, Constant):
            if bool(node.value) != (kind is All):
                return node
        else:
            operands += node.operands if isinstance(node, kind) else [node]
    if len(operands) > 1:
        return kind(tuple(operands))
    return operands[0] if operands else Constant(kind is All)
