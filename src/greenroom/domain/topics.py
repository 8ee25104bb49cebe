"""Topics, facts, their secrets and the character's initiatives, from their entries."""

from __future__ import annotations

from collections.abc import Mapping

from greenroom.domain.conditions import Condition, Either, Mark
from greenroom.domain.knowledge import Fact, Initiative, Secret, Topic, in_words
from greenroom.domain.resolving import Resolver
from greenroom.domain.schema import FactEntry, InitiativeEntry, SecretEntry, TopicEntry
from greenroom.domain.source import Keys


def build_topic(resolver: Resolver, name: str, entry: TopicEntry) -> Topic:
    keys = ("topics", name)
    secret = _secret(resolver, keys, entry.secret, None)
    facts = tuple(_fact(resolver, name, key, fact, secret) for key, fact in entry.facts.items())
    return Topic(name, entry.called or f"the {in_words(name)}", facts, secret, entry.mention, keys)


def _fact(
    resolver: Resolver, topic: str, name: str, entry: FactEntry, outer: Secret | None
) -> Fact:
    keys, id = ("topics", topic, "facts", name), f"{topic}.{name}"
    truths = [f"assert:{id}={key}" for key, value in entry.values.items() if value.truthful]
    lies = [
        f"assert-lie:{id}={key}"
        for key, value in entry.values.items()
        if value.say and not value.truthful
    ]
    if entry.values and not truths:
        fix = "Add what is true, such as a value `none` that says there is nothing of the kind."
        resolver.source.report(keys, "no-true-value", f"'{id}' has only untrue values.", fix)
    if entry.say and entry.values:
        message = f"'{id}' has values, so its own `say` would never be spoken."
        resolver.source.report((*keys, "say"), "misplaced", message, "Move it under a value.")
    confront = entry.secret and entry.secret.confront
    own = _secret(resolver, keys, entry.secret, id)
    return Fact(
        id=id,
        topic=topic,
        called=entry.called or in_words(name),
        truths=tuple(truths or [f"assert:{id}"]),
        lie=lies[0] if lies else None,
        secrets=tuple(secret for secret in (outer, own) if secret),
        volunteer=entry.volunteer,
        worth=entry.worth,
        effect=resolver.effect(keys, entry.effect),
        evidence=confront.evidence if confront else None,
        keys=keys,
        told=f"told({id})",
        lied=f"lied({id})",
    )


def _secret(
    resolver: Resolver, owner: Keys, entry: SecretEntry | None, fact: str | None
) -> Secret | None:
    if entry is None:
        return None
    spec, keys = resolver.spec, (*owner, "secret")
    tell_when = resolver.condition((*keys, "tell_when"), entry.tell_when)
    elicit = given = None
    if entry.otherwise:
        name, here = entry.otherwise.elicit, (*keys, "otherwise", "elicit")
        if resolver.refers(here, name, [*spec.offers, *spec.threats], "offer or threat"):
            kind, done = ("offer", "offered") if name in spec.offers else ("threat", "threatened")
            elicit, given = f"{kind}:{name}", f"{done}({name})"
    if entry.confront and fact is None:
        message, fix = "Only a lie about one fact can be confronted.", "Move it to a fact's secret."
        resolver.source.report((*keys, "confront"), "misplaced", message, fix)
    elif entry.confront:
        here = (*keys, "confront", "evidence")
        resolver.refers(here, entry.confront.evidence, resolver.scope.marks["told"], "fact")
        mark = f"confronted({fact})"
        tell_when = Condition(f"{tell_when.text} or {mark}", Either((tell_when.tree, Mark(mark))))
    lie_when = resolver.condition((*keys, "lie_when"), entry.lie_when)
    return Secret(tell_when, lie_when, elicit, given, keys)


def build_initiative(
    resolver: Resolver, name: str, entry: InitiativeEntry, facts: Mapping[str, Fact]
) -> Initiative:
    spec, keys = resolver.spec, ("initiative", name)
    if name in spec.remarks:
        message = f"'{name}' is the name of both an initiative and a remark."
        resolver.source.report(keys, "duplicate", message, "Rename one of them.")
    if not (entry.model_fields_set - {"when", "effect"}):
        fix = "Give it `say`, `volunteer`, `goal`, `propose`, `ask` or `end`."
        resolver.source.report(keys, "missing-key", f"'{name}' does nothing.", fix)
    if entry.volunteer:
        resolver.refers((*keys, "volunteer"), entry.volunteer, facts, "fact")
    acts = [f"remark:{name}"] if entry.say else []
    for key, kind, what, names in (
        ("goal", "goal", "goal", spec.goals),
        ("propose", "offer", "proposal", spec.proposals),
        ("ask", "ask", "question", spec.questions),
    ):
        if (chosen := getattr(entry, key)) and resolver.refers((*keys, key), chosen, names, what):
            acts.append(f"{kind}:{chosen}")
    return Initiative(
        id=name,
        when=resolver.condition((*keys, "when"), entry.when),
        acts=tuple(acts),
        volunteer=facts.get(entry.volunteer or ""),
        ends=entry.end,
        effect=resolver.effect(keys, entry.effect),
        keys=keys,
        mark=f"did({name})",
    )
