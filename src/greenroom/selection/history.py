"""What a model remembers of a dialogue. It is bounded, however long the dialogue runs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

OPENING = 4
RECENT = 16
REMEMBERED = 64


class Said(NamedTuple):
    """A turn as a model sees it: by the role that the model plays, or by anybody else."""

    own: bool
    text: str


@dataclass(frozen=True, slots=True)
class History:
    """The opening turns, the recent turns, and as many of the role's own between them as fit."""

    turns: tuple[Said, ...] = ()
    position: int = 0
    """How many turns there have been, counting those that are forgotten."""
    topics: int = 0
    """The topic signature: a bit for each key concept that has come up."""

    def after(self, said: Said, topics: int = 0) -> History:
        """The history once this has been said."""
        turns = (*self.turns, said)
        leaving = len(turns) - RECENT - 1
        if leaving >= OPENING and not turns[leaving].own:
            turns = turns[:leaving] + turns[leaving + 1 :]
        elif len(turns) > REMEMBERED:
            turns = turns[:OPENING] + turns[OPENING + 1 :]
        return History(turns, self.position + 1, self.topics | topics)

    def last(self, count: int) -> list[Said]:
        """The latest turns, latest first, made up to `count` with empty ones."""
        latest = list(self.turns[: -count - 1 : -1])
        return latest + [Said(False, "")] * (count - len(latest))

    def own(self) -> Iterable[str]:
        """What the role has said, earliest first."""
        return (said.text for said in self.turns if said.own)
