"""Prove each secret guarded and reachable, and explain any that is not."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from greenroom.checking.conditions import literals, spell
from greenroom.checking.findings import Counterexample, SecretProof, finding
from greenroom.checking.routes import dialogue_of, in_brief
from greenroom.domain import Fact
from greenroom.domain.source import Keys
from greenroom.errors import Problem
from greenroom.manager import Manager
from greenroom.manager.prover import Answer, Prover, Route
from greenroom.manager.prover.causes import permitted
from greenroom.manager.prover.graph import Graph
from greenroom.manager.prover.logic import may_hold
from greenroom.text.phrases import listed


class Proved(NamedTuple):
    fact: Fact
    reach: Answer
    leak: Answer

    def worded(self, manager: Manager) -> SecretProof:
        fact, (reachable, route), (leaks, slip) = self
        guarded = (
            False if leaks else None if leaks is None or manager.domain.spec.fallback else True
        )
        leak = None
        if slip:
            leak = Counterexample(slip.acts, slip.variables, dialogue_of(manager, slip))
        route = route or Route(())
        dialogue = dialogue_of(manager, route)
        return SecretProof(
            fact.id, reachable, guarded, route.acts, route.shortest, route.variables, dialogue, leak
        )


def prove(prover: Prover, fact: Fact) -> Proved:
    return Proved(fact, prover.reach(fact), prover.leak(fact))


def check_secrets(prover: Prover, proved: Sequence[Proved]) -> Iterator[Problem]:
    domain = prover.manager.domain
    if proved and domain.spec.fallback:
        message = "The fallback can say any line of its transcripts, so the secrets are not proved."
        fix = "Make sure that no transcript holds a secret, or remove the fallback."
        yield finding(domain, ("fallback",), "not-proved", message, fix)
    sealed = [fact for fact, reach, _ in proved if reach.possible is False]
    waits = {fact.id: _waits_for(prover, fact, sealed) for fact in sealed}
    for fact, reach, leak in proved:
        if leak.route:
            yield _unguarded(prover, fact, leak.route)
        if reach.possible is False:
            yield _sealed(prover, fact, _circle(fact.id, waits))
        doubts = {"can be told": reach.possible, "is guarded": leak.possible}
        if unsettled := [doubt for doubt, answer in doubts.items() if answer is None]:
            message = f"The budget ran out before showing whether {fact.id} {listed(unsettled)}."
            fix = "Try `greenroom check --effort 10`, or narrow the variables' min and max."
            yield finding(domain, condition_keys(fact), "not-proved", message, fix)


def condition_keys(fact: Fact) -> Keys:
    """Where the fact's own `tell_when` is, or else its topic's."""
    return (*fact.secrets[-1].keys, "tell_when")


def _unguarded(prover: Prover, fact: Fact, route: Route) -> Problem:
    condition = " and ".join(f"({secret.tell_when.text})" for secret in fact.secrets)
    condition = condition[1:-1] if len(fact.secrets) == 1 else condition
    message = f"This transition tells {fact.id} while `{condition}` is false, {in_brief(route)}."
    fix = "Add the secret's tell_when to the transition's cond, or have it say something else."
    return Problem(*prover.culprit(fact, route), "unguarded-secret", message, fix)


def _sealed(prover: Prover, fact: Fact, circle: Sequence[str]) -> Problem:
    domain = prover.manager.domain
    if len(circle) > 1:
        message = f"{listed(circle)} lock each other, so {fact.id} can never be told."
        fix = "Give one of them a tell_when that does not wait for the others."
        return finding(domain, condition_keys(fact), "circular-secrets", message, fix)
    keys, reason, fix = _why_sealed(prover, fact)
    return finding(
        domain, keys, "unreachable-secret", f"{fact.id} can never be told: {reason}.", fix
    )


def _why_sealed(prover: Prover, fact: Fact) -> tuple[Keys, str, str]:
    for secret in fact.secrets:
        keys, tree = (*secret.keys, "tell_when"), secret.tell_when.tree
        if not may_hold(tree, prover.causes.ranges):
            fix = "Change it, or the min and max of its variables."
            return keys, f"`{secret.tell_when.text}` is never true", fix
        parts = list(dict.fromkeys(literals(tree)))
        whole, *may = prover.may_happen([tree, *parts], prover.conditions)
        never = [f"`{spell(part)}`" for part, can in zip(parts, may, strict=True) if not can]
        if never and not whole:
            fix = "Ask for less, or give the player a way to bring that about."
            return keys, f"no conversation makes {' or '.join(never)} true before it", fix
    if all(chart.name != "question-answer" for chart in prover.manager.charts):
        return ("behaviours", "question-answer"), "no question is answered", "Turn this back on."
    fix = "Look for effects that work against each other, and for an ending that comes first."
    return condition_keys(fact), "no conversation meets its tell_when and then gets it said", fix


def _waits_for(prover: Prover, fact: Fact, sealed: Collection[Fact]) -> set[str]:
    """The sealed secrets whose telling would bring this one's condition nearer."""
    if not may_hold(permitted(fact), prover.causes.ranges):
        return set()
    names = Graph(prover.causes, [permitted(fact)], ()).marks
    return {other.id for other in sealed if other.told in names}


def _circle(fact: str, waits: dict[str, set[str]]) -> list[str]:
    return [other for other in waits if other in waits[fact] and fact in waits[other]]
