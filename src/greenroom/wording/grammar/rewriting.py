"""Recast AMR's abstract frames as the plain roles that the grammar words.

`(possible-01 :ARG1 (go-02 …))` becomes `(go-02 … :modal can)`, and `:ARG1-of (cause-01 :ARG0 x)`
becomes `:cause x`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from greenroom.wording.grammar.english import CONJUNCTIONS, MONTHS, NUMBERS, ORDINALS, TENS
from greenroom.wording.meaning import Edge, Meaning, concept, literal

_MODALS = {
    "possible-01": ("ARG1", "can"),
    "possible": ("domain", "can"),
    "obligate-01": ("ARG2", "must"),
    "recommend-01": ("ARG1", "should"),
    "permit-01": ("ARG1", "may"),
}
_SHORTCUTS = {  # A role, its frame and the frame's other role: the role that they amount to.
    ("ARG1-of", "cause-01", "ARG0"): "cause",
    ("ARG0-of", "cause-01", "ARG1"): "result",
    ("ARG1-of", "resemble-01", "ARG2"): "like",
    ("ARG1-of", "include-91", "ARG2"): "prep-of",
    ("ARG2-of", "include-91", "ARG1"): "prep-including",
    ("ARG1-of", "instead-of-91", "ARG2"): "prep-instead-of",
    ("ARG1-of", "be-located-at-91", "ARG2"): "location",
    ("ARG1-of", "contrast-01", "ARG2"): "concession",
    ("ARG1-of", "have-frequency-91", "ARG2"): "frequency",
    ("ARG2-of", "except-01", "ARG1"): "prep-except",
    ("ARG1-of", "mean-01", "ARG2"): "apposition",
}
_COPULAS = {
    "be-located-at-91": "location",
    "be-temporally-at-91": "time",
    "be-from-91": "source",
    "be-destined-for-91": "destination",
    "resemble-01": "like",
}
_ALONE = {"instead-of-91": "instead", "contrast-01": "however", "cause-01": "therefore"}
_ROLE_FRAMES = ("have-rel-role-91", "have-org-role-91")


def rewrite(node: Meaning) -> Meaning:
    """The meaning in the grammar's terms."""
    if not node.edges:
        return node
    node = replace(node, edges=tuple(_edge(role, child) for role, child in node.edges))
    for rule in _RULES:
        node = rule(node) or node
    return node


def spelled(number: str) -> str:
    """A round or small number in words, and any other as it stands."""
    if not re.fullmatch(r"[1-9][0-9]{0,11}|0", number):
        return number
    value = int(number)
    for size, name in (
        (10**9, "billion"),
        (10**6, "million"),
        (1000, "thousand"),
        (100, "hundred"),
    ):
        if value >= size:
            return number if value % size else f"{spelled(str(value // size))} {name}"
    if value <= 20:
        return NUMBERS[value]
    return TENS[value // 10 - 2] + (f"-{NUMBERS[value % 10]}" if value % 10 else "")


def _edge(role: str, child: Meaning) -> Edge:
    for other, target in child.edges:
        if plain := _SHORTCUTS.get((role, child.concept, other)):
            target = rewrite(target)
            if child.get("polarity"):
                return ("prep-unlike" if plain == "like" else f"not-{plain}"), target
            return plain, target
    if role.endswith("-of") and child.concept in _ALONE and not child.edges:
        return "mod", Meaning(_ALONE[child.concept])
    if role.startswith("ARG") and role.endswith("-of") and child.concept.endswith("-91"):
        return role, replace(child, edges=tuple(_edge(*edge) for edge in child.edges))
    if role == "polite":
        return "mod", Meaning("please")
    return role, rewrite(child)


def _rest(node: Meaning, *used: str) -> tuple[Edge, ...]:
    return node.without(*used).edges


def _modal(node: Meaning) -> Meaning | None:
    for role, child in node.edges:
        if (entry := _MODALS.get(child.concept)) and role == f"{entry[0]}-of" and node.is_frame:
            others = tuple(edge for edge in node.edges if edge[1] is not child)
            return _with_modal(replace(node, edges=others), entry[1], child.edges)
    role, modal = _MODALS.get(node.concept, ("", ""))
    if (event := node.get(role)) and not event.again and not event.get("modal"):
        if event.concept in CONJUNCTIONS:
            negation = tuple(edge for edge in node.edges if edge[0] == "polarity")
            edges = tuple(
                (name, _with_modal(each, modal, negation) if name.startswith("op") else each)
                for name, each in event.edges
            )
            return replace(event, edges=edges + _rest(node, role, "polarity"))
        if event.is_frame or event.get("domain"):
            extra = (edge for edge in _rest(node, role) if not edge[1].again)
            return _with_modal(event, modal, tuple(extra))
    return None


def _with_modal(event: Meaning, modal: str, extra: tuple[Edge, ...]) -> Meaning:
    # "Cannot go" denies the modal, and "may not go" and "must not go" the event.
    denied = any(role == "polarity" and child.literal for role, child in extra)
    if denied and event.get("polarity"):
        event = event.without("polarity").plus(("inner-polarity", literal("-")))
    if modal == "must" and denied:
        modal = "have to"
    elif modal == "must" and event.get("polarity"):
        extra += (("tense", literal("present")),)  # "Did not have to" would say something else.
    elif modal == "can" and event.get("polarity"):
        modal = "might"
    return event.plus(("modal", literal(modal)), *extra)


def _connective(node: Meaning) -> Meaning | None:
    first, second = node.get("ARG1"), node.get("ARG2")
    rest = _rest(node, "ARG1", "ARG2")
    if node.concept == "contrast-01" and (first or second):
        return concept("but", op1=second and first, op2=second or first).plus(*rest)
    if node.concept == "have-concession-91" and (first or second):
        return concept("but", op1=first and second, op2=first or second).plus(*rest)
    if node.concept == "cause-01" and not node.get("polarity"):
        cause, rest = node.get("ARG0"), _rest(node, "ARG0", "ARG1")
        if first and cause and (first.get("domain") or (first.is_frame and first.edges)):
            return first.plus(("cause", cause), *rest)
        if bool(first) != bool(cause):
            return concept("so" if first else "because", op2=first or cause).plus(*rest)
    if node.concept in _COPULAS:
        role = _COPULAS[node.concept]
        return concept("be-01", ARG1=first, **{role: second}).plus(*rest)
    if node.concept == "instead-of-91" and first:
        return first.plus(("prep-instead-of", second) if second else ("mod", Meaning("instead")))
    if node.concept in ("have-degree-91", "have-quant-91"):
        return _degree(node)
    reified = re.fullmatch(r"have-([a-z]+)-91", node.concept)
    if reified and second and not node.get("polarity"):
        return (first or concept("be-01", ARG1=Meaning("it"))).plus((reified[1], second), *rest)
    return None


def _degree(node: Meaning) -> Meaning | None:
    subject, quality = node.get("ARG1"), node.get("ARG2")
    names = {"ARG3": "degree", "ARG4": "compared-to", "ARG5": "prep-of", "ARG6": "result"}
    rest = tuple((names.get(role, role), child) for role, child in _rest(node, "ARG1", "ARG2"))
    if node.concept == "have-quant-91":
        amount = quality or node.get("ARG3")
        return (
            subject
            and amount
            and subject.plus(("quant", amount), *_rest(node, *names, "ARG1", "ARG2"))
        )
    return quality and quality.plus(*([("domain", subject)] if subject else []), *rest)


def _held_role(node: Meaning) -> Meaning | None:
    """A person who has the role of friend to me is my friend."""
    if node.concept in _ROLE_FRAMES and (title := node.get("ARG2") or node.get("ARG3")):
        names = {"ARG0": "domain", "ARG1": "poss"}
        return title.plus(*((names.get(r, r), c) for r, c in _rest(node, "ARG2", "ARG3")))
    for role, child in node.edges:
        others = tuple(edge for edge in node.edges if edge[1] is not child)
        if child.concept in _ROLE_FRAMES and role == "ARG0-of":
            title = child.get("ARG2") or child.get("ARG3") or Meaning("member")
            owner = (("poss", found),) if (found := child.get("ARG1")) else ()
            return replace(title, variable=node.variable).plus(*owner, *others)
        if child.concept in ("have-degree-91", "have-quant-91") and role == "ARG1-of":
            quality = _degree(child) if child.concept == "have-degree-91" else child.get("ARG3")
            kind = "mod" if child.concept == "have-degree-91" else "quant"
            return replace(node, edges=others).plus(*([(kind, quality)] if quality else []))
    return None


def _entity(node: Meaning) -> Meaning | None:
    name = node.concept
    if name.endswith("-quantity"):
        measure = node.get("unit") or Meaning("time" if name.startswith("temporal") else "amount")
        return replace(measure, variable=node.variable).plus(*_rest(node, "unit"))
    if name == "ordinal-entity" and (value := node.text("value")):
        return Meaning(_ordinal(value)).plus(*_rest(node, "value"))
    if name.endswith("-entity") and (value := node.text("value")):
        return literal(f"{value} %" if name == "percentage-entity" else value)
    if name == "date-entity":
        return _date(node)
    if name == "rate-entity-91" and (
        unit := node.get("ARG2") or node.get("ARG3") or node.get("ARG4")
    ):
        period = unit.without("quant") if unit.text("quant") == "1" else unit
        period = period.plus(("det", literal("every")), ("bare", literal("+")))
        amount = node.get("ARG1")
        return amount.plus(("frequency", period)) if amount else period
    if name == "multiple" and (unit := node.get("op1")) and not unit.literal:
        return unit.without("quant").plus(("quant", concept(name, op1=unit.get("quant"))))
    if name == "relative-position":
        return concept("from", op1=node.get("op1"), quant=node.get("quant"))
    return None


def _ordinal(value: str) -> str:
    if not re.fullmatch(r"-1|[1-9][0-9]{0,8}", value):
        return value
    if (number := int(value)) < len(ORDINALS):
        return ORDINALS[max(number, 0)]
    ending = "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return value + ending


def _date(node: Meaning) -> Meaning:
    fields = ("weekday", "day", "month", "year", "decade", "time")
    parts = {
        role: child.concept for role, child in node.edges if role in fields and not child.edges
    }
    if parts.get("month", "") in map(str, range(1, 13)):
        parts["month"] = MONTHS[int(parts["month"]) - 1]
    words = " ".join(parts[role].title() for role in fields if role in parts)
    rest = _rest(node, *parts, "dayperiod", "season")
    if period := node.get("dayperiod") or node.get("season"):
        return period.plus(*([("mod", literal(words))] if words else []), *rest)
    marker = "on" if {"weekday", "day"} & set(parts) else "at" if "time" in parts else "in"
    return Meaning(words or "date", (*rest, ("marker", literal(marker))), literal=bool(words))


def _never(node: Meaning) -> Meaning | None:
    if node.text("polarity") == "-" and not node.get("modal"):
        for edge in node.edges:
            if edge[1].concept == "ever":
                others = tuple(e for e in node.edges if e is not edge and e[0] != "polarity")
                return replace(node, edges=(*others, ("time", Meaning("never"))))
    if node.text("polarity") == "amr-unknown":
        return node.without("polarity").plus(("mode", literal("interrogative")))
    return None


_RULES: tuple[Callable[[Meaning], Meaning | None], ...] = (
    _held_role,
    _connective,
    _modal,
    _entity,
    _never,
)
