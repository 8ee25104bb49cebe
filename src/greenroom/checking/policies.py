"""Find lies that are never told, and elicitations that get the player nowhere."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from greenroom.checking.findings import finding
from greenroom.domain import Fact
from greenroom.domain.conditions import NEVER, Mark, Not
from greenroom.domain.knowledge import Secret
from greenroom.errors import Problem
from greenroom.manager.chart import MOVE
from greenroom.manager.prover import Prover
from greenroom.manager.prover.graph import Graph
from greenroom.manager.prover.logic import every


def check_policies(prover: Prover, sealed: Collection[str], *, search: bool) -> Iterator[Problem]:
    """`sealed` names the secrets that are already reported as unreachable."""
    domain = prover.manager.domain
    yield from _lies(prover, search=search)
    covered: dict[Secret, list[Fact]] = {}
    for fact in domain.facts.values():
        for secret in fact.secrets:
            covered.setdefault(secret, []).append(fact)
    for secret, facts in covered.items():
        if secret.lie_when.tree != NEVER.tree and not any(fact.lie for fact in facts):
            fix = "Add a value with `truthful: false` and a `say`, or remove lie_when."
            message = "There is no lie to tell when this holds."
            yield finding(domain, (*secret.keys, "lie_when"), "untold-lie", message, fix)
        if any(fact.id not in sealed for fact in facts) and (
            why := _useless(prover, secret, facts)
        ):
            yield finding(domain, (*secret.keys, "otherwise"), "useless-elicitation", *why)


def _lies(prover: Prover, *, search: bool) -> Iterator[Problem]:
    domain = prover.manager.domain
    charted = {custom.transition.event for custom in prover.causes.custom}
    lies = [act for act in domain.character_acts.values() if act.type == "assert-lie"]
    marks = [Mark(act.fact.lied) for act in lies if act.fact]
    for act, may in zip(lies, prover.may_happen(marks, prover.conditions), strict=True):
        if not (fact := act.fact) or MOVE + act.event in charted:
            continue
        if act.id != fact.lie:
            why = "only the first lie listed is told", "Put it first, or remove its `say`."
        elif may and not (search and prover.never(fact.lied)):
            continue
        elif not fact.secrets:
            why = "the fact is no secret", "Give the fact a `secret` with a `lie_when`."
        elif all(secret.lie_when.tree == NEVER.tree for secret in fact.secrets):
            why = "its secret has no lie_when", "Add one, such as `lie_when: always`."
        else:
            reason = "no conversation makes lie_when true while tell_when is false"
            why = reason, "Change one of the two conditions."
        message = f"The lie {act.subject} can never be told: {why[0]}."
        yield finding(domain, act.keys, "untold-lie", message, why[1])
    for fact in domain.facts.values():
        if fact.evidence and not fact.lie:
            keys, message = (*fact.keys, "secret", "confront"), f"{fact.id} has no lie to confront."
            fix = "Add a value with `truthful: false` and a `say`, or remove confront."
            yield finding(domain, keys, "untold-lie", message, fix)


def _useless(prover: Prover, secret: Secret, facts: list[Fact]) -> tuple[str, str] | None:
    """What is wrong with the secret's `otherwise`, and the fix."""
    if not secret.given:
        return None
    tell, given = secret.tell_when.tree, Mark(secret.given)
    honest = [Not(secret.lie_when.tree)] if all(fact.lie for fact in facts) else []
    angles, unlocks = prover.may_happen(
        [every(Not(tell), Not(given), *honest), every(tell, given)], prover.conditions
    )
    helps = given.name in Graph(prover.causes, [tell], ()).marks
    if not (helps and unlocks):
        message = f"The character angles for {secret.elicit}, which does not help to unlock this."
        return message, f"Put `{given.name}` in tell_when, or elicit something that does help."
    if not angles:
        message = f"The character never angles for {secret.elicit}: it always tells or lies first."
        return message, "Narrow lie_when, or remove `otherwise`."
    return None
