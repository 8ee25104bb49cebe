"""How often a tagger gives a turn the act that it has."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from greenroom.corpus import Dialogue
from greenroom.quality.date.taggers import Tagger, tagged


@dataclass(slots=True)
class Tally:
    """`compared` turns had an act already, and the tagger `agreed` with some of those."""

    turns: int = 0
    labelled: int = 0
    compared: int = 0
    agreed: int = 0

    @property
    def accuracy(self) -> float | None:
        return self.agreed / self.compared if self.compared else None

    def tag(self, dialogues: Iterable[Dialogue], tagger: Tagger) -> Iterator[Dialogue]:
        """The dialogues with their missing acts filled in, counted as they go by."""
        for dialogue in dialogues:
            labels = tagger.label(dialogue)
            for turn, label in zip(dialogue.turns, labels, strict=True):
                self.turns += 1
                self.labelled += label is not None
                self.compared += bool(turn.act)
                self.agreed += bool(turn.act) and label == turn.act
            yield tagged(dialogue, labels)

    def __str__(self) -> str:
        said = f"The tagger labelled {self.labelled:,} of {self.turns:,} turns."
        if self.accuracy is not None:
            said += f" It agrees with {self.accuracy:.1%} of the {self.compared:,} acts given."
        return said
