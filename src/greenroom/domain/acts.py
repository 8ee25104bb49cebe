"""Derive every act from a character's knowledge (Gandhe 2014, Algorithm 3.1).

Whatever one side knows or can do gives that side an act, and the other side the acts that ask
for it and answer it. An offer `anonymity` gives the player `offer:anonymity`, and the character
`elicit-offer:anonymity` and `response-offer:anonymity`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from greenroom.domain.everyday import Everyday, is_english
from greenroom.domain.knowledge import Act, Fact, Topic, in_words
from greenroom.domain.resolving import Resolver
from greenroom.domain.schema import (
    ExchangeEntry,
    FactEntry,
    InducementEntry,
    LineEntry,
    ProposalEntry,
    QuestionEntry,
)
from greenroom.domain.source import Keys

_HEARD = "greeting thanks apology pre-closing closing yes no accept reject ack repeat tell-more"
_SPOKEN = (
    "greeting response-thanks response-apology pre-closing closing yes no accept reject ack "
    "repeat-self refuse-answer asserted-all offtopic request-repair request-repair-choice "
    "giveup-repair"
)
_EXCHANGES = {  # The file's section: the act's type, its mark, and how it is glossed.
    "offers": ("offer", "offered", "Offers"),
    "threats": ("threat", "threatened", "Threatens"),
    "compliments": ("compliment", "complimented", "Pays a compliment"),
    "insults": ("insult", "insulted", "Gives an insult"),
}
_YOURS = {"my": "your", "our": "your", "me": "you", "us": "you", "myself": "yourself"}


def derive_acts(
    resolver: Resolver, topics: Mapping[str, Topic]
) -> tuple[dict[str, Act], dict[str, Act]]:
    """The player's acts and the character's, by id."""
    spec, acts = resolver.spec, _Acts(resolver)
    for topic in topics.values():
        acts.topic(topic)
        for fact in topic.facts:
            acts.fact(topic, fact, spec.topics[topic.id].facts[str(fact.keys[-1])])
    for section in _EXCHANGES:
        for name, exchange in getattr(spec, section).items():
            acts.exchange(section, name, exchange)
    for name, proposal in spec.proposals.items():
        acts.proposal(name, proposal)
    for name, claim in spec.claims.items():
        acts.statement(("claims", name), f"assert:{name}", f"claimed({name})", claim)
    for name, question in spec.questions.items():
        acts.question(name, question)
    for name, goal in spec.goals.items():
        gloss = f"States a goal: {in_words(name)}"
        acts.speak(f"goal:{name}", gloss, ("goals", name), goal.say, mark=f"raised({name})")
    for section in ("remarks", "initiative"):
        for name, entry in getattr(spec, section).items():
            if entry.say or section == "remarks":
                acts.speak(
                    f"remark:{name}", f"Remarks: {in_words(name)}", (section, name), entry.say
                )
    acts.generic()
    return acts.player, acts.character


class _Acts:
    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self.everyday = Everyday(resolver)
        self.player: dict[str, Act] = {}
        self.character: dict[str, Act] = {}

    def hear(self, id: str, gloss: str, keys: Keys, examples: Iterable[str], **more: Any) -> None:
        self.player[id] = Act(id, gloss, keys, examples=tuple(examples), **more)

    def speak(
        self, id: str, gloss: str, keys: Keys, say: list[LineEntry], key: str = "say", **more: Any
    ) -> None:
        if "stock" not in more:
            kind, _, subject = id.partition(":")
            more["stock"] = self.everyday.stock(kind, name=in_words(subject))
        lines = self.resolver.lines((*keys, key), say)
        self.character[id] = Act(id, gloss, keys, lines=lines, **more)

    def topic(self, topic: Topic) -> None:
        name, keys, called = topic.id, topic.keys, topic.called
        if is_english(self.resolver.spec.language):
            called = re.sub(r"\w+", lambda word: _YOURS.get(word[0].lower(), word[0]), called)
        hear = self.resolver.spec.topics[name].hear
        for kind, gloss in (("whq", "Asks about"), ("set-topic", "Turns to")):
            stock = self.everyday.examples(kind, topic=called) if topic.mention else {}
            examples = [*(hear if kind == "whq" else ()), *stock.pop("examples", ())]
            self.hear(f"{kind}:{name}", f"{gloss} {called}", keys, examples, topic=topic, **stock)
        for kind, gloss in (
            ("repeat-back", "Names the new topic"),
            ("request-repair-object", "Checks that the topic is still"),
            ("request-repair-attribute", "Asks what the player wants to know about"),
        ):
            lines = self.everyday.stock(kind, topic=topic.called)
            self.speak(f"{kind}:{name}", f"{gloss}: {called}", keys, [], topic=topic, stock=lines)

    def fact(self, topic: Topic, fact: Fact, entry: FactEntry) -> None:
        about: dict[str, Any] = {"topic": topic, "fact": fact}
        label, asked = f"{fact.called} ({in_words(topic.id)})", f"asked({fact.id})"
        fields = {"topic": topic.called, "fact": fact.called}
        # A secret's lines are no hint: a player could otherwise probe for their words.
        answers = [entry.say, *(value.say for value in entry.values.values() if value.truthful)]
        spoken = [] if fact.secrets else [line.text for lines in answers for line in lines]
        hints = (f"{in_words(topic.id)} {fact.called}" if topic.mention else fact.called, *spoken)
        gloss = f"Asks about {label}"
        self.hear(f"whq:{fact.id}", gloss, fact.keys, entry.hear, hints=hints, mark=asked, **about)
        confess = self.resolver.lines((*fact.keys, "confess"), entry.confess)
        if not entry.values:
            stock = self.everyday.stock("assert-unnamed", **fields)
            more: dict[str, Any] = about | {"stock": stock, "confess": confess}
            self.speak(fact.truths[0], f"Tells {label}", fact.keys, entry.say, **more)
        for name, value in entry.values.items():
            keys, subject = (*fact.keys, "values", name), f"{fact.id}={name}"
            claim = f"{label} is {in_words(name)}"
            more = about | {"mark": asked, "hints": (f"{fact.called} {in_words(name)}",)}
            self.hear(f"ynq:{subject}", f"Asks whether {claim}", keys, value.hear, **more)
            more = about | {"stock": self.everyday.stock("assert", value=in_words(name), **fields)}
            if value.truthful:
                more["confess"] = self.resolver.lines((*keys, "confess"), value.confess) or confess
                self.speak(f"assert:{subject}", f"Says that {claim}", keys, value.say, **more)
            elif value.say:
                self.speak(f"assert-lie:{subject}", f"Lies that {claim}", keys, value.say, **more)
        if entry.secret and (confront := entry.secret.confront):
            keys, response = (*fact.keys, "secret", "confront"), f"response-confront:{fact.id}"
            more = about | {"mark": f"confronted({fact.id})", "response": response}
            more["effect"] = self.resolver.effect(keys, confront.effect)
            gloss = f"Challenges the answer about {label}"
            self.hear(f"confront:{fact.id}", gloss, keys, confront.hear, **more)
            self.speak(response, f"Is caught lying about {label}", keys, confront.say)

    def exchange(self, section: str, name: str, entry: ExchangeEntry) -> None:
        (kind, mark, verb), keys, words = _EXCHANGES[section], (section, name), in_words(name)
        response = f"response-{kind}:{name}"
        self.hear(
            f"{kind}:{name}",
            f"{verb}: {words}",
            keys,
            entry.hear,
            hints=() if entry.hear else (words,),
            mark=f"{mark}({name})",
            effect=self.resolver.effect(keys, entry.effect),
            response=response,
        )
        self.speak(response, f"Answers the {kind}: {words}", keys, entry.say)
        if isinstance(entry, InducementEntry):
            gloss = f"Angles for the {kind}: {words}"
            self.speak(f"elicit-{kind}:{name}", gloss, keys, entry.elicit, "elicit")

    def proposal(self, name: str, entry: ProposalEntry) -> None:
        keys, words, offer = ("proposals", name), in_words(name), f"offer:{name}"
        when = self.resolver.condition((*keys, "when"), entry.when)
        self.speak(
            offer, f"Proposes: {words}", keys, entry.say, mark=f"proposed({name})", when=when
        )
        gloss, hints = f"Asks for the proposal: {words}", () if entry.hear else (words,)
        self.hear(f"elicit-offer:{name}", gloss, keys, entry.hear, hints=hints, response=offer)
        self.hear(
            f"response-offer:{name}",
            f"Accepts the proposal: {words}",
            keys,
            entry.accept,
            mark=f"accepted({name})",
            effect=self.resolver.effect(keys, entry.effect),
        )
        for kind, key, plain, gloss in (
            ("response-accept", "accepted", "ack", "Hears that the proposal is accepted"),
            ("response-reject", "rejected", "ack", "Hears that the proposal is rejected"),
            ("reject", "declined", "reject", "Declines to propose"),
        ):
            if say := getattr(entry, key):
                stock = self.everyday.stock(plain)
                self.speak(f"{kind}:{name}", f"{gloss}: {words}", keys, say, key, stock=stock)

    def question(self, name: str, entry: QuestionEntry) -> None:
        keys = ("questions", name)
        gloss = f"Asks the player: {in_words(name)}"
        self.speak(f"ask:{name}", gloss, keys, entry.say, mark=f"posed({name})")
        for key, answer in entry.answers.items():
            subject = f"{name}.{key}"
            mark = f"answered({subject})"
            self.statement((*keys, "answers", key), f"answer:{subject}", mark, answer)

    def statement(self, keys: Keys, id: str, mark: str, entry: ExchangeEntry) -> None:
        """A claim, or an answer to the character's question."""
        words = in_words(id.partition(":")[2].replace(".", ", "))
        response = f"response-{id}" if entry.say else "ack"
        self.hear(
            id,
            f"{'States' if keys[0] == 'claims' else 'Answers'}: {words}",
            keys,
            entry.hear,
            hints=() if entry.hear or keys[-1] in ("yes", "no") else (in_words(str(keys[-1])),),
            mark=mark,
            effect=self.resolver.effect(keys, entry.effect),
            response=response,
        )
        if entry.say:
            stock = self.everyday.stock("ack")
            self.speak(response, f"Responds to: {words}", keys, entry.say, stock=stock)

    def generic(self) -> None:
        for kind in (*_HEARD.split(), "offtopic", "unknown"):
            self.player[kind] = self.everyday.heard(kind)
        if self.resolver.spec.goals:
            self.player["whq:goal"] = self.everyday.heard("goal", "whq:goal")
        else:
            self.hear("whq:goal", "Asks what the character wants", ("goals",), ())
        for kind in _SPOKEN.split():
            self.character[kind] = self.everyday.spoken(kind)
