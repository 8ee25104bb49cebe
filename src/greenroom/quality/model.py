"""A trained quality model, of whichever kind, and the scores that it gives."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from greenroom.corpus import Dialogue
from greenroom.quality.default.model import VIEWS, Default, Terms, dialogue_numbers, dialogue_views
from greenroom.quality.default.reading import Reading, read
from greenroom.quality.parameters import NAMES, track
from greenroom.quality.problematic.identifier import Identifier, features
from greenroom.quality.review.static import Estimator
from greenroom.quality.scale import Scale, Standard
from greenroom.quality.sides import Sides
from greenroom.text.encoder import Progress, Vectors, load_encoder
from greenroom.text.vector_cache import recall


@dataclass(frozen=True, slots=True)
class TurnScore:
    index: int
    quality: float
    """The class, on the raters' scale."""
    expected: float
    why: Terms = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Score:
    id: str
    satisfaction: float | None
    """If no satisfaction was learned, the mean of the turns' estimates."""
    completed: float | None
    turns: list[TurnScore]
    why: Terms = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        turns = [
            {
                "index": turn.index,
                "quality": _tidy(turn.quality),
                "expected": round(turn.expected, 4),
            }
            | _why(turn.why)
            for turn in self.turns
        ]
        line: dict[str, Any] = {"id": self.id, "satisfaction": _rounded(self.satisfaction)}
        if self.completed is not None:
            line["completed"] = _rounded(self.completed)
        return line | _why(self.why) | {"turns": turns}


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _tidy(value: float) -> float:
    return int(value) if value == int(value) else value


def _why(terms: Terms) -> dict[str, Terms]:
    largest = sorted(terms, key=lambda cause: -abs(terms[cause]))
    return {"why": {c: round(terms[c], 4) for c in largest if terms[c]}} if terms else {}


@dataclass(frozen=True)
class Rated:
    """Whose turns were rated: by name, and by side for a corpus that has other names."""

    speakers: tuple[str, ...]
    user: bool
    system: bool

    def places(self, dialogue: Dialogue, systems: Sequence[bool]) -> list[int]:
        turns = enumerate(dialogue.turns)
        named = [at for at, turn in turns if turn.speaker.casefold() in self.speakers]
        if named and not (self.user and self.system):
            return named
        return [at for at, system in enumerate(systems) if (self.system if system else self.user)]


def parameter_rows(dialogue: Dialogue, sides: Sides, places: Sequence[int]) -> Vectors:
    """The interaction parameters at these turns."""
    wanted = set(places)
    rows = [tracker.row() for at, tracker in enumerate(track(dialogue, sides)) if at in wanted]
    return np.array(rows, dtype=np.float32).reshape(len(rows), len(NAMES))


def encode(
    dialogues: Sequence[Dialogue], encoder: str, progress: Progress | None = None
) -> list[Vectors]:
    """For each dialogue, the vectors of its turns."""
    texts = [turn.text for dialogue in dialogues for turn in dialogue.turns]
    vectors = recall(load_encoder(encoder), texts, progress=progress)
    ends = accumulate((len(dialogue.turns) for dialogue in dialogues), initial=0)
    return [vectors[start:end] for start, end in pairwise(ends)]


@dataclass(frozen=True)
class QualityModel:
    """Either `default`, or the papers' models: an `estimator` of turns and an `identifier`."""

    name: str
    sides: Sides
    rated: Rated | None = None
    scale: Scale | None = None
    default: Default | None = None
    standard: Standard | None = None
    estimator: Estimator | None = None
    identifier: Identifier | None = None
    warnings: tuple[str, ...] = ()
    checks: dict[str, float] = field(default_factory=dict)
    """For each kind of label, the correlation on folds that were held out during training."""

    def score(
        self,
        dialogues: Sequence[Dialogue],
        *,
        explain: bool = False,
        vectors: Sequence[Vectors] | None = None,
    ) -> list[Score]:
        """A score for each dialogue, from what was said and logged, and from no label."""
        if not self.default:
            return list(map(self._by_papers, dialogues))
        vectors = encode(dialogues, self.default.encoder) if vectors is None else vectors
        pairs = zip(dialogues, vectors, strict=True)
        return [self._by_default(self.default, each, own, explain) for each, own in pairs]

    def with_sides(self, sides: Sides, *, named: bool = False) -> QualityModel:
        """The model for a corpus with these speakers, if the user `named` them or they are new."""
        own, theirs = ({s.system.casefold(), s.user.casefold()} for s in (self.sides, sides))
        return replace(self, sides=sides) if named or (sides.system and not own & theirs) else self

    def read(self, dialogue: Dialogue, vectors: Vectors) -> Reading:
        systems = self.sides.of(dialogue)
        wanted = self.rated.places(dialogue, systems) if self.rated else []
        return read(dialogue.turns, systems, vectors, wanted)

    def _by_default(
        self, model: Default, dialogue: Dialogue, vectors: Vectors, explain: bool
    ) -> Score:
        if not dialogue.turns:
            usual = {head.label: head.estimate({}) for head in model.dialogues}
            return Score(dialogue.id, usual.get("satisfaction"), usual.get("completed"), [])
        reading, turns, estimates = self.read(dialogue, vectors), [], []
        scores = model.lexicon.scores(dialogue.turns, vectors, model.weights)
        if model.turns and (scale := self.scale):
            head, cuts = model.turns[0], model.turns[0].cuts.tolist()
            views = head.views(reading, scores[:, :VIEWS].tolist(), [0.0] * 5)
            estimates, scores = head.estimate(reading, views), scores[:, VIEWS:]
            causes = head.explain(reading, views) if explain else [{}] * len(views)
            for at, value, terms in zip(reading.wanted, estimates, causes, strict=True):
                expected = min(max(value, scale.low), scale.high)
                turns.append(TurnScore(at, scale.classes[bisect(cuts, value)], expected, terms))
        found, why = {}, {}
        numbers = np.array(dialogue_numbers(reading, estimates), dtype=np.float32)
        weighed = dialogue_views(reading.systems) @ scores
        for at, whole in reversed(list(enumerate(model.dialogues))):
            why = whole.explain(weighed.diagonal(at * VIEWS), numbers)
            found[whole.label] = whole.estimate(why)
        satisfaction = found.get("satisfaction", self._mean(turns))
        return Score(
            dialogue.id, satisfaction, found.get("completed"), turns, why if explain else {}
        )

    def _by_papers(self, dialogue: Dialogue) -> Score:
        turns, completed, satisfaction = [], None, None
        places = self.rated.places(dialogue, self.sides.of(dialogue)) if self.rated else []
        if places and self.estimator and self.standard and self.scale:
            x = self.standard(parameter_rows(dialogue, self.sides, places))
            classes, estimates = self.estimator.estimate(x[:, self.standard.varying].astype(float))
            values = self.scale.classes
            expected = np.interp(estimates, range(len(values)), values).tolist()
            turns = list(map(TurnScore, places, [values[at] for at in classes], expected))
        if self.identifier:
            completed, satisfaction = self.identifier.predict(features(dialogue, self.sides))
        overall = self._mean(turns) if satisfaction is None else satisfaction
        return Score(dialogue.id, overall, completed, turns)

    def _mean(self, turns: Sequence[TurnScore]) -> float | None:
        if turns:
            return sum(turn.expected for turn in turns) / len(turns)
        return self.scale.usual if self.scale else None
