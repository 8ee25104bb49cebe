"""Word order: which dependents stand before a clause, before its verb, or after it."""

from __future__ import annotations

from abc import ABC
from collections.abc import Callable, Sequence
from typing import Any

from greenroom.wording.forest import Forest
from greenroom.wording.grammar import english
from greenroom.wording.grammar.builder import (
    SETTINGS,
    is_adverb,
    is_event,
    is_light,
    is_pronoun,
)
from greenroom.wording.grammar.dependents import Dependents
from greenroom.wording.grammar.english import priors
from greenroom.wording.meaning import Edge, Meaning

ORDERS = 12
"""How many ways of placing a clause's adjuncts are kept."""

CIRCUMSTANCES = frozenset("time condition cause result concession manner frequency".split())


class Ordering(Dependents, ABC):
    def arranged(
        self,
        head: Meaning,
        edges: Sequence[Edge],
        kind: str,
        core: Callable[[Forest], Forest],
        may_front: bool,
    ) -> Forest:
        """The core with each dependent before it, in its middle, or after it."""
        orders: list[tuple[float, Any, tuple[tuple[str, Forest], ...]]] = [(0.0, None, ())]
        for role, child in sorted((e for e in edges if e[0] not in SETTINGS), key=_weight):
            table = _slots(head, role, child, kind, may_front)
            shape = f"{role} {is_event(child)} {min(child.size, 3)}"
            cues = (shape, f"{role} {child.lemma}", f"{role} {head.lemma}", f"{kind} {child.lemma}")
            placed = []
            for slot, weight, label in self.chooser.options("slot", cues, table):
                if slot == "object":
                    phrase = self.noun(child, role, "object")
                elif role == "apposition":
                    phrase = self.postmodifier(child, role, head, "one")
                else:
                    phrase = self.dependent(child, role, head, kind)
                placed.append((weight, label, (slot, phrase)))
            orders = [
                (total + weight, (labels, label) if labels else label, (*slots, slot))
                for total, labels, slots in orders
                for weight, label, slot in placed
            ]
            orders = sorted(orders, key=lambda order: -order[0])[:ORDERS]
        cores: dict[Forest, Forest] = {}
        options = []
        for total, labels, slots in orders:
            if total < orders[0][0] - self.chooser.spread:
                break
            at: dict[str, list[Forest | str]] = {"front": [], "middle": [], "object": [], "end": []}
            for slot, phrase in slots:
                place = at["object" if slot == "early" else slot.strip(",")]
                place += ("," * (slot == ",end"), phrase, "," * (slot == "front,"))
            middle = self.join(*at["middle"])
            if middle not in cores:
                cores[middle] = core(middle)
            whole = self.join(*at["front"], cores[middle], *at["object"], *at["end"])
            options.append((total, labels, whole))
        return self.grove.either(options)


def _weight(edge: Edge) -> tuple[bool, bool, bool, str]:
    """The usual order after a verb: objects, other arguments, adjuncts, and clauses last."""
    role, child = edge
    argument = role.startswith("ARG") and not role.endswith("-of")
    late = role in CIRCUMSTANCES and role != "manner"
    return is_event(child) and child.size > 2, role != "ARG1", late, role if argument else "b"


def _slots(
    head: Meaning, role: str, child: Meaning, kind: str, may_front: bool
) -> dict[str, float]:
    if role.startswith("ARG") and not role.endswith("-of"):
        if (
            role == "ARG2"
            and kind == "verb"
            and head.lemma in english.GIVING
            and not is_event(child)
        ):
            person = is_pronoun(child) or child.lemma in english.PEOPLE
            return priors("object:1 end:0" if person and child.size < 3 else "object:-2.5 end:0")
        return priors("end:0 early:-3" if role != "ARG1" and child.size < 3 else "end:0")
    table = "end:0 ,end:-3 early:-4"
    if role in ("rest", "op"):
        return priors("end:0")
    if role == "result":
        return priors(",end:0 end:-1")
    if is_light(child) and (is_adverb(child) or role in ("manner", "mod", "degree", "ARG1-of")):
        table += " middle:2" if child.lemma in english.BEFORE_VERB else " middle:-1.5"
    if may_front:
        if child.lemma in english.BEFORE_SUBJECT | english.INTERJECTIONS:
            table += " front:2 front,:1"
        elif role == "condition":
            table += " front,:1 front:-1"
        else:
            table += " front:-2 front,:-2" if role in CIRCUMSTANCES else " front:-3.5 front,:-3.5"
    return priors(table)
