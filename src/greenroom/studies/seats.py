"""The two sides of a talk in which a person answers, and the turns that each makes.

Each side's turns are stored by themselves. A wizard either gives the words, or gives the meaning
of the participant's words and lets the character answer (Hajdinjak and Mihelič 2004). The
character's state moves on only when it answers. Nothing here touches the database.
"""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from greenroom.authored.character import AuthoredCharacter
from greenroom.hosting.host import MAX_TURNS
from greenroom.hosting.library import Edition
from greenroom.hosting.refusals import Conflict, Refusal
from greenroom.hosting.turns import Answer, Said, stored_line
from greenroom.store import StoredConversation, StoredTurn
from greenroom.store.records import Ending
from greenroom.store.studies_talks import StoredTalk
from greenroom.studies.plan import Cast, Task

_BLANK = re.compile(r"\{[^{}]+\}")


@dataclass(frozen=True, slots=True)
class Seat:
    """One side of one talk."""

    talk: StoredTalk
    task: Task
    cast: Cast
    answering: bool
    """This is the character's side."""

    @property
    def id(self) -> str:
        return self.talk.conversation

    @property
    def part(self) -> dict[str, str]:
        """Whom a participant in this seat talks to, whom they play, and their scenario."""
        cast = self.cast
        if self.answering:
            return {"name": cast.player, "player": cast.name, "scene": cast.brief}
        return {"name": cast.name, "player": cast.player, "scene": cast.scene}


@dataclass(frozen=True, slots=True)
class Moment:
    """A talk as it stands, from one seat."""

    seat: Seat
    conversation: StoredConversation
    turns: Sequence[StoredTurn]

    @property
    def turns_left(self) -> int | None:
        """How often the player may still speak."""
        limit = self.seat.task.turns
        return limit and max(limit - sum(turn.said is not None for turn in self.turns), 0)

    def unanswered(self, before: int = MAX_TURNS) -> Sequence[StoredTurn]:
        """The turns since the last reply, up to the one with this number."""
        turns = self.turns[: before - 1]
        return turns[max((turn.number for turn in turns if turn.reply is not None), default=0) :]

    def holding_due(self) -> float | None:
        """When the next holding line is to be said. Each is said once in a wait."""
        cast, waiting, said = self.seat.cast, self.unanswered(), self._held()
        if (
            cast.has_wizard
            and waiting
            and said < len(cast.holding)
            and not self.conversation.ending
        ):
            return waiting[0].received + (said + 1) * cast.holding_after
        return None

    def hold(self) -> Answer:
        """A holding line is stored as neither side's, so that no corpus learns to say it."""
        return self._add(lines=[{"id": "holding", "text": self.seat.cast.holding[self._held()]}])

    def hear(self, said: Said, edition: Edition) -> Answer:
        """The character's own reading is kept, for the wizard's suggestions and for its author."""
        if self.turns_left == 0:
            raise Conflict("You have used all of your turns. The last answer is on its way.")
        fields: dict[str, Any] = {"alternatives": said.alternatives}
        character = edition.character
        if isinstance(character, AuthoredCharacter) and not self.seat.cast.stand_in:
            _, reply = character.respond(self.conversation.state, [said.text, *said.alternatives])
            fields |= {"heard": reply.heard, "confidence": float(reply.confidence)}
            fields["ranked"] = [(act, float(chance)) for act, chance in reply.ranked]
        return self._add(said=said.text, received=said.received, key=said.key, **fields)

    def word(self, said: Said, act: str | None) -> Answer:
        """A person's own reply. `act` is the character's, if these words are one of its lines."""
        cast, text = self.seat.cast, said.text
        if cast.mode == "meaning":
            raise Refusal("In this talk the wizard enters meanings, and the character answers.")
        blanks = {blank for line in cast.lines for blank in _BLANK.findall(line)}
        if left := [blank for blank in _BLANK.findall(text) if blank in blanks]:
            raise Refusal(f"Fill in {left[0]} first.")
        return self._add(
            reply=text,
            key=said.key,
            acts=[act] if act else [],
            reasons=["wizard: The wizard chose this line."] if act else [],
            lines=[{"id": cast.mode, "text": text}],
        )

    def mean(self, said: Said, act: str, edition: Edition) -> Answer:
        """The character's answer to an act of the player's."""
        state, reply = edition.character.perform(self.conversation.state, act)
        return replace(self, conversation=replace(self.conversation, state=state))._add(
            "character" if reply.ended else None,
            reply=reply.text,
            key=said.key,
            acts=reply.acts,
            reasons=reply.reasons,
            closed=reply.closed,
            lines=[stored_line(line, edition) for line in reply.lines],
        )

    def _held(self) -> int:
        return sum(holding_line(turn) is not None for turn in self.unanswered())

    def _add(self, ending: Ending | None = None, **fields: Any) -> Answer:
        number, now = self.conversation.turns + 1, time.time()
        blank: dict[str, Any] = {"said": None, "reply": None, "received": now, "answered": now}
        turn = StoredTurn(conversation=self.seat.id, number=number, **blank | fields)
        if number >= MAX_TURNS or (turn.reply is not None and self.turns_left == 0):
            ending = ending or "turns"
        after = replace(self.conversation, turns=number, ending=ending, ended=ending and now)
        return Answer(after, turn)


def holding_line(turn: StoredTurn) -> str | None:
    return turn.lines[0]["text"] if turn.said is None and turn.reply is None else None
