"""Clauses: the subject, the verb or copula, voice, negation, inversion and the order of the rest.

A clause's `form` is finite, question, indirect (an embedded question), relative, imperative, to,
bare, ing or participle. Its `gap` is a role that is understood, and `unsaid` the agreement of a
subject or gap that is understood.
"""

from __future__ import annotations

from abc import ABC
from typing import NamedTuple

from greenroom.wording import lexicon
from greenroom.wording.forest import EMPTY, Forest
from greenroom.wording.grammar import english
from greenroom.wording.grammar.builder import (
    SETTINGS,
    is_adverb,
    is_event,
    is_pronoun,
    once,
    spoken,
)
from greenroom.wording.grammar.dependents import are_same, asks, subject_of
from greenroom.wording.grammar.english import priors
from greenroom.wording.grammar.nouns import Agreeing
from greenroom.wording.grammar.ordering import CIRCUMSTANCES, Ordering
from greenroom.wording.grammar.verbs import FINITE, verb_group
from greenroom.wording.meaning import UNKNOWN, Edge, Meaning

_IMPERSONAL = ("be", "rain", "snow", "seem", "happen", "matter", "hurt")
_CONTRACTING = frozenset("do does did is are was were has have had could would should".split())


class Reading(NamedTuple):
    """One way to make a clause of a node."""

    kind: str
    """verb, passive, adj or noun."""
    subject: str
    """The role of the subject, or nothing."""


class Clauses(Ordering, ABC):
    @once
    def clause(self, node: Meaning, form: str, gap: str, unsaid: str) -> Forest:
        if not is_event(node):
            return self.noun(node, "alone")
        if node.operands() and not node.is_frame and not node.get("domain"):
            return self._coordinated(node, form, gap, unsaid)
        readings = _readings(node, form, gap, bool(unsaid))
        shape = " ".join(sorted(role for role, _ in node.edges if role.startswith("ARG")))
        cues = (node.lemma, f"{node.lemma} {shape}", f"{form} {shape} {gap}")

        def build(name: str) -> Forest:
            kind, _, subject = name.partition(" ")
            return self._simple(node, Reading(kind, subject), form, gap, unsaid)

        return self.pick("reading", cues, readings, build)

    def _coordinated(self, node: Meaning, form: str, gap: str, unsaid: str) -> Forest:
        operands = node.operands()
        first = subject_of(operands[0])
        items = [self.clause(operands[0], form, gap, unsaid)]
        for each in operands[1:]:
            shared = are_same(subject_of(each), first)
            table = priors("said:0 unsaid:0.5" if shared and form in FINITE else "said:0")
            agreement = unsaid or (
                next(iter(self.nouns(first, "subject", "subject"))) if first else ""
            )
            items.append(
                self.pick(
                    "ellipsis",
                    (node.concept, each.lemma),
                    table,
                    lambda way, each=each, shared=shared, agreement=agreement: self.clause(  # type: ignore[misc]
                        each,
                        form,
                        "",
                        agreement if way == "unsaid" or (shared and form not in FINITE) else "",
                    ),
                )
            )
        whole = self.join("not" if node.get("polarity") else "", self.listed(node, items, "clause"))
        rest = [edge for edge in node.edges if not edge[0].startswith("op")]
        return self.arranged(node, rest, "verb", lambda middle: self.join(middle, whole), True)

    def _simple(self, node: Meaning, reading: Reading, form: str, gap: str, unsaid: str) -> Forest:
        kind, role = reading
        subject = node.get(role)
        edges = [edge for edge in node.edges if edge[1] is not subject or edge[0] != role]
        lemma, _, particle = node.lemma.partition("-")
        complement = self.join(spoken(particle))
        patient = node.get("ARG1")
        if particle and kind == "verb" and role != "ARG1" and patient and is_pronoun(patient):
            edges = [edge for edge in edges if edge[0] != "ARG1"]  # Pick it up, not pick up it.
            complement = self.join(self.dependent(patient, "ARG1", node, kind), complement)
        equals: Agreeing = {}
        subjects: Agreeing = {unsaid or "one": EMPTY}
        fronted = EMPTY
        if kind in ("adj", "noun"):
            predicate, edges = _split(node, kind, edges)
            lemma, complement = "be", self._predicate(predicate, kind)
            if form in ("question", "indirect") and subject and asks(predicate):
                fronted, complement = complement, EMPTY
            elif form == "question" and subject and subject.concept == UNKNOWN and kind == "noun":
                fronted, subject, complement = self.noun(subject, role), predicate, EMPTY
            elif kind == "noun" and subject:
                equals, complement = self.nouns(predicate, "predicate", "object"), EMPTY
                if subject.concept in ("i", "you") and "one" in equals:
                    equals = dict.fromkeys(("i", "many"), equals["one"])
            if form == "bare" and subject and not unsaid and not node.get("polarity"):
                lemma = ""  # It made him sad.
        understood = (gap and role == gap) or (unsaid and not gap) or form == "imperative"
        if form == "imperative" and subject and subject.concept not in ("you", "we"):
            edges.append(("apposition", subject))
        elif subject and not understood:
            if kind != "noun" and is_event(subject) and subject.size > 2 and form in FINITE:
                edges.append(("ARG1", subject))
                subjects = {"one": self.join("it")}
            elif role == "ARG0" and subject.concept == UNKNOWN and not subject.edges:
                subjects = {"one": self._question_phrase(node, role, subject)[0]}
            else:
                subjects = self.nouns(subject, "subject", "subject" if form in FINITE else "object")
        elif form in FINITE and not understood:
            subjects = {
                "one": self.join(
                    "one" if reading == ("verb", "") and lemma not in _IMPERSONAL else "it"
                )
            }
        if gap.startswith("ARG") and gap != role:
            complement = self.join(complement, english.GOVERNED.get((node.lemma, gap), ""))
        if (
            form in ("question", "indirect")
            and fronted is EMPTY
            and not (subject and asks(subject))
        ):
            for edge in edges:
                if edge[0] not in SETTINGS and asks(edge[1]):
                    edges.remove(edge)
                    fronted, stranded = self._question_phrase(node, *edge)
                    complement = self.join(complement, stranded)
                    break
        inverted = form == "question" and not (subject and asks(subject) and fronted is EMPTY)
        hortative = form == "imperative" and subject is not None and subject.concept == "we"

        def core(middle: Forest) -> Forest:
            # A noun after `be` has its subject's number, where both can.
            pairs = [({n: subjects[n]}, equals[n]) for n in subjects if n in equals]
            pairs = pairs or [(subjects, self.any_of(equals.values()) if equals else EMPTY)]
            verbs = self.any_of(
                [
                    self.join(self._verbs(node, lemma, kind, form, some, middle, inverted), noun)
                    for some, noun in pairs
                ]
            )
            return self.join("let us" if hortative else fronted, verbs, complement)

        return self.arranged(node, edges, kind, core, form in ("finite", "question", "imperative"))

    def _predicate(self, node: Meaning, kind: str) -> Forest:
        if kind == "noun":
            return self.noun(node, "predicate")
        if node.operands() and node.lemma in english.PREPOSITIONS:
            return self.dependent(node, "mod", node, "noun")
        return self.quality(node, "adj")

    def _question_phrase(self, head: Meaning, role: str, child: Meaning) -> tuple[Forest, str]:
        """What moves to the front, and the preposition that it leaves behind."""
        stranded = english.GOVERNED.get((head.lemma, role), "")
        if child.concept != UNKNOWN:
            if child.text("degree") == UNKNOWN:
                return self.modifier(child, "adv"), ""
            if not role.startswith("ARG") and role != "time":
                return self.dependent(child, role, head, "verb"), ""
            return self.noun(child, role), stranded
        if child.edges:
            return self.noun(child, role), stranded
        table = priors(english.QUESTION_WORDS.get(role, "what:0 who:-2.5 where:-2.5 how:-3"))
        return self.word("question", (role, f"{role} {head.lemma}"), table), stranded

    def _verbs(
        self,
        node: Meaning,
        lemma: str,
        kind: str,
        form: str,
        subjects: Agreeing,
        middle: Forest,
        inverted: bool,
    ) -> Forest:
        negated, modal = node.text("polarity") == "-", node.text("modal")
        tense = node.text("tense") or self.tense
        middle = self.join(middle, "not" if node.get("inner-polarity") else "")
        stated = node.text("aspect")
        aspects = f"{stated}:0" if stated in ("perfect", "progressive") else "simple:0"
        if form in FINITE and not modal and not node.get("tense") and not node.get("aspect"):
            aspects += " perfect:-4" + (" progressive:-4" if kind == "verb" else "")
            aspects += " will:-1" if node.get("condition") else ""

        def build(aspect: str, word: str) -> Forest:
            groups = []
            for agreement, subject in subjects.items():
                helper = "will" if aspect == "will" else modal
                auxiliary, rest = verb_group(
                    word,
                    form,
                    tense,
                    agreement,
                    helper,
                    aspect,
                    kind == "passive",
                    negated or inverted,
                )
                negation = self.join("not" if negated else "")
                if negated and auxiliary in _CONTRACTING and not inverted:
                    negation = self.word("not", (auxiliary,), priors("not:0 n't:-1"))
                opening = (auxiliary, subject) if inverted else (subject, auxiliary)
                groups.append(self.join(*opening, negation, middle, rest))
            return self.any_of(groups)

        cues = (
            tense,
            node.lemma,
            f"{kind} {form}",
            node.text("time"),
            str(bool(node.get("condition"))),
        )
        return self.pick(
            "verb",
            (),
            self.lemmas(lemma),
            lambda word: self.pick("aspect", cues, priors(aspects), lambda name: build(name, word)),
        )


def _split(node: Meaning, kind: str, edges: list[Edge]) -> tuple[Meaning, list[Edge]]:
    """What belongs to the adjective or noun after `be`, and what to the clause."""

    def inner(role: str, child: Meaning) -> bool:
        if kind == "adj":
            return role in ("degree", "word") or (
                role[:2] == "op" and node.lemma in english.PREPOSITIONS
            )
        adverb = role == "mod" and is_adverb(child) and child.lemma not in english.PREDETERMINERS
        return not adverb and role not in {"polarity", "mode", "modal", "tense", *CIRCUMSTANCES}

    own = tuple(edge for edge in edges if inner(*edge))
    if kind == "adj" and node.get("compared-to") and not node.get("degree"):
        own += (("degree", Meaning("more")),)
    predicate = Meaning(node.concept, own, node.variable, node.literal)
    return predicate, [edge for edge in edges if not inner(*edge)]


def _readings(node: Meaning, form: str, gap: str, unsaid: bool) -> dict[str, float]:
    """Each reading's kind and subject, with its prior."""
    kinds = frozenset() if node.literal else lexicon.classes(node.lemma.partition("-")[0])
    if node.get("domain"):
        if node.lemma in english.PREPOSITIONS or is_adverb(node.without("domain")):
            return {"adj domain": 0.0}
        if "adj" not in kinds or node.get("poss") or node.concept in english.STANDALONE:
            return {"noun domain": 0.0} | ({"adj domain": -1.0} if node.is_frame else {})
        return {"adj domain": 0.0} | ({"noun domain": -1.0} if "noun" in kinds else {})
    roles = sorted({r for r in (*dict(node.edges), gap) if r[:3] == "ARG" and r[3:].isdigit()})
    first = roles[0] if roles else ""
    found = {}
    if form == "imperative" and first != "ARG0" and "verb" in kinds:
        # The one who is told to sit down may be ARG1, but the door that is to be opened is not.
        return {f"verb {first if node.text(first) in ('you', 'we') else ''}": 0.0}
    if "adj" in kinds:
        found[f"adj {first}"] = -2.5 if "verb" in kinds and first == "ARG0" else 0.5
    elif len(roles) == 1 and lexicon.derived(node.lemma, "adj"):
        found[f"adj {first}"] = -3.5
    if "verb" not in kinds and "adj" in kinds:
        return found
    if first == "ARG0":
        found["verb ARG0"] = 0.0
        if "ARG1" in roles and form != "imperative" and not (unsaid and not gap) and gap != "ARG0":
            found["passive ARG1"] = 3.0 if form == "participle" else -4.0
    elif not first:
        found["verb "] = 0.0
    else:
        intransitive = node.lemma.partition("-")[0] in english.INTRANSITIVE or node.lemma == "be"
        found[f"verb {first}"] = 0.0 if intransitive else -2.0
        if node.lemma != "be":
            found[f"passive {first}"] = -4.0 if intransitive else 0.0
        if not unsaid and node.lemma != "be":
            found["verb "] = -3.5 if form in FINITE or intransitive else 1.0
    return found
