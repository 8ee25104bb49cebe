"""A reply as it is put together, act by act."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from zlib import crc32

from greenroom.character import SpokenLine
from greenroom.domain import Act, Domain
from greenroom.domain.conditions import Memory
from greenroom.domain.everyday import fill
from greenroom.manager import InformationState
from greenroom.manager.turn import AWAIT_AN_ANSWER
from greenroom.wording.lines import choose_line, generates, spoken_line

_GENERATED = ("assert", "goal", "offer", "elicit-offer", "ask")
_MAX_HEARD = 2000
_ANSWERS_ITSELF = re.compile(r"\W*(?:yes|yeah|no|nope)\s*[,.!;:—-]", re.IGNORECASE)


@dataclass(slots=True)
class Speech:
    domain: Domain
    seed: int
    uses: dict[str, int]
    """How often each act with several lines has been worded."""
    acts: list[str] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    lines: list[SpokenLine] = field(default_factory=list)
    said: str = ""
    """The player's words, to which generated lines adapt."""

    def add(self, acts: Sequence[str], reasons: Sequence[str], memory: Memory) -> None:
        """Word these acts."""
        known = self.domain.character_acts
        for act in acts:
            if known[act].type in AWAIT_AN_ANSWER and act in self.acts:
                self._withdraw(act)
        lines = [self._line(known[act], memory) for act in acts]
        following = [*(line.text for line in lines), ""][1:]
        self.lines += (
            line
            for act, line, after in zip(acts, lines, following, strict=True)
            if not (act in ("yes", "no") and _ANSWERS_ITSELF.match(after))
        )
        self.acts += acts
        self.reasons += reasons

    def _withdraw(self, act: str) -> None:
        """A proposal or a question that comes up twice in a reply is put once, as it last stood."""
        place = self.acts.index(act)
        del self.acts[place], self.reasons[place : place + 1]
        self.lines = [line for line in self.lines if not line.id.startswith(f"{act}/")]

    def _line(self, act: Act, memory: Memory) -> SpokenLine:
        """The author's line if one fits, and else a generated or a built-in one."""
        line, spec = choose_line(act, memory, self.seed, self.uses), self.domain.spec
        if act.type not in _GENERATED or not line.id.startswith(f"{act.id}/stock/"):
            return line
        if not generates(self.domain) or (
            act.type in spec.everyday and spec.everyday[act.type].say
        ):
            return line
        from greenroom.wording.statements import generate_line

        count = self.uses[line.id] = self.uses.get(line.id, 0) + 1
        seed = crc32(f"{self.seed} {act.id} {count}".encode())
        text = generate_line(self.domain, act, seed=seed, heard=self.said[:_MAX_HEARD])
        return replace(line, text=text or line.text)

    def offer_choice(self, one: Act, other: Act, memory: Memory) -> None:
        """Ask which of two questions was meant, in the words of their first examples."""
        reason = f"hearing: {one.id} and {other.id} are about as likely."
        self.add(["request-repair-choice"], [reason], memory)
        fields = {"first": one.examples[0], "second": other.examples[0]}
        self.lines[-1] = replace(self.lines[-1], text=fill(self.lines[-1].text, fields))

    def dump(self) -> dict[str, Any]:
        """What `repeat` needs, as JSON."""
        return {"acts": list(self.acts), "lines": [[line.id, line.text] for line in self.lines]}

    def repeat(self, last: dict[str, Any]) -> None:
        """Say an earlier reply again, word for word."""
        self.acts += last["acts"]
        self.reasons += ["The player asked to hear the last turn again."] * len(last["acts"])
        for id, text in last["lines"]:
            act, _, place = id.partition("/")
            if act in self.domain.character_acts and place:
                pool, index = place.split("/")
                line = spoken_line(self.domain.character_acts[act], pool, int(index))
                self.lines.append(replace(line, text=text))
            else:
                self.lines.append(SpokenLine(id, text))


def as_lines_see_it(before: InformationState, after: InformationState) -> InformationState:
    """A line's condition sees the effects of the turn, but not yet what is being said."""
    own = ("told(", "lied(", "proposed(", "raised(", "posed(", "did(")
    fresh = {mark for mark in after.marks - before.marks if mark.startswith(own)}
    return after._replace(marks=after.marks - fresh) if fresh else after
