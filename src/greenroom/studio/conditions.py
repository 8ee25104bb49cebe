"""Conditions as menus and as English, for an author who never sees their syntax."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from greenroom.domain import Domain, Fact
from greenroom.domain.conditions import All, Compare, Constant, Either, Mark, Node, Not, Variable
from greenroom.domain.knowledge import COUNTS, in_words
from greenroom.domain.parsing import ConditionError, parse_condition
from greenroom.domain.sentences import MARKS, SIGNS, sentence, simplify
from greenroom.studio.references import conditions_in

LEVELS = ("compliant", "reticent", "adversarial")

_REASONS = {
    "tell_when holds: ": "The truth may be told, because ",
    "tell_when does not hold: never": "The secret is never told",
    "tell_when does not hold: ": "The secret is kept until ",
    "lie_when holds: always": "Until then the character always lies",
    "lie_when holds: ": "The character lies, because ",
    " is no secret": " is no secret, so it is told when asked",
    "is due: ": "is due, because ",
}
# What the findings say of the file, in the words of the forms.
_IN_FORMS = {
    "`never` is never true": "nothing unlocks it yet",
    "Add a value with `truthful: false` and a `say`": "Add a lie",
    "Add a `hear` list with": "Add",
    "Add `say` with": "Add",
    "Add `elicit` with": "Add",
    "remove lie_when": "set “Lies” to never",
    "remove `otherwise`": "set “Otherwise” to refusing",
    "remove confront": "turn this off",
    "or elicit something": "or angle for something",
    "with `or`": "with “or”",
    "its `when`": "when it happens",
    "`when: ": "the condition `",
    "a tell_when": "a condition",
    "its tell_when": "its condition",
    "tell_when": "“Tells the truth”",
    "lie_when": "“Lies”",
}
_ID = re.compile(r"\b(?:[a-z-]+:[\w.=-]*\w|[\w-]+\.[\w-]+(?:=[\w-]+)?)")

Tree = dict[str, Any]
"""{join, parts}, {mark, subject, negated}, {name, sign, value} or {constant}."""


class Conditions:
    """The conditions of one character."""

    def __init__(self, domain: Domain, document: dict[str, Any]) -> None:
        self._domain = domain
        # Left as it is, the parser would put each level's own rule in the level's place.
        levels = {name: Compare("==", Variable("compliance"), Constant(name)) for name in LEVELS}
        self._scope = replace(domain.scope, compliance=levels)
        texts = {"always", "never", *(holder[key] for holder, key in conditions_in(document))}
        texts |= {secret.tell_when.text for f in domain.facts.values() for secret in f.secrets}
        self.readings = {text: reading for text in texts if (reading := self._read(text))}
        """For each valid condition's text: its sentence, and its tree if the menus can show it."""

    def menus(self) -> dict[str, Any]:
        """All that a condition can be built from."""
        marks = {
            mark: {
                "who": who,
                "deed": re.sub(r" “?\{\}”?", "", deed),
                "subjects": list(self._scope.marks[mark]),
            }
            for mark, (who, deed) in MARKS.items()
        }
        kinds = {name: kind for name, (_, kind) in self._scope.names.items()}
        names = {
            name: {
                "label": f"the number of {name}" if name in COUNTS else in_words(name),
                "values": None if kind is int else [True, False] if kind is bool else kind,
            }
            for name, kind in (kinds | {"compliance": LEVELS}).items()
        }
        return {"marks": marks, "names": names, "signs": SIGNS}

    def reason(self, reason: str) -> str:
        """One of the manager's reasons, without its ids and syntax."""
        reason = re.sub(r"^[\w-]+: ", "", reason)
        known = "|".join(map(re.escape, sorted(self.readings, key=len, reverse=True)))
        pattern = rf"(: | and )({known})(?=\.|\sand\s)"
        reason = re.sub(pattern, lambda m: m[1] + self.readings[m[2]]["sentence"], reason)
        for syntax, words in _REASONS.items():
            reason = reason.replace(syntax, words)
        return _ID.sub(self._named, reason)

    def plainly(self, finding: str) -> str:
        """A finding of `check`, for an author who has not seen the file."""
        for syntax, words in _IN_FORMS.items():
            finding = finding.replace(syntax, words)
        finding = re.sub(r" \((?:line |[^()\s]+:)\d+\)", "", finding)
        pattern = rf"`([^`]+)`|\b((?:{'|'.join(MARKS)})\([\w.-]+\))"
        return _ID.sub(self._named, re.sub(pattern, self._spelt_out, finding))

    def _spelt_out(self, match: re.Match[str]) -> str:
        reading = self._read(match[1] or match[2])
        return f"‘{reading['sentence']}’" if reading else match[0].strip("`")

    def happened(self, mark: str) -> str | None:
        """A mark of the information state, such as told(van.driver), in words."""
        return self._say(Mark(mark)) if mark.partition("(")[0] in MARKS else None

    def _named(self, match: re.Match[str]) -> str:
        domain, subject = self._domain, match[0].rpartition(":")[2]
        if fact := domain.facts.get(subject.partition("=")[0]):
            return _quoted(fact)
        is_act = match[0] in domain.player_acts or match[0] in domain.character_acts
        return f"“{in_words(subject)}”" if is_act else match[0]

    def _say(self, node: Node) -> str:
        return sentence(node, self._domain, _quoted)

    def _read(self, text: str) -> dict[str, Any] | None:
        try:
            node = simplify(parse_condition(text, self._scope).tree)
        except ConditionError:
            return None
        return {"tree": _tree(node), "sentence": self._say(node)}


def _quoted(fact: Fact) -> str:
    return f"“{fact.called}”"


def _tree(node: Node) -> Tree | None:
    negated = isinstance(node, Not)
    match node.operand if isinstance(node, Not) else node:
        case All(operands) | Either(operands):
            parts = list(map(_tree, operands))
            join = "and" if isinstance(node, All) else "or"
            return {"join": join, "parts": parts} if all(parts) else None
        case Constant(value):
            return {"constant": value}
        case Variable(name):
            return {"name": name, "sign": "==", "value": not negated}
        case Mark(name):
            mark, _, subject = name[:-1].partition("(")
            return {"mark": mark, "subject": subject, "negated": negated}
        case Compare(sign, Variable(name), Constant(value)):
            return {"name": name, "sign": sign, "value": value}
    return None
