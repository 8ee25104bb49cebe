"""A meaning: a tree of concepts and roles, as an AMR graph is written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

UNKNOWN = "amr-unknown"

_SENSE = re.compile(r"-\d\d+$")

Edge = tuple[str, "Meaning"]


@dataclass(eq=False, slots=True)
class Meaning:
    concept: str
    edges: tuple[Edge, ...] = ()
    """Roles, without their colons, and what fills them."""
    variable: str = ""
    literal: bool = False
    """A number, a name or other text, which is said as it stands."""
    again: bool = False
    """A second mention of a variable. It has no edges, so a cyclic graph is a finite tree."""
    lemma: str = field(init=False)
    is_frame: bool = field(init=False)
    """The concept has a sense number, as `want-01` has."""
    size: int = field(init=False)

    def __post_init__(self) -> None:
        self.lemma = self.concept if self.literal else _SENSE.sub("", self.concept)
        self.is_frame = self.lemma != self.concept
        self.size = 1 + sum(child.size for _, child in self.edges)

    def get(self, role: str) -> Meaning | None:
        for name, child in self.edges:
            if name == role:
                return child
        return None

    def text(self, role: str) -> str:
        """The concept or text that fills a role, or nothing."""
        return child.concept if (child := self.get(role)) else ""

    def without(self, *roles: str) -> Meaning:
        return replace(self, edges=tuple(edge for edge in self.edges if edge[0] not in roles))

    def plus(self, *edges: Edge) -> Meaning:
        return replace(self, edges=self.edges + edges) if edges else self

    def operands(self, prefix: str = "op") -> list[Meaning]:
        """The fillers of `op1`, `op2` and so on, in that order."""
        numbered = [edge for edge in self.edges if re.fullmatch(rf"{prefix}\d+", edge[0])]
        return [child for _, child in sorted(numbered, key=lambda edge: (len(edge[0]), edge[0]))]

    def walk(self) -> Iterator[Meaning]:
        yield self
        for _, child in self.edges:
            yield from child.walk()


def literal(text: str) -> Meaning:
    return Meaning(text, literal=True)


def concept(name: str, /, **roles: Meaning | str | None) -> Meaning:
    """A meaning written in Python: `concept("go-02", ARG0=concept("you"), mode="imperative")`."""
    edges = (
        (role.replace("_", "-"), literal(child) if isinstance(child, str) else child)
        for role, child in roles.items()
        if child
    )
    return Meaning(name, tuple(edges))
