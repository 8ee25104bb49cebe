"""How a role's filler hangs on its head: by a preposition, as an adverb, or as a clause."""

from __future__ import annotations

from abc import ABC

from greenroom.wording import lexicon
from greenroom.wording.forest import Forest
from greenroom.wording.grammar import english
from greenroom.wording.grammar.builder import (
    SETTINGS,
    is_adverb,
    is_event,
    is_light,
    is_quality,
    once,
    spoken,
)
from greenroom.wording.grammar.english import PRONOUNS, priors
from greenroom.wording.grammar.nouns import Nouns
from greenroom.wording.meaning import UNKNOWN, Meaning

_ADVERBIAL = ("manner", "mod", "degree", "time", "frequency", "extent", "direction", "quant", "ord")
_RELATIVES = {"location": "where:0", "time": "when:0 that:-1 _:-1", "cause": "why:0"}


def subject_of(node: Meaning) -> Meaning | None:
    """Who does it, or what it is said of."""
    if node.concept in english.CONJUNCTIONS and (operands := node.operands()):
        return subject_of(operands[0])
    found = node.get("domain") or node.get("ARG0")
    if found is None and (node.lemma in english.INTRANSITIVE or is_quality(node)):
        return node.get("ARG1")
    return found


def are_same(one: Meaning | None, other: Meaning | None) -> bool:
    """Whether `one` only mentions `other` again, and so may go unsaid."""
    if one is None or other is None or one.edges:
        return False
    return one.variable == other.variable != "" or one.concept == other.concept in PRONOUNS


def asks(node: Meaning) -> bool:
    """Whether the node is a question word, or a phrase with one."""
    inner = (
        child.concept for role, child in node.edges if role in ("mod", "quant", "degree", "poss")
    )
    return node.concept == UNKNOWN or UNKNOWN in inner


class Dependents(Nouns, ABC):
    def dependent(self, child: Meaning, role: str, head: Meaning, kind: str) -> Forest:
        """The filler with its function words. `kind` is the head's: verb, passive, adj or noun."""
        subject = subject_of(child) or (child.get("ARG1") if child.is_frame else None)
        if any(are_same(subject, other) for _, other in head.edges):
            shares = "shared"
        else:
            shares = "own" if subject_of(child) else "patient" if subject else "none"
        doer = head.get("ARG0")
        reflexive = role != "ARG0" and kind == "verb" and child.again and are_same(child, doer)
        return self._dependent(child, role, head.lemma, kind, "self" if reflexive else shares)

    @once
    def _dependent(self, child: Meaning, role: str, head: str, kind: str, shares: str) -> Forest:
        if role.startswith("not-"):
            return self.join("not", self._dependent(child, role[4:], head, kind, shares))
        if role.endswith("-of") and role.startswith("ARG") and not child.again:
            return self._comment(child, role)
        if child.lemma in english.PREPOSITIONS and child.operands():
            return self._prepositional(child)
        if child.concept in english.CONJUNCTIONS and not is_event(child):
            items = child.operands()
            if (
                items
                and child.size == 1 + sum(i.size for i in items)
                and all(map(is_adverb, items))
            ):
                return self.listed(child, [self.modifier(item, "adv") for item in items])
        if is_adverb(child) and (
            not role.startswith("ARG") or child.concept not in english.STANDALONE
        ):
            return self.modifier(child, "adv")
        if is_event(child):
            return self._embedded(child, role, head, kind, shares)
        kinds = frozenset() if child.literal or child.again else lexicon.classes(child.lemma)
        if "adj" in kinds and not child.get("number") and child.concept not in english.STANDALONE:
            adverbial = role in _ADVERBIAL and kind != "noun"
            table = {"quality": 0.0} | ({"noun": -0.5} if "noun" in kinds else {})
            return self.pick(
                "adjective",
                (role, child.lemma),
                table,
                lambda way: (
                    self._marked(child, role, head, kind, shares)
                    if way == "noun"
                    else self.modifier(child, "adv" if adverbial else "adj")
                ),
            )
        return self._marked(child, role, head, kind, shares)

    @once
    def modifier(self, node: Meaning, kind: str) -> Forest:
        """An adjective or an adverb with all that hangs on it."""
        before, after = [self.join("not" if node.get("polarity") else "")], []
        for role, child in node.edges:
            if role in ("mod", "quant") and is_adverb(child) and child.lemma != "else":
                before.append(self.intensifier(child))
            elif role == "quant":
                before.append(self.noun(child, role))
            elif role not in SETTINGS and role != "degree" and not child.again:
                after.append(self.dependent(child, role, node, "adj"))
        word = "ago" if node.lemma == "before" and node.get("quant") else ""
        return self.join(*before, self.quality(node, kind, word), *after)

    def postmodifier(self, child: Meaning, role: str, head: Meaning, agreement: str) -> Forest:
        if child.literal and role == "mod":
            return self.number(child, "label")
        if role.endswith("-of") and is_event(child) and not role.startswith(("prep", "consist")):
            return self._relative(child, role[:-3], head.lemma, agreement)
        if role in ("domain", "apposition"):
            inner = (
                self.clause(child, "finite", "", "") if is_event(child) else self.noun(child, role)
            )
            return self.join(",", inner, ",")
        return self.dependent(child, role, head, "noun")

    def markers(self, role: str, head: str, kind: str) -> dict[str, float]:
        """The prepositions for a role, with their priors."""
        if role.startswith("prep-"):
            return {spoken(role[5:]): 0.0}
        governed = english.GOVERNED.get((head, role))
        if kind in ("noun", "adj") and role in ("ARG1", "mod", "poss", "part-of", "domain"):
            table = {governed or "of": 0.0}
        elif governed is not None:
            table = {governed: 0.0}
        else:
            fallback = "of:0" if kind == "noun" or role.endswith("-of") else "_:0"
            table = priors(english.MARKERS.get(role, fallback))
        return english.ANY_PREPOSITION | table if role.startswith("ARG") else table

    def _marked(self, child: Meaning, role: str, head: str, kind: str, shares: str) -> Forest:
        phrase = self.noun(child, role, "reflexive" if shares == "self" else "object")
        if child.get("bare") or role.startswith("op"):
            return phrase
        if child.get("marker") and role == "time":
            return self.join(child.text("marker"), phrase)
        cues: tuple[str, ...] = (f"{role} {kind}", f"{role} {head} {kind}", f"{role} {child.lemma}")
        if role == "time":
            cues += (child.text("mod"),)
        return self.word("marker", cues, self.markers(role, head, kind), phrase)

    def _prepositional(self, node: Meaning) -> Forest:
        operands = node.operands()
        rest = [(r, c) for r, c in node.edges if not r.startswith("op") and r not in SETTINGS]
        before = [self.intensifier(c) if is_adverb(c) else self.noun(c, r) for r, c in rest]
        if node.lemma == "before" and operands[0].concept == "now" and before:
            return self.join(*before, "ago")
        items = [
            self._dependent(each, "op1", node.lemma, "preposition", "own") for each in operands
        ]
        inner = self.listed(Meaning("and"), items) if len(items) > 1 else items[0]
        return self.join("not" if node.get("polarity") else "", *before, spoken(node.lemma), inner)

    def _comment(self, event: Meaning, role: str) -> Forest:
        """What is said of a whole clause: an adverb, or else `which …`."""
        table = {"which": 0.0}
        if is_light(event) or (is_quality(event) and role == "ARG1-of"):
            table["adverb"] = 3.0 if is_quality(event) else 1.0
        if role == "ARG0-of":
            table["ing"] = 0.0

        def build(way: str) -> Forest:
            if way == "adverb":
                return self.modifier(event, "adv")
            form, word = ("ing", ",") if way == "ing" else ("relative", ", which")
            return self.join(word, self.clause(event, form, role[:-3], ""))

        return self.pick("comment", (role, event.lemma), table, build)

    @once
    def _relative(self, event: Meaning, gap: str, head: str, agreement: str) -> Forest:
        table = {"relative": 0.0}
        if not event.get("modal"):
            if gap == "ARG0":
                table |= {"ing": -1.5, "to": -3.0}
            elif gap == "ARG1":
                table |= {"participle": -3.0 if event.get("ARG0") else 0.5, "to": -3.0}

        def build(form: str) -> Forest:
            body = self.clause(event, form, gap, agreement)
            if form != "relative":
                return body
            if gap in _RELATIVES or not gap.startswith("ARG"):
                words = _RELATIVES.get(gap, "in_which:0 that:-1")
            elif gap == "ARG0" or not event.get("ARG0"):
                person = head in english.PEOPLE or head in PRONOUNS
                words = "who:0 that:-2 ,_who:-2" if person else "that:0 which:-1 ,_which:-2 who:-3"
            else:
                words = "that:0 _:-0.5 which:-1.5"
            return self.word("relative", (gap, head), priors(words), body)

        cues = (f"{gap} {bool(event.get('ARG0'))}", event.lemma, str(min(event.size, 4)))
        return self.pick("reduced", cues, table, build)

    def _embedded(self, event: Meaning, role: str, head: str, kind: str, shares: str) -> Forest:
        if role.startswith("ARG") and head in english.ASKING | english.SAYING:
            if any(asks(child) for _, child in event.edges):
                return self.clause(event, "indirect", "", "")
            if event.text("mode") == "interrogative":
                return self.join("whether", self.clause(event, "finite", "", ""))
        unsaid = "one" if shares == "shared" else ""
        cues: tuple[str, ...] = (
            f"{role} {shares}",
            f"{role} {head} {shares}",
            f"{role} {kind}",
            event.lemma,
        )
        cues += (f"{shares} {min(event.size, 4)}",)

        def build(form: str) -> Forest:
            if form == "noun":
                return self._marked(event, role, head, kind, shares)
            if form == "quality":
                return self.modifier(
                    event, "adv" if role in _ADVERBIAL and kind != "noun" else "adj"
                )
            if form == "without":
                return self.join(form, self.clause(event.without("polarity"), "ing", "", unsaid))
            body = self.clause(event, form, "", "" if form == "finite" else unsaid)
            if form == "finite":
                plain = "that:0 _:-0.5" if role.startswith("ARG") or kind == "noun" else "_:0"
                table = priors(english.SUBORDINATORS.get(role, plain))
                if role.startswith("prep-"):
                    table = self.markers(role, head, kind)
            elif form == "ing" and not role.startswith("op"):
                manner = {"manner": "by:0 _:0 ,:0", "time": "while:0 _:-1 when:-1"}.get(role)
                table = priors(manner) if manner else self.markers(role, head, kind)
            elif form == "to" and shares == "own" and not role.startswith("ARG"):
                table = priors("for:0")
            else:
                return body
            return self.word(f"link {form}", (role, f"{role} {head}"), table, body)

        return self.pick("form", cues, _forms(event, role, head, kind, shares), build)


def _forms(event: Meaning, role: str, head: str, kind: str, shares: str) -> dict[str, float]:
    """The priors of the shapes that an event can take in a role."""
    roles = {name for name, _ in event.edges}
    if event.text("form") in ("to", "ing", "bare", "finite"):
        return {event.text("form"): 0.0}
    if roles & {"modal", "mode", "tense"}:
        return {"finite": 0.0}
    forms = dict(
        priors(
            {
                "own": "finite:0 noun:-2.5 ing:-4 to:-4",
                "shared": "finite:-0.5 to:-1 ing:-1.5 noun:-2.5",
                "patient": "finite:-0.5 noun:-0.5 to:-1.5 ing:-1.5",
                "none": "noun:0 ing:-2 to:-2.5 finite:-4",
            }[shares]
        )
    )
    if "domain" in roles:
        del forms["noun"]
    elif roles & {"poss", "quant"} or (shares == "none" and "mod" in roles):
        forms["noun"] += 2
    if role.startswith("ARG"):
        if head in english.TAKES_INFINITIVE:
            forms["to"] = 0.5 if shares == "none" else 2.0
        elif head in english.TAKES_GERUND:
            forms["ing"] = 1.5
        elif shares != "none":
            forms["bare"] = 1.5 if head in english.TAKES_BARE else -5.0
    elif role == "condition":
        forms["finite"] = 1.5
        del forms["to"]
    elif role == "purpose":
        forms["to"] = 1.0 if shares != "own" else -1.0
    else:
        del forms["to"]
    if role == "manner" and "polarity" in roles:
        forms["without"] = 2.0
    elif role == "manner" or (kind == "preposition" and shares == "shared"):
        forms["ing"] += 1.5
    adverbial = role in _ADVERBIAL and kind != "noun"
    if shares in ("none", "shared") and event.concept not in english.CONJUNCTIONS:
        if is_quality(event):
            forms["quality"] = 1.5 if shares == "none" else 0.0
        elif shares == "none" or event.size < 3:
            forms["quality"] = 0.5 if adverbial and lexicon.derived(event.lemma, "adv") else -3.0
    return forms
