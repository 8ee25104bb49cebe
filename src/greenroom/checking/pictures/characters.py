"""A picture of a character: what unlocks each secret, and all its topics."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from greenroom.checking.conditions import literals
from greenroom.checking.pictures import svg
from greenroom.checking.pictures.svg import AMBER, GREY, RED, Arrow, Card, Picture, Row
from greenroom.domain import Fact, Topic
from greenroom.domain.conditions import NEVER, Compare, Constant, Mark, Node, Not, Variable, walk
from greenroom.domain.knowledge import COUNTS, Secret, in_words
from greenroom.domain.sentences import fact_in_words, simplify
from greenroom.manager import Manager
from greenroom.text.phrases import counted, listed

TOPIC_WIDTH = 200

_DEEDS = {
    "offered": "The player offers",
    "threatened": "The player threatens",
    "complimented": "The player compliments",
    "insulted": "The player insults",
    "accepted": "The player accepts",
    "rejected": "The player rejects",
    "claimed": "The player states",
    "answered": "The player answers",
    "asked": "The player asks about",
    "confronted": "The player confronts",
    "told": "The player learns",
    "lied": "The character lies about",
    "proposed": "The character proposes",
    "raised": "The character raises",
    "posed": "The character asks",
    "did": "The character’s initiative",
}


def draw_character(manager: Manager) -> str:
    domain = manager.domain
    hidden = sum(bool(fact.secrets) for fact in domain.facts.values())
    sizes = {"topic": len(domain.topics), "fact": len(domain.facts), "secret": hidden}
    summary = listed([counted(size, noun) for noun, size in sizes.items()])
    picture = Picture(domain.spec.name or "", f"{summary}, and what unlocks each secret.")
    picture.write(Row(summary, 13, GREY))
    unlocking = _Unlocking(manager)
    if unlocking.cards:
        picture.write(Row("What unlocks what", 15, bold=True), above=22)
        key = "An arrow leads to a secret that it helps to unlock, or if red and dashed, to lock."
        picture.write(Row(key, 12, GREY))
        picture.graph(list(unlocking.cards.values()), unlocking.arrows)
    if domain.topics:
        picture.write(Row("Topics", 15, bold=True), above=30)
        picture.grid([_topic_card(topic) for topic in domain.topics.values()], TOPIC_WIDTH)
    return picture.svg()


def _topic_card(topic: Topic) -> Card:
    rows = [Row(topic.called, 13, bold=True)]
    for fact in topic.facts:
        mark = " (secret)" if fact.secrets else ""
        rows.append(Row(fact.called + mark, 12, AMBER if mark else GREY, bold=bool(mark)))
    return Card(rows, svg.WARM if topic.secret else svg.PLAIN, TOPIC_WIDTH - 2 * svg.PADDING)


class _Unlocking:
    def __init__(self, manager: Manager) -> None:
        self.domain = domain = manager.domain
        self.cards: dict[str, Card] = {}
        self.arrows: list[Arrow] = []
        owners: dict[Secret, list[Fact]] = defaultdict(list)
        for fact in domain.facts.values():
            for secret in fact.secrets:
                owners[secret].append(fact)
        secrets = {secret: self._secret_card(secret, facts) for secret, facts in owners.items()}
        self.cards |= {str(secret.keys): card for secret, card in secrets.items()}
        self._told = {f.told: secrets[f.secrets[-1]] for f in domain.facts.values() if f.secrets}
        for secret, card in secrets.items():
            sources = list(self._sources(secret.tell_when.tree))
            if (outer := owners[secret][0].secrets[0]) is not secret and len(secret.keys) > 3:
                sources.append((secrets[outer], True))
            for source, helps in dict.fromkeys(sources):
                if source is not card:
                    self.arrows.append(
                        Arrow(source, card, None, GREY if helps else RED, dashed=not helps)
                    )

    def _secret_card(self, secret: Secret, facts: list[Fact]) -> Card:
        whole, fact = len(secret.keys) == 3, facts[0]
        title = self.domain.topics[fact.topic].called if whole else fact_in_words(fact)
        condition = secret.tell_when.text.removesuffix(f" or confronted({fact.id})")
        rows = [Row("Secret topic" if whole else "Secret", 11, AMBER), Row(title, 13, bold=True)]
        rows.append(Row(f"Told when {condition}"))
        if fact.evidence and not whole:
            rows.append(Row(f"Or when confronted with {fact.evidence}"))
        if secret.lie_when.tree != NEVER.tree and any(each.lie for each in facts):
            when = secret.lie_when.text
            rows.append(
                Row("Lies until then" if when == "always" else f"Lies when {when}", 12, RED)
            )
        if secret.elicit:
            rows.append(Row(f"Angles for {secret.elicit.partition(':')[2]}", 12, GREY))
        return Card(rows, svg.WARM, 240)

    def _sources(self, condition: Node) -> Iterator[tuple[Card, bool]]:
        """A card for each part of a condition, and whether it helps."""
        for literal in literals(simplify(condition)):
            for part in walk(literal):
                if isinstance(part, Mark):
                    yield self._mark_card(part.name), not isinstance(literal, Not)
                elif isinstance(part, Variable):
                    yield self._variable_card(part.name), not _is_barred_by(literal, part)

    def _mark_card(self, mark: str) -> Card:
        kind, _, subject = mark[:-1].partition("(")
        fact = self.domain.facts.get(subject) if kind != "answered" else None
        if kind == "confronted" and fact:
            return self._mark_card(f"told({fact.evidence})")
        if mark not in self._told and mark not in self.cards:
            name = fact_in_words(fact) if fact else in_words(subject.replace(".", ": "))
            rows = [Row(_DEEDS[kind], 11, GREY), Row(name, 13, bold=True)]
            self.cards[mark] = Card(rows, svg.PLAIN if kind == "told" else svg.COOL)
        return self._told.get(mark) or self.cards[mark]

    def _variable_card(self, name: str) -> Card:
        if name not in self.cards:
            rows = [Row("Count" if name in COUNTS else "Variable", 11, GREY)]
            rows += [Row(in_words(name), 13, bold=True), *map(Row, self._history(name))]
            self.cards[name] = Card(rows, svg.LEAFY, 190)
        return self.cards[name]

    def _history(self, name: str) -> Iterator[str]:
        """Where a variable starts, and what changes it."""
        domain, changers = self.domain, defaultdict[str, list[str]](list)
        if name in domain.variables:
            yield f"Starts at {_spelt(domain.variables[name].start)}"
        effects = [(act.subject, act.effect) for act in domain.player_acts.values()]
        effects += ((each.id, each.effect) for each in domain.facts.values())
        effects += ((each.id, each.effect) for each in domain.initiatives)
        for cause, effect in effects:
            if (change := dict(effect).get(name)) is not None:
                how = f"{change:+}".replace("-", "−") if type(change) is int else _spelt(change)
                changers[how].append(cause)
        yield from (f"{how}: {', '.join(causes)}" for how, causes in sorted(changers.items()))


def _spelt(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _is_barred_by(literal: Node, variable: Variable) -> bool:
    """A flag that must be false, or a count that must stay low."""
    match literal:
        case Compare("<" | "<=", _, Constant()):
            return variable.name in COUNTS
    return isinstance(literal, Not)
