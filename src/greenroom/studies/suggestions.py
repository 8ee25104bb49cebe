"""What a wizard is offered: lines to say, or meanings to enter, with the likeliest first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from greenroom.authored.character import AuthoredCharacter
from greenroom.character import Character, State
from greenroom.corpus import Turn
from greenroom.selection import TrainedCharacter
from greenroom.store import StoredTurn
from greenroom.studies.finder import Finder, Scores, best
from greenroom.text.encoder import Progress

SHOWN = 30
READINGS = 3


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`act` is a reading of the participant's words, which the character answers with `text`."""

    text: str
    act: str | None = None
    note: str = ""


class Repertoire:
    """All that one system's wizard can choose from."""

    def __init__(
        self,
        character: Character | None,
        mode: str,
        lines: Sequence[str],
        progress: Progress | None = None,
    ) -> None:
        self._character, self._meanings = character, mode == "meaning"
        self.acts: dict[str, str] = {}
        """The gloss of each act that a player can perform."""
        self.spoken: dict[str, str] = {}
        """The act of each of an authored character's lines."""
        searched: list[str] = []
        if isinstance(character, TrainedCharacter):
            searched = list(character.selector.replies)
        elif isinstance(character, AuthoredCharacter):
            heard = list(filter(character.manager.handles, character.domain.player_acts.values()))
            self.acts = {act.id: act.gloss for act in heard}
            for act in character.domain.character_acts.values():
                said = (*(act.lines or act.stock), *act.confess)
                self.spoken |= {line.text: act.id for line in said if "{" not in line.text}
            searched = list(self.spoken)
            if self._meanings:
                searched = [
                    " ".join([act.gloss, *(act.examples or act.builtin)[:3], act.id])
                    for act in heard
                ]
        self._texts = searched if self._meanings else list(dict.fromkeys([*searched, *lines]))
        self._finder = Finder(self._texts, progress)

    def suggest(self, state: State, turns: Sequence[StoredTurn], query: str) -> list[Suggestion]:
        last = next((turn for turn in reversed(turns) if turn.said is not None), None)
        readings = [] if query or last is None else [act for act, _ in last.ranked]
        readings = [act for act in readings if act in self.acts]
        scores = self._finder.search(query) if query else self._fit(turns, last)
        places = best(scores, SHOWN)
        if self._meanings:
            ids = list(self.acts)
            acts = list(dict.fromkeys([*readings, *(ids[place] for place in places)]))
            return [self._answer(state, act) for act in acts[:SHOWN]]
        found: dict[str, Suggestion] = {}
        for answer in (self._answer(state, act) for act in readings[:READINGS]):
            found.setdefault(answer.text, answer)
        for text in (self._texts[place] for place in places):
            found.setdefault(text, Suggestion(text))
        return list(found.values())[:SHOWN]

    def _answer(self, state: State, act: str) -> Suggestion:
        assert self._character, "Only a character has acts."
        return Suggestion(self._character.perform(state, act)[1].text, act, self.acts[act])

    def _fit(self, turns: Sequence[StoredTurn], last: StoredTurn | None) -> Scores:
        """A trained character's own scores, or else likeness to what was said last."""
        if not isinstance(self._character, TrainedCharacter):
            return self._finder.like([last.said] if last and last.said else [])
        selector = self._character.selector
        context = [
            Turn(speaker, text)
            for turn in turns
            for speaker, text in ((selector.part.player, turn.said), (selector.role, turn.reply))
            if text
        ]
        scores = selector.score_replies(context)
        return np.concatenate([scores, selector.score(context, self._texts[len(scores) :])])
