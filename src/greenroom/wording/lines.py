"""Choose a line for an act: by its condition, and in an order that the seed fixes."""

from __future__ import annotations

from hashlib import blake2b

from greenroom.character import SpokenLine
from greenroom.domain.conditions import Memory
from greenroom.domain.everyday import is_english
from greenroom.domain.knowledge import Act, Domain, Line


def generates(domain: Domain) -> bool:
    """Whether this character gets generated questions and lines."""
    return domain.spec.generate and is_english(domain.spec.language)


def choose_line(act: Act, memory: Memory, seed: int, uses: dict[str, int]) -> SpokenLine:
    """The next line for an act, counted in `uses`. All that fit are said before any is repeated."""
    lied = act.fact is not None and act.fact.lied in memory.marks
    for pool in ("confess", "lines", "stock") if lied else ("lines", "stock"):
        if fitting := _fitting(getattr(act, pool), memory):
            break
    if len(fitting) > 1:
        fitting.sort(key=lambda index: blake2b(f"{seed} {act.id} {index}".encode()).digest())
        count = uses.get(act.id, 0)
        uses[act.id] = count + 1
        return spoken_line(act, pool, fitting[count % len(fitting)])
    return spoken_line(act, pool, fitting[0])


def spoken_line(act: Act, pool: str, index: int) -> SpokenLine:
    line: Line = getattr(act, pool)[index]
    return SpokenLine(f"{act.id}/{pool}/{index}", line.text, line.media, line.bml)


def _fitting(lines: tuple[Line, ...], memory: Memory) -> list[int]:
    special = [index for index, line in enumerate(lines) if line.when and line.when.holds(memory)]
    return special or [index for index, line in enumerate(lines) if line.when is None]
