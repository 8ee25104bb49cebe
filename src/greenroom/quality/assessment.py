"""One dialogue's curve of quality, by a model or by visible trouble, and where it went wrong."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from greenroom.corpus import Dialogue, Turn
from greenroom.quality import trouble
from greenroom.quality.date.scheme import COMMUNICATION, META
from greenroom.quality.model import QualityModel, Score
from greenroom.quality.parameters import Tracker, turn_tags
from greenroom.quality.scoring import batches
from greenroom.quality.sides import Sides

TROUBLED = 4.25
"""The quality by visible trouble under which an exchange counts as troubled."""
_AFTERMATH = frozenset({"rejection", "complaint", "user_repeat"})
"""A reply in an exchange with these signs follows trouble, and is not where it comes from."""
NOTABLE = 0.01
"""The share of the scale by which a cause must lower an estimate to be named."""


@dataclass(frozen=True, slots=True)
class Point:
    """The quality at a turn. `act` and `topic` are what the system was last occupied with."""

    index: int
    value: float
    troubled: bool
    signs: list[str]
    causes: list[str]
    act: str
    topic: str


@dataclass(frozen=True, slots=True)
class Assessment:
    dialogue: Dialogue
    systems: list[bool]
    overall: float
    points: list[Point]
    causes: list[str]
    """What lowers a model's estimate for the whole dialogue."""

    @property
    def onsets(self) -> list[Point]:
        """The first point of each troubled stretch."""
        calm = [True, *(not point.troubled for point in self.points)]
        return [p for p, before in zip(self.points, calm, strict=False) if p.troubled and before]

    @property
    def turning_point(self) -> Point | None:
        """Where the stretch began that has the lowest troubled point."""
        if not (troubled := [point for point in self.points if point.troubled]):
            return None
        lowest = min(troubled, key=lambda point: point.value)
        return [point for point in self.onsets if point.index <= lowest.index][-1]

    def user_words(self, point: Point) -> str:
        """What the user had last said at a point."""
        users = (at for at in range(point.index, -1, -1) if not self.systems[at])
        return next((self.dialogue.turns[at].text for at in users), "")

    def transcript(self) -> list[tuple[Turn, bool, Point | None]]:
        """Each turn, whether it is the system's, and its point if it has one."""
        points = {point.index: point for point in self.points}
        return [(t, self.systems[at], points.get(at)) for at, t in enumerate(self.dialogue.turns)]


@dataclass(frozen=True, slots=True)
class Assessor:
    """Uses what the model has learned, and visible trouble for the rest."""

    model: QualityModel | None
    sides: Sides

    @classmethod
    def of(
        cls, model: QualityModel | None, sides: Sides | None = None, *, named: bool = False
    ) -> Assessor:
        if model and sides:
            model = model.with_sides(sides, named=named)
        return cls(model, model.sides if model else sides or Sides())

    @property
    def learned_turns(self) -> bool:
        return bool(self.model and self.model.scale)

    @property
    def ends(self) -> tuple[float, float]:
        """The range of the curves."""
        scale = self.model and self.model.scale
        return scale.ends if scale else (trouble.WORST, trouble.BEST)

    def assess(self, dialogues: Iterable[Dialogue]) -> Iterator[Assessment]:
        for batch in batches(dialogue for dialogue in dialogues if dialogue.turns):
            scores = self.model.score(batch, explain=True) if self.model else [None] * len(batch)
            yield from map(self._assess, batch, scores)

    def _assess(self, dialogue: Dialogue, score: Score | None) -> Assessment:
        systems = self.sides.of(dialogue)
        scale = self.model and self.model.scale
        learned = {turn.index: turn for turn in score.turns} if score else {}
        tracker, level, act, topic = Tracker(), 0.0, "", ""
        points: list[Point] = []
        signs: list[str] = []
        for at, (turn, system) in enumerate(zip(dialogue.turns, systems, strict=True)):
            tracker.add(turn, system)
            signs += trouble.signs_of(turn, tracker.latest())
            if tags := [tag for tag in turn_tags(turn) if tag.domain != COMMUNICATION]:
                topic = next((tag.task for tag in reversed(tags) if tag.task != META), topic)
                if system and not _AFTERMATH.intersection(signs):
                    act = _last_act(turn.act) if turn.act else tags[0].speech_act
            if scale and at in learned:
                # Where the usual class is the lowest, it is trouble all the same.
                low = learned[at].quality < scale.usual or learned[at].quality == scale.classes[0]
                value, causes = learned[at].expected, self._lowering(learned[at].why)
            elif not scale and (system or (signs and at == len(systems) - 1)):
                level = trouble.after(level, signs)
                low = (value := trouble.BEST - level) < TROUBLED
                causes = ["still recovering"] if low and not signs else []
            else:
                continue
            causes = [trouble.SIGNS[sign][1] for sign in dict.fromkeys(signs)] + causes
            points.append(Point(at, value, low, signs, causes, act, topic))
            signs = []
        if score is None:
            values = [point.value for point in points] or [trouble.BEST]
            return Assessment(
                dialogue, systems, (statistics.fmean(values) + min(values)) / 2, points, []
            )
        overall = score.completed if score.satisfaction is None else score.satisfaction
        return Assessment(dialogue, systems, overall or 0.0, points, self._lowering(score.why))

    def _lowering(self, why: dict[str, float]) -> list[str]:
        least = NOTABLE * (self.ends[1] - self.ends[0])
        causes: Sequence[str] = sorted(why, key=why.__getitem__)[:2]
        return [f"{cause} (−{-why[cause]:.2f})" for cause in causes if why[cause] < -least]


def _last_act(act: str) -> str:
    """greenroom logs a turn's acts with spaces between them; other names may have spaces inside."""
    return act.split()[-1] if ":" in act else act
