"""A chosen line in fresh words, and small talk for what was not understood.

The model is shown the scene, the talk so far and the chosen line. This module is never given the
character, so it has no secret to send, and it changes a reply's words but never its acts.
"""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from greenroom.character import Reply, SpokenLine
from greenroom.drafting.endpoint import Endpoint, EndpointError, Message
from greenroom.drafting.guard import rephrasing_fault, small_talk_fault
from greenroom.errors import GreenroomError
from greenroom.text.encoder import DEFAULT_ENCODER, load_encoder

RECENT = 12
"""How many turns of the talk the model sees."""
MAX_TURN = 2000

_REPHRASE = (
    "You reword one line for a character in a role-play. Keep its meaning, its language, and every "
    "name and number. Add nothing. Do not answer it. Reply with the reworded line alone."
)
_SMALL_TALK = (
    "You play the character in a role-play. Reply to the player with one short, friendly sentence "
    "of small talk. State no fact, name or number, and answer no question about the case."
)


class Rephraser:
    """Rewords replies through an endpoint. One may serve many conversations and threads."""

    def __init__(
        self,
        endpoint: Endpoint,
        *,
        rephrase: bool = True,
        small_talk: bool = False,
        seconds: float = 2.0,
        encoder: str = DEFAULT_ENCODER,
    ) -> None:
        if not seconds > 0:
            raise GreenroomError("The time to wait for a rephrasing must be more than 0 seconds.")
        self.endpoint = endpoint
        self.rephrase = rephrase
        self.small_talk = small_talk
        self.seconds = seconds
        self._encoder = load_encoder(encoder) if rephrase else None

    def reword(self, scene: str, talk: Sequence[str], reply: Reply) -> Reply:
        """As `areword`, for a thread without an event loop."""
        return asyncio.run(self.areword(scene, talk, reply))

    async def areword(self, scene: str, talk: Sequence[str], reply: Reply) -> Reply:
        """The reply in the model's words or unchanged. Its last reason says which, and why.

        `talk` holds both sides' texts in turn, and ends with the one that `reply` answers.
        """
        chatting = self.small_talk and _not_understood(reply)
        if not (chatting or self.rephrase) or not reply.text.strip():
            return reply
        if any(line.media or line.bml for line in reply.lines):
            return _noted(reply, "The authored line stands, because it has a recording or BML.")
        if "repeat" in reply.heard and len(talk) > 1:
            return _said(reply, talk[-2], "The last turn is repeated as it was worded.")
        messages = _prompt(scene, talk, None if chatting else reply.text)
        try:
            tokens = 60 + len(reply.text) // 2
            draft = await self.endpoint.complete(messages, tokens=tokens, seconds=self.seconds)
        except EndpointError as error:
            return _noted(reply, f"The authored line stands: {error}")
        draft = draft.removeprefix("Character:").strip()
        if draft[:1] in '"“' and draft[-1:] in '"”':
            draft = draft[1:-1].strip()
        if chatting or self._encoder is None:
            # The player's own names and numbers are left out: the character must not confirm them.
            fault = small_talk_fault(draft, " ".join([scene, *talk[-2::-2]]))
        else:
            fault = await asyncio.to_thread(rephrasing_fault, reply.text, draft, self._encoder)
        if fault:
            return _noted(reply, f"The authored line stands, because the model's wording {fault}.")
        kind = "Small talk by" if chatting else "Rephrased by"
        return _said(reply, draft, f"{kind} {self.endpoint.model}, in place of “{reply.text}”")


def _not_understood(reply: Reply) -> bool:
    """A plain repair. After one that asks something, the manager waits for the answer."""
    return reply.heard == ["unknown"] and reply.acts in (["request-repair"], ["giveup-repair"])


def _prompt(scene: str, talk: Sequence[str], line: str | None) -> list[Message]:
    recent = list(enumerate(reversed(talk[-RECENT:])))
    turns = [f"{'Character' if age % 2 else 'Player'}: {text[:MAX_TURN]}" for age, text in recent]
    parts = [f"Scene: {scene}"] if scene else []
    parts.append("\n".join(["The talk so far:", *reversed(turns)]))
    parts.append("The character's small talk:" if line is None else f"Reword this line: {line}")
    return [("system", _SMALL_TALK if line is None else _REPHRASE), ("user", "\n\n".join(parts))]


def _said(reply: Reply, text: str, note: str) -> Reply:
    if text == reply.text:
        return _noted(reply, "The authored line stands, as there is no other wording.")
    return _noted(replace(reply, text=text, lines=[SpokenLine("model", text)]), note)


def _noted(reply: Reply, note: str) -> Reply:
    """Reasons go with acts one for one, so the note joins the last."""
    *earlier, last = reply.reasons or [""]
    return replace(reply, reasons=[*earlier, f"{last} wording: {note}".strip()])
