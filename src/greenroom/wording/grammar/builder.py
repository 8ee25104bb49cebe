"""What the grammar's rules share: the forest being built, its choices, and the smallest phrases."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import wraps
from typing import Any, TypeVar, cast

from greenroom.errors import GreenroomError
from greenroom.wording import lexicon
from greenroom.wording.choices import Chooser
from greenroom.wording.forest import EMPTY, Forest, Grove
from greenroom.wording.grammar import english
from greenroom.wording.grammar.rewriting import spelled
from greenroom.wording.meaning import UNKNOWN, Meaning

MAX_STEPS = 100_000

SETTINGS = frozenset(
    "polarity inner-polarity mode modal tense aspect form det number bare marker word".split()
)
"""Roles that shape a phrase and are not themselves phrases."""

Rule = TypeVar("Rule", bound=Callable[..., Any])


def once(rule: Rule) -> Rule:
    """Apply a rule once for the same arguments, which keeps a forest's size near its graph's."""

    @wraps(rule)
    def remembered(self: Builder, node: Meaning, *arguments: object) -> Any:
        key = rule, node, arguments, self.tense if node.edges else ""
        if (found := self.made.get(key)) is None:
            if len(self.made) + len(self.grove) > 4 * MAX_STEPS:
                raise GreenroomError("The graph has too many possible wordings. Split it up.")
            found = self.made[key] = rule(self, node, *arguments)
        return found

    return cast(Rule, remembered)


def is_event(node: Meaning) -> bool:
    """Whether the node can be a clause."""
    if node.concept in english.CONJUNCTIONS or node.concept in ("so", "because"):
        return any(map(is_event, node.operands()))
    return not node.again and (node.is_frame or node.get("domain") is not None)


def is_pronoun(node: Meaning) -> bool:
    return node.again or (node.concept in english.PRONOUNS and not node.edges)


def is_light(node: Meaning) -> bool:
    """Whether the node is one word, with at most a degree or a negation."""
    return all(role in ("degree", "polarity") for role, _ in node.edges)


def is_quality(node: Meaning) -> bool:
    kinds = lexicon.classes(node.lemma)
    return "adj" in kinds and not (node.is_frame and "verb" in kinds and node.get("ARG0"))


def is_adverb(node: Meaning) -> bool:
    if node.literal or node.again or node.get("domain") or node.get("ARG0") or node.get("ARG1"):
        return False
    plain = node.lemma in english.PREPOSITIONS or lexicon.classes(node.lemma) == {"adv"}
    return (plain or node.lemma in english.ADVERBS) and not (node.get("poss") or node.get("number"))


def spoken(lemma: str) -> str:
    return lemma.replace("-", " ")


class Builder:
    def __init__(self, chooser: Chooser, heard: Collection[str] = ()) -> None:
        self.chooser = chooser
        self.heard = heard
        """The words that the player has used."""
        self.grove = Grove()
        self.join = self.grove.join
        self.tense = "present"
        self.referents: dict[str, str] = {}
        """The number of each variable that is mentioned twice."""
        self.made: dict[object, Any] = {}

    def pick(
        self,
        kind: str,
        cues: tuple[str, ...],
        priors: Mapping[str, float],
        build: Callable[[str], Forest],
    ) -> Forest:
        """A choice among constructions. Only those worth trying are built."""
        options = self.chooser.options(kind, cues, priors)
        return self.grove.either([(o.weight, o.label, build(o.name)) for o in options])

    def word(
        self, kind: str, cues: tuple[str, ...], priors: Mapping[str, float], then: Forest = EMPTY
    ) -> Forest:
        """A choice among words, before the same phrase."""
        options = self.chooser.options(kind, cues, priors, words=True)
        return self.grove.either([(o.weight, o.label, self.join(o.name, then)) for o in options])

    def any_of(self, forests: Collection[Forest]) -> Forest:
        return self.grove.either([(0, None, forest) for forest in forests])

    def lemmas(self, lemma: str) -> dict[str, float]:
        """The lemma, or in its place the synonyms that the player has used."""
        for group in english.SYNONYMS if self.heard and lemma not in self.heard else ():
            if lemma in group and (used := {word: 0.0 for word in group if word in self.heard}):
                return used
        return {lemma: 0.0}

    def number(self, node: Meaning, role: str) -> Forest:
        words = spelled(node.concept)
        priors = {node.concept: -1.0 if role == "quant" else 1.0, words: 0.0}
        if words == node.concept:
            return self.join(words)
        named = {"digits": priors[node.concept], "words": 0.0}
        return self.pick(
            "number", (role,), named, lambda n: self.join(words if n == "words" else node.concept)
        )

    def quality(self, node: Meaning, kind: str, word: str = "") -> Forest:
        """An adjective or an adverb with its degree. The caller words its other roles."""
        if node.concept == UNKNOWN:
            return self.join("how")
        forms = {word: 0.0} if word else self._qualities(node.lemma, kind)
        degrees = [child for role, child in node.edges if role == "degree"]
        lemmas = {degree.lemma for degree in degrees}
        grade = next((d for d in ("most", "more") if d in lemmas), "")
        before: list[Forest] = []
        after: list[Forest] = []
        for degree in degrees:
            if degree.lemma == grade:
                before += [self.intensifier(c) for _, c in degree.edges if not c.literal]
            else:
                (after if degree.lemma == "enough" else before).append(self.intensifier(degree))
        if grade or (node.get("compared-to") and not degrees):
            forms = {
                lexicon.compared(form, grade or "more"): prior for form, prior in forms.items()
            }
        return self.join(*before, self.word(kind, (node.lemma,), forms), *after)

    def intensifier(self, node: Meaning) -> Forest:
        """A degree word, such as `very`, `a little` or `much too`."""
        fixed = {
            "little": "a little",
            "bit": "a bit",
            "lot": "a lot",
            "equal": "as",
            UNKNOWN: "how",
        }
        before = [
            self.join("not") if role == "polarity" else self.intensifier(child)
            for role, child in node.edges
            if role == "polarity" or role not in SETTINGS
        ]
        if node.literal or node.lemma in fixed:
            return self.join(*before, fixed.get(node.lemma, node.lemma))
        return self.join(
            *before, self.word("adv", (node.lemma,), self._qualities(node.lemma, "adv"))
        )

    def _qualities(self, lemma: str, kind: str) -> dict[str, float]:
        kinds, made = lexicon.classes(lemma), lexicon.derived(lemma, kind)
        if kind == "adv":
            if lemma == "good":
                return {"well": 0.0}
            if lemma in english.ADVERBS or lemma in english.PREPOSITIONS or not made:
                return {spoken(lemma): 0.0}
            return {made[0]: 0.0} | ({lemma: -1.0} if "adv" in kinds else {})
        if "adj" in kinds or "verb" not in kinds:
            return self.lemmas(spoken(lemma))
        forms = lexicon.verb(lemma)
        return dict.fromkeys(made, -1.0) | {forms.participle: 0.0, forms.gerund: -1.0}
