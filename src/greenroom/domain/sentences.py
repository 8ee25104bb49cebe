"""Conditions read out in plain English.

    offered(anonymity) and not (trust < 1)

reads "the player has made the offer “anonymity” and trust is at least 1".
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise, starmap

from greenroom.domain.conditions import (
    OPPOSITE,
    All,
    Compare,
    Constant,
    Either,
    Mark,
    Node,
    Not,
    Variable,
)
from greenroom.domain.knowledge import COUNTS, Domain, Fact, in_words

SIGNS = {
    "==": "is",
    "!=": "is not",
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
}
MARKS = {  # Who did it, and what.
    "offered": ("player", "made the offer “{}”"),
    "threatened": ("player", "made the threat “{}”"),
    "complimented": ("player", "paid the compliment “{}”"),
    "insulted": ("player", "given the insult “{}”"),
    "accepted": ("player", "accepted the proposal “{}”"),
    "rejected": ("player", "rejected the proposal “{}”"),
    "claimed": ("player", "stated “{}”"),
    "answered": ("player", "answered “{}”"),
    "asked": ("player", "asked about {}"),
    "confronted": ("player", "challenged the lie about {}"),
    "told": ("player", "learned the truth about {}"),
    "lied": ("character", "lied about {}"),
    "proposed": ("character", "proposed “{}”"),
    "raised": ("character", "raised the goal “{}”"),
    "posed": ("character", "asked the question “{}”"),
    "did": ("character", "taken the initiative “{}”"),
}
_OF_FACTS = ("asked", "confronted", "told", "lied")


def fact_in_words(fact: Fact) -> str:
    """`van.driver` as `driver (van)`."""
    return f"{fact.called} ({in_words(fact.topic)})"


def sentence(node: Node, domain: Domain, name_fact: Callable[[Fact], str] = fact_in_words) -> str:
    """A clause that says when the condition holds."""

    def read(part: Node, nested: bool) -> str:
        if isinstance(part, All | Either):
            joint = " and " if isinstance(part, All) else " or "
            clauses = [read(operand, True) for operand in part.operands]
            text = joint.join([clauses[0], *starmap(_shortened, pairwise(clauses))])
            return f"({text})" if nested else text
        negated = isinstance(part, Not)
        match part.operand if isinstance(part, Not) else part:
            case Mark(name):
                kind, _, subject = name[:-1].partition("(")
                who, deed = MARKS[kind]
                words = in_words(subject.replace(".", ", "))
                what = name_fact(domain.facts[subject]) if kind in _OF_FACTS else words
                return f"the {who} has {'not ' * negated}{deed.format(what)}"
            case Variable(name):
                return f"{in_words(name)} is {'false' if negated else 'true'}"
            case Compare(sign, left, right):
                return f"{_term(left)} {SIGNS[sign]} {_term(right)}"
        return "always" if part == Constant(True) else "never"

    def _term(term: Node) -> str:
        match term:
            case Variable(name):
                return f"the number of {name}" if name in COUNTS else in_words(name)
            case Constant(value):
                return str(value).lower() if isinstance(value, bool) else str(value)
        return f"({read(simplify(term), False)})"

    return read(simplify(node), False)


def _shortened(before: str, clause: str) -> str:
    """Without a subject that the clause before has given."""
    subject = "the player "
    return clause.removeprefix(subject) if before.startswith(subject) else clause


def simplify(node: Node, *, negated: bool = False) -> Node:
    """The same condition, with `not` only on marks and flags, and no needless grouping."""
    match node:
        case Not(operand):
            return simplify(operand, negated=not negated)
        case Constant(value):
            return Constant(bool(value) != negated)
        case Compare(sign, left, right):
            return Compare(OPPOSITE[sign] if negated else sign, left, right)
        case All(operands) | Either(operands):
            group = All if isinstance(node, All) != negated else Either
            parts: list[Node] = []
            for operand in (simplify(each, negated=negated) for each in operands):
                parts += operand.operands if isinstance(operand, group) else [operand]
            neutral, decisive = Constant(group is All), Constant(group is Either)
            parts = [part for part in dict.fromkeys(parts) if part != neutral]
            if decisive in parts or len(parts) < 2:
                return decisive if decisive in parts else next(iter(parts), neutral)
            return group(tuple(parts))
    return Not(node) if negated else node
