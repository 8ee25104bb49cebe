"""The running estimate that a character's conditions see as `quality`.

    live = LiveQuality.open("quality-model")    # or None, to go by visible trouble
    state, reply, quality = live.respond(character, state, "Who was driving?")

The estimate is of the exchanges before this one. All that it remembers is in `state["live"]`.
"""

from __future__ import annotations

import logging
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from greenroom.character import Character, Reply, State, Utterance
from greenroom.corpus import Turn
from greenroom.quality import trouble
from greenroom.quality.default.model import VIEWS
from greenroom.quality.default.reading import Memory, read
from greenroom.quality.parameters import Tracker
from greenroom.selection.embeddings import embed_one
from greenroom.text.encoder import DEFAULT_ENCODER, Vectors, load_encoder, overheard
from greenroom.text.vector_cache import recall

if TYPE_CHECKING:
    from greenroom.quality.model import QualityModel

KEY = "live"
REMEMBERED_REPLIES = 4096
_LOG = logging.getLogger("greenroom.quality")

Encoded = Sequence[tuple[str, Vectors]]


class LiveQuality:
    """Goes by visible trouble."""

    name = "trouble"
    """Marks the running values as this estimator's: a server can restart with another model."""
    start = trouble.BEST

    @staticmethod
    def open(folder: str | PathLike[str] | None = None) -> LiveQuality:
        if folder is None:
            return LiveQuality()
        from greenroom.quality.storage import load

        if (model := load(folder)).default and model.default.turns:
            return Learned(model)
        _LOG.warning(
            "%s is not a default model trained on turn ratings, so the `quality` variable will go "
            "by visible trouble.",
            folder,
        )
        return LiveQuality()

    def prepare(self, character: Character) -> None:
        """Do ahead whatever would otherwise slow the first use of each of a character's lines."""

    def respond(
        self, character: Character, state: State, said: Utterance
    ) -> tuple[State, Reply, int]:
        """Take a turn: the next state, the reply, and the quality that the character was given."""
        name, quality, running = state.get(KEY) or (None, self.start, None)
        encoded: list[tuple[str, Vectors]] = []
        token = overheard.set(encoded)
        try:
            state, reply = character.respond(state, said, quality=quality)
        finally:
            overheard.reset(token)
        text = said if isinstance(said, str) else next(iter(said), "")
        turns = (
            Turn("user", text, " ".join(reply.heard), meta={"confidence": reply.confidence}),
            Turn("system", reply.text, " ".join(reply.acts)),
        )
        running = running if name == self.name else None
        after = self._after(running, turns, reply, encoded if self._shares(character) else [])
        return state | {KEY: [self.name, *after]}, reply, quality

    def _shares(self, character: Character) -> bool:
        return False

    def _after(
        self, running: Any, turns: Sequence[Turn], reply: Reply, encoded: Encoded
    ) -> tuple[int, Any]:
        level, tracker = (running[0], Tracker.restore(running[1])) if running else (0, Tracker())
        signs = []
        for turn, system in zip(turns, (False, True), strict=True):
            tracker.add(turn, system)
            signs += trouble.signs_of(turn, tracker.latest())
        level = trouble.after(level, signs)
        return round(trouble.BEST - level), [level, tracker.dump()]


class Learned(LiveQuality):
    """Goes by the default model's class for the latest rated turn, on a scale from 1 to 5."""

    def __init__(self, model: QualityModel) -> None:
        assert model.default and model.scale and model.rated
        self._model, self._head, scale = model.default, model.default.turns[0], model.scale
        self._wanted = [int(model.rated.system)]
        self._cuts = self._head.cuts.tolist()
        self._classes = [scale.out_of_five(value) for value in scale.classes]
        self._encoder = load_encoder(self._model.encoder)
        self.name, self.start = f"model {self._head.bias:.6f}", scale.out_of_five(scale.usual)
        self._score = self._model.lexicon.scorer(self._model.weights[:, :VIEWS])
        self._reply = lru_cache(REMEMBERED_REPLIES)(self._read_reply)

    def prepare(self, character: Character) -> None:
        domain, selector = getattr(character, "domain", None), getattr(character, "selector", None)
        acts = domain.character_acts.values() if domain else ()
        lines = [line.text for act in acts for line in (*(act.lines or act.stock), *act.confess)]
        for text in [*lines, *(selector.replies[:2000] if selector else ())]:
            self._vector(text)

    def _shares(self, character: Character) -> bool:
        hearing = getattr(character, "hearing", None)
        return hearing is not None and hearing.understander.encoder == self._model.encoder

    def _read_reply(self, turn: Turn, *lines: str) -> tuple[Vectors, list[float]]:
        vector = _blend([(line, self._vector(line)) for line in lines or [turn.text]])
        return vector, self._score(turn, vector)

    def _vector(self, text: str) -> Vectors:
        # A trained character has just left the player's words in the first of these memories.
        default = self._model.encoder == DEFAULT_ENCODER
        return embed_one(text) if default else recall(self._encoder, [text])[0]

    def _after(
        self, running: Any, turns: Sequence[Turn], reply: Reply, encoded: Encoded
    ) -> tuple[int, Any]:
        said = turns[0].text.strip()
        heard = _blend(encoded or [(said, self._vector(said))])
        spoken, own = self._reply(turns[1], *(line.text for line in reply.lines))
        vectors, scores = np.array([heard, spoken]), [self._score(turns[0], heard), own]
        past = list(running[0]) if running else [0.0] * 5
        memory = Memory.restore(running[1]) if running else None
        reading = read(turns, (False, True), vectors, self._wanted, memory)
        (estimate,) = self._head.estimate(reading, self._head.views(reading, scores, past))
        running = [past, reading.memory.dump()]
        return self._classes[bisect(self._cuts, estimate)], running


def _blend(parts: Encoded) -> Vectors:
    """About the vector of a text, from those of its lines or clauses."""
    if len(parts) == 1:
        return parts[0][1]
    total = np.array([len(text) + 1 for text, _ in parts], "f") @ [vector for _, vector in parts]
    return np.asarray(total / (float(total @ total) ** 0.5 or 1))
