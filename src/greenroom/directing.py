"""What `chat` and `serve` can add around a turn: the live quality estimate, and rewording."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from greenroom.character import Character, Reply, State, Utterance, first_guess

if TYPE_CHECKING:
    from greenroom.drafting.rephrasing import Rephraser
    from greenroom.quality.live import LiveQuality


@dataclass(frozen=True, kw_only=True)
class Direction:
    """The choices, which are all off by default.

    Parameters
    ----------
    quality
        A model from `greenroom quality train`, for the quality variable and the quality page.
    rephrase
        Have a language model reword each line. It is sent the scene, the talk and the line.
    small_talk
        Have a language model make small talk when the player is not understood.
    model_url
        That model's OpenAI-compatible address. Left out: GREENROOM_MODEL_URL.
    model
        Its name. Left out: GREENROOM_MODEL.
    rephrase_seconds
        How long to wait for it before the authored line is said.
    """

    quality: Path | None = None
    rephrase: bool = False
    small_talk: bool = False
    model_url: str | None = None
    model: str | None = None
    rephrase_seconds: float = 2


UNDIRECTED = Direction()


class Director:
    """Takes turns for any character. Whatever it remembers travels in the state."""

    def __init__(self, direction: Direction = UNDIRECTED) -> None:
        self._model = direction.quality
        if self._model:
            _ = self._live  # A missing model is an error now, and not at the first turn.
        self.rephraser: Rephraser | None = None
        if direction.rephrase or direction.small_talk:
            from greenroom.drafting import endpoint, rephrasing

            self.rephraser = rephrasing.Rephraser(
                endpoint.require_endpoint(direction.model_url, direction.model),
                rephrase=direction.rephrase,
                small_talk=direction.small_talk,
                seconds=direction.rephrase_seconds,
            )

    @cached_property
    def _live(self) -> LiveQuality:
        from greenroom.quality.live import LiveQuality

        return LiveQuality.open(self._model)

    def _estimates(self, character: Character) -> bool:
        return bool(self._model) or character.reads_quality

    def prepare(self, character: Character) -> None:
        """Do now what would otherwise slow the character's first turns."""
        if self._estimates(character):
            self._live.prepare(character)

    def respond(
        self, character: Character, state: State, said: Utterance
    ) -> tuple[State, Reply, int | None]:
        """The next state, the reply, and the quality that the character was told of."""
        quality = None
        if self._estimates(character):
            after, reply, quality = self._live.respond(character, state, said)
        else:
            after, reply = character.respond(state, said)
        if self.rephraser:
            from greenroom.drafting.rephrasing import RECENT

            talk = [*state.get("talk", ()), first_guess(said)][-RECENT:]
            reply = self.rephraser.reword(character.scene, talk, reply)
            after = after | {"talk": [*talk, reply.text]}
        return after, reply, quality
