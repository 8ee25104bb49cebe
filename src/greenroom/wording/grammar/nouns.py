"""Noun phrases: pronouns, names, number, articles, possessors and modifiers."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from greenroom.wording import lexicon
from greenroom.wording.forest import EMPTY, Forest
from greenroom.wording.grammar import english
from greenroom.wording.grammar.builder import (
    SETTINGS,
    Builder,
    is_adverb,
    is_event,
    is_light,
    is_pronoun,
    once,
    spoken,
)
from greenroom.wording.grammar.english import DETERMINERS, PRONOUNS, priors
from greenroom.wording.grammar.rewriting import spelled
from greenroom.wording.meaning import UNKNOWN, Meaning

Agreeing = dict[str, Forest]
"""A phrase's wordings, by the agreement that they ask of a verb."""


@dataclass(slots=True)
class _Parts:
    outer: list[Forest] = field(default_factory=list)
    """What comes before even the article, as `all` does."""
    determiner: tuple[Forest | None, Forest | None] | None = None
    """Before a singular and before a plural, or None where it cannot stand."""
    owner: tuple[str, Meaning] | None = None
    count: str = ""
    before: list[tuple[int, Forest]] = field(default_factory=list)
    after: list[tuple[str, Meaning]] = field(default_factory=list)
    cue: str = ""


class Nouns(Builder, ABC):
    @abstractmethod
    def postmodifier(self, child: Meaning, role: str, head: Meaning, agreement: str) -> Forest: ...

    @abstractmethod
    def clause(self, node: Meaning, form: str, gap: str, unsaid: str) -> Forest: ...

    def noun(self, node: Meaning, place: str, case: str = "object") -> Forest:
        return self.any_of(self.nouns(node, place, case).values())

    @once
    def nouns(self, node: Meaning, place: str, case: str) -> Agreeing:
        """`place` is the role that the phrase fills. `case` is a field of `Pronoun`."""
        if is_pronoun(node):
            return self._pronoun(node, case)
        if node.concept in english.CONJUNCTIONS and node.operands():
            items = [self.noun(each, place, case) for each in node.operands()]
            rest = [(r, c) for r, c in node.edges if not r.startswith("op") and r not in SETTINGS]
            after = [self.postmodifier(child, role, node, "many") for role, child in rest]
            negation = "not" if node.get("polarity") else ""
            return {"many": self.join(negation, self.listed(node, items), *after)}
        if node.literal and not node.edges and node.concept[:1].isdigit():
            return {"one": self.number(node, place)}
        if node.lemma in english.PREPOSITIONS and node.operands():
            return {"one": self.postmodifier(node, "mod", node, "one")}
        if node.concept in ("person", "thing") and not node.get("name"):
            return self._nominalized(node, place, case)
        return self._common(node, place, case)

    def settle_numbers(self, meaning: Meaning) -> None:
        """Fix the number of whatever is mentioned twice, so that its pronoun agrees with it."""
        repeated = {node.variable for node in meaning.walk() if node.again}
        for node in meaning.walk():
            if node.variable not in repeated or node.again:
                continue
            amount, pair = node.text("quant"), DETERMINERS.get(node.text("mod"), ("this", "these"))
            counted = amount not in ("", "1", "one") and node.lemma not in english.MASS_NOUNS
            if counted or not pair[0] or node.concept == "and" or node.text("number") == "plural":
                number = "many"
            elif amount or not pair[1] or node.get("name") or node.get("number"):
                number = "one"
            else:
                number = self.chooser.options("plural", (node.lemma,), _usual_numbers(node))[0].name
            self.referents[node.variable] = number

    def listed(self, node: Meaning, items: list[Forest], cue: str = "noun") -> Forest:
        """`a , b and c`."""
        word = {"either": "or", "neither": "nor"}.get(node.concept, node.concept)
        if len(items) == 1:
            return self.join(word, items[0])
        table = {word: 0.0, f", {word}": 0.5 if word == "but" else -1.0}
        last = self.word("list", (cue, f"{cue} {len(items) > 2}"), table, items[-1])
        commas = [part for item in items[:-2] for part in (item, ",")]
        return self.join("" if word == node.concept else node.concept, *commas, items[-2], last)

    def _pronoun(self, node: Meaning, case: str) -> Agreeing:
        lemma = node.lemma
        if lemma in PRONOUNS or lemma == "one":
            pronoun = PRONOUNS.get(lemma) or english.Pronoun(
                "one", "one", "one 's", "oneself", "one"
            )
            return {pronoun.agreement: self.join(getattr(pronoun, case))}
        table = "it:0 they:-1 he:-2 she:-3"
        if lemma in english.PEOPLE or lemma in english.CONJUNCTIONS:
            table = "she:0" if lemma in english.WOMEN else "he:0 they:-2"
            table = table if lemma in english.WOMEN | english.MEN else "they:0 he:-1 she:-2"
        if (number := self.referents.get(node.variable)) == "many":
            table = "they:0"
        elif number and lemma != "person":
            table = re.sub(r"they:\S+", "", table)
        found: dict[str, list[tuple[float, object, Forest]]] = {}
        for name, weight, label in self.chooser.options("pronoun", (lemma,), priors(table)):
            option = weight, label, self.join(getattr(PRONOUNS[name], case))
            found.setdefault(PRONOUNS[name].agreement, []).append(option)
        return {agreement: self.grove.either(options) for agreement, options in found.items()}

    def _nominalized(self, node: Meaning, place: str, case: str) -> Agreeing:
        """A person who teaches is a teacher, and the thing that you said is what you said."""
        inverse = [
            e for e in node.edges if e[0].endswith("-of") and e[1].is_frame and not e[1].again
        ]
        if not inverse:
            return self._common(node, place, case)
        role, event = edge = inverse[0]
        others = tuple(each for each in node.edges if each is not edge)
        agent = node.concept == "person" and role == "ARG0-of"
        made = lexicon.derived(event.lemma, "agent" if agent else "noun")
        table = {"plain": 0.0}
        if (
            "verb" in lexicon.classes(event.lemma)
            and not {"polarity", "modal"} & dict(event.edges).keys()
        ):
            nounlike = made or (not agent and "noun" in lexicon.classes(event.lemma))
            table |= {"noun": 1.0 if event.size < 3 else -1.0} if nounlike else {}
        if node.concept == "thing" and not others:
            table["what"] = 1.5 if event.edges else -2.0
        found: dict[str, list[tuple[float, object, Forest]]] = {}
        cues = (node.concept, event.lemma, f"{role} {min(event.size, 4)}")
        for name, weight, label in self.chooser.options("nominal", cues, table):
            if name == "what":
                asked = {"manner-of": "how", "location-of": "where"}.get(role, "what")
                phrases = {"one": self.join(asked, self.clause(event, "relative", role[:-3], ""))}
            elif name == "noun":
                word = made[0] if agent else event.concept
                phrases = self._common(Meaning(word, event.edges + others), place, case)
            else:
                phrases = self._common(node, place, case)
            for agreement, forest in phrases.items():
                found.setdefault(agreement, []).append((weight, label, forest))
        return {agreement: self.grove.either(options) for agreement, options in found.items()}

    def _common(self, node: Meaning, place: str, case: str) -> Agreeing:
        parts = self._parts(node.without("name"))
        fixed = self._fixed(node, case)
        numbers = _usual_numbers(node)
        if fixed:
            numbers = {fixed[0]: 0.0}
        elif stated := parts.count or {"plural": "many", "singular": "one"}.get(
            node.text("number")
        ):
            numbers = {stated: 0.0}
        elif parts.determiner and None in parts.determiner:
            numbers = {"many" if parts.determiner[0] is None else "one": 0.0}
        elif node.variable in self.referents:
            numbers = {self.referents[node.variable]: 0.0}
        elif parts.outer and node.text("mod") == "all":
            numbers["many"] += 3
        cues = (node.lemma, place, parts.cue, f"{node.lemma} {parts.cue}")
        phrases = {}
        for number, weight, label in self.chooser.options("plural", cues, numbers):
            head = fixed[1] if fixed else self._head(node, number)
            before = [forest for _, forest in sorted(parts.before, key=lambda item: item[0])]
            after = [self.postmodifier(child, role, node, number) for role, child in parts.after]
            core = self.join(*before, head)
            whole = self._determined(node, parts, core, number, place, bool(fixed))
            phrases[number] = self.grove.either(
                [(weight, label, self.join(*parts.outer, whole, *after))]
            )
        return phrases

    def _fixed(self, node: Meaning, case: str) -> tuple[str, Forest] | None:
        """The agreement and words of a head that takes no article and no plural ending."""
        if name := node.get("name"):
            text = " ".join(part.concept for part in name.operands() or [name])
            return "one", self.join(spoken(node.lemma) if text[:1].isdigit() else "", text)
        if node.literal:
            last = node.concept.rpartition(" ")[2]
            return "many" if lexicon.is_plural(last) else "one", self.join(node.concept)
        if node.concept in PRONOUNS:
            return next(iter(self._pronoun(node, case).items()))
        if node.concept == UNKNOWN:
            return "one", self.join(node.text("word") or "what")
        if node.concept in english.STANDALONE | english.INTERJECTIONS or (
            is_adverb(node) and "noun" not in lexicon.classes(node.lemma)
        ):
            many = node.concept in ("these", "those", "many", "both")
            return "many" if many else "one", self.join(spoken(node.lemma))
        return None

    def _head(self, node: Meaning, number: str) -> Forest:
        lemma, _, particle = node.lemma.partition("-") if node.is_frame else (node.lemma, "", "")
        forms, kinds = self.lemmas(lemma), lexicon.classes(lemma)
        if node.is_frame:
            made = [
                *lexicon.derived(lemma, "noun"),
                *([lexicon.verb(lemma).gerund] * ("verb" in kinds)),
            ]
            forms = {word: -1.0 - rank / 2 for rank, word in enumerate(dict.fromkeys(made))}
            forms[lemma] = 0.0 if "noun" in kinds else -6.0

        def inflected(word: str) -> Forest:
            *first, last = spoken(word).split() or [word]
            return self.join(*first, lexicon.plural(last) if number == "many" else last, particle)

        return self.pick("noun", (lemma,), forms, inflected)

    def _determined(
        self, node: Meaning, parts: _Parts, core: Forest, number: str, place: str, fixed: bool
    ) -> Forest:
        many = number == "many"
        given = parts.determiner and (parts.determiner[many] or parts.determiner[not many])

        def with_article(tail: Forest) -> Forest:
            if given:
                return self.join(given, core, tail)
            if fixed or (node.get("mod") and node.text("mod")[:1].isdigit()):
                return self.join(core, tail)
            table = "the:0 _:0" if many else "the:0 a:-0.5 _:-3"
            if parts.count:
                table = "_:0 the:-2.5"
            elif not many and (node.lemma in english.MASS_NOUNS or not lexicon.classes(node.lemma)):
                table = "the:0 _:0 a:-2"
            elif place == "predicate" and not node.edges:
                table = "_:0 the:-2" if many else "a:0 the:-2 _:-3"
            shape = f"{parts.after[0][0] if parts.after else ''} {tail is not EMPTY}"
            cues = (
                node.lemma,
                place,
                parts.cue,
                shape,
                f"{node.lemma} {parts.cue}",
                str(node.is_frame),
            )

            def article(word: str) -> Forest:
                chosen = self.any_of([self.join("a"), self.join("an")]) if word == "a" else word
                return self.join(chosen, core, tail)

            return self.pick(f"article {number} {bool(parts.count)}", cues, priors(table), article)

        if parts.owner is None:
            return with_article(EMPTY)
        role, owner = parts.owner
        short = is_pronoun(owner)

        def owned(way: str) -> Forest:
            if way == "of":
                return with_article(self.join("of", self.noun(owner, role)))
            if short:
                return self.join(self.noun(owner, role, "possessive"), core)
            marks = {"one": "'s", "many": "'", "i": "'s"}
            phrases = self.nouns(owner, "owner", "object").items()
            return self.join(self.any_of([self.join(f, marks[n]) for n, f in phrases]), core)

        definite = not given or node.text("det") == "the"
        table = "of:0" if fixed or not definite else "s:0" if short else "of:0 s:-0.5"
        return self.pick("owner", (owner.lemma, str(min(owner.size, 4))), priors(table), owned)

    def _parts(self, node: Meaning) -> _Parts:
        parts = _Parts()
        if det := node.get("det"):
            parts.determiner = (self.join(det.concept.strip("-")),) * 2
        elif node.get("polarity"):
            bare = node.concept in PRONOUNS or node.concept in english.STANDALONE or is_adverb(node)
            if (
                bare
                or node.get("poss")
                or node.text("quant")
                or "adj" in lexicon.classes(node.lemma)
            ):
                parts.outer.append(self.join("not"))
            else:
                parts.determiner = (self.join("no"),) * 2
        for role, child in node.edges:
            if role not in SETTINGS and not self._placed(parts, node, role, child):
                parts.after.append((role, child))
        parts.after.sort(
            key=lambda edge: (edge[0].endswith("-of"), is_event(edge[1]), edge[1].size)
        )
        return parts

    def _placed(self, parts: _Parts, node: Meaning, role: str, child: Meaning) -> bool:
        """Put a modifier before the noun, if that is where it goes."""
        lemma, describes = child.lemma, role in ("mod", "quant", "ord", "degree")
        pair = DETERMINERS.get(lemma) if describes and not child.edges else None
        if child.concept == UNKNOWN and role in ("mod", "quant", "poss"):
            word = "whose" if role == "poss" else child.text("word") or "which"
            mass = node.lemma in english.MASS_NOUNS
            pair = (
                (word, word) if role != "quant" else ("how much", "") if mass else ("", "how many")
            )
        if pair and parts.determiner is None:
            one, many = (self.join(word) if word else None for word in pair)
            parts.determiner = one, many
        elif role in ("poss", "part-of") or (role == "ARG0" and not is_event(child)):
            if parts.owner:
                return False
            parts.owner = role, child
        elif describes and lemma in english.PREDETERMINERS and not child.operands():
            parts.outer.append(self.intensifier(child))
        elif describes and lemma in english.INTERJECTIONS:
            parts.outer.append(self.join(lemma, ","))
        elif role == "quant":
            self._quantify(parts, child)
        elif child.literal:
            if role != "mod" or lemma[:1].isdigit():
                return False
            parts.before.append((4, self.join(lemma)))
        elif (
            child.again or not is_light(child) or child.get("polarity") or child.concept in PRONOUNS
        ):
            return False
        elif describes or role in ("ARG1-of", "ARG0-of", "consist-of"):
            kinds = lexicon.classes(lemma)
            if node.concept in english.STANDALONE or (is_adverb(child) and "adj" not in kinds):
                return False
            if role.startswith("ARG") and "adj" not in kinds and not lexicon.derived(lemma, "adj"):
                return False
            word = (
                spoken(lemma)
                if "noun" in kinds and not child.is_frame and "adj" not in kinds
                else ""
            )
            rank = 1 if role == "ord" or lemma in ("other", "same", "own") else 4 if word else 3
            parts.before.insert(0, (rank - bool(child.edges), self.quality(child, "adj", word)))
        else:
            return False
        parts.cue = parts.cue or (role if role != "mod" else child.text("degree") or lemma)
        return True

    def _quantify(self, parts: _Parts, amount: Meaning) -> None:
        if amount.concept == "multiple":
            unit = spelled(amount.text("op1")).removeprefix("one ")
            parts.count, parts.determiner = "many", (EMPTY, EMPTY)
            parts.before.append((2, self.join(f"{unit}s of" if unit.isalpha() else "many")))
        elif amount.literal or amount.concept == "one" or amount.operands():
            parts.count = "one" if amount.concept in ("1", "one") else "many"
            inner = [self.noun(each, "quant") for each in amount.operands()]
            if amount.concept in english.CONJUNCTIONS and inner:
                parts.before.append((2, self.listed(amount, inner)))
            elif inner:
                parts.before.append((2, self.join(spoken(amount.lemma), *inner)))
            else:
                parts.before.append((2, self.number(amount, "quant")))
        elif amount.lemma in DETERMINERS or "noun" not in lexicon.classes(amount.lemma):
            parts.before.append((2, self.intensifier(amount)))
            parts.determiner = parts.determiner or (EMPTY, EMPTY)
        elif amount.lemma == "little":
            parts.determiner = (self.intensifier(amount), None)
        else:
            parts.outer.append(self.join(self.noun(amount, "quant"), "of"))
            parts.determiner = parts.determiner or (EMPTY, EMPTY)


def _usual_numbers(node: Meaning) -> dict[str, float]:
    return {"one": 0.0, "many": -3.0 if node.lemma in english.MASS_NOUNS else -1.5}
