"""Find conditions that are never true, or always true. Each finding is certain."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from greenroom.checking.findings import finding
from greenroom.checking.lines import authored_lines
from greenroom.domain import Domain
from greenroom.domain.conditions import (
    All,
    Compare,
    Condition,
    Constant,
    Either,
    Mark,
    Node,
    Not,
    Situation,
    Variable,
)
from greenroom.domain.parsing import parse_condition
from greenroom.domain.source import Keys
from greenroom.errors import Problem
from greenroom.manager.prover import Prover
from greenroom.manager.prover.causes import is_builtin
from greenroom.manager.prover.logic import every

_IN_A_TURN = Compare(">=", Variable("turns"), Constant(1))
_FIXES = {
    "never": "Ask for less, give the player a way to bring it about, or remove it.",
    "always": "Make it depend on something that can change, or write `always`.",
}


class Site(NamedTuple):
    """A condition that the author wrote, and what follows if it is never or always true."""

    place: tuple[str, int]
    condition: Condition
    never: str
    always: str


def check_conditions(prover: Prover, sealed: Collection[str], *, search: bool) -> Iterator[Problem]:
    """`sealed` names the secrets that are already reported as unreachable."""
    domain = prover.manager.domain
    sites = [*_sites(domain, sealed), *_chart_sites(prover)]
    levels = list((domain.scope.compliance or {}).values())
    parts = [list(literals(site.condition.tree, whole=levels)) for site in sites]
    asked = [node for site in sites for node in (site.condition.tree, Not(site.condition.tree))]
    asked = list(dict.fromkeys([*asked, *(part for each in parts for part in each)]))
    answers = prover.may_happen([every(node, _IN_A_TURN) for node in asked], prover.conditions)
    may, reported = dict(zip(asked, answers, strict=True)), set()
    for site, own in zip(sites, parts, strict=True):
        text, tree = site.condition.text, site.condition.tree
        if not may[tree]:
            reported.add(site.place)
            yield _fixed(site, "never", f"`{text}` is never true, so {site.never}.")
        elif not may[Not(tree)]:
            yield _fixed(site, "always", f"`{text}` is always true, so {site.always}.")
        else:
            for part in own:
                if isinstance(part, Compare) and not may[part]:
                    message = f"`{spell(part)}` is never true, so that part of this does nothing."
                    yield _fixed(site, "never", message)
    for due in domain.initiatives if search else ():
        keys, told = (*due.keys, "when"), due.volunteer
        known = domain.source.place(keys) in reported or (told and told.id in sealed)
        if not known and due.when.tree != Constant(False) and prover.never(due.mark):
            message = f"No conversation leads to the initiative {due.id}."
            fix = "Check its `when`, the conditions of what it does, and any earlier ending."
            yield finding(domain, keys, "never-true", message, fix)


def _fixed(site: Site, how: str, message: str) -> Problem:
    return Problem(*site.place, f"{how}-true", message, _FIXES[how], "warning")


def _sites(domain: Domain, sealed: Collection[str]) -> Iterator[Site]:
    def site(keys: Keys, condition: Condition, never: str, always: str) -> Iterator[Site]:
        # `always` and `never` are meant, except as the condition of a secret.
        if keys[-1] == "tell_when" or not isinstance(condition.tree, Constant):
            yield Site(domain.source.place(keys), condition, never, always)

    seen: set[Keys] = set()
    for fact in domain.facts.values():
        for secret in (secret for secret in fact.secrets if secret.keys not in seen):
            seen.add(secret.keys)
            if fact.id not in sealed:
                outcomes = "the secret is never told", "this is no secret"
                yield from site((*secret.keys, "tell_when"), secret.tell_when, *outcomes)
            outcomes = "the lie is never told", "the character lies until it tells the truth"
            yield from site((*secret.keys, "lie_when"), secret.lie_when, *outcomes)
    for level, text in domain.spec.compliance.items():
        outcomes = f"the character is never {level}", "the character is never compliant"
        yield from site(("compliance", level), parse_condition(text, domain.scope), *outcomes)
    for due in domain.initiatives:
        if due.when.tree != _IN_A_TURN:
            outcomes = f"{due.id} never happens", f"{due.id} happens at once"
            yield from site((*due.keys, "when"), due.when, *outcomes)
    for act in domain.character_acts.values():
        yield from site(
            (*act.keys, "when"), act.when, "it is never proposed", "it is never declined"
        )
    for _, line, keys in authored_lines(domain):
        if line.when:
            outcomes = "this line is never said", "lines with no `when` are never said"
            yield from site((*keys, "when"), line.when, *outcomes)


def _chart_sites(prover: Prover) -> Iterator[Site]:
    for chart in (chart for chart in prover.manager.charts if not is_builtin(chart)):
        for transition in (transition for row in chart.table.values() for transition in row):
            if (condition := transition.condition) and not isinstance(condition.tree, Constant):
                outcomes = "this transition is never taken", "it holds nothing back"
                yield Site((chart.file, transition.line), condition, *outcomes)


def literals(node: Node, *, wanted: bool = True, whole: Collection[Node] = ()) -> Iterator[Node]:
    """The simplest parts of a condition, each negated if the condition wants it false."""
    if isinstance(node, Not) and node not in whole:
        yield from literals(node.operand, wanted=not wanted, whole=whole)
    elif isinstance(node, All | Either) and node not in whole:
        for operand in node.operands:
            yield from literals(operand, wanted=wanted, whole=whole)
    elif not isinstance(node, Constant):
        yield node if wanted else Not(node)


def spell(node: Node) -> str:
    """A literal as an author would write it."""
    match node:
        case Not(operand):
            return f"not {spell(operand)}"
        case Compare(sign, left, right):
            return f"{spell(left)} {sign} {spell(right)}"
        case Constant(value):
            return str(value).lower() if isinstance(value, bool) else str(value)
        case Mark(name) | Variable(name) | Situation(name):
            return name
    return "…"
