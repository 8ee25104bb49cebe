"""Two characters talk to each other (Gandhe 2014, section 4.9)."""

from __future__ import annotations

from collections.abc import Callable

from greenroom.character import Character, Reply
from greenroom.corpus import Corpus, Dialogue, Turn
from greenroom.errors import GreenroomError
from greenroom.selection import TrainedCharacter

GREETING = "Hello."
# So many requests for a rephrase in a row mean that neither understands the other.
STUCK = 6


def simulate(
    first: Character,
    second: Character,
    *,
    dialogues: int = 1,
    turns: int = 20,
    opening: str | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Corpus:
    """Dialogues of at most `turns` turns, in which `first` speaks first.

    Without an `opening`, a trained character chooses its own, and an authored one says hello.
    Each dialogue's `meta["ending"]` is "goodbye", "ended" (by a character), "stuck" or "turns".
    """
    if dialogues < 1 or turns < 1:
        raise GreenroomError("Ask for at least one dialogue of at least one turn.")
    if opening is not None and not opening.strip():
        raise GreenroomError("The opening is empty. Give the first character something to say.")
    made = []
    for number in range(dialogues):
        spoken, ending = _talk(first, second, turns, opening, (seed << 32) + 2 * number)
        made.append(Dialogue(str(number + 1), tuple(spoken), {"simulated": True, "ending": ending}))
        if progress:
            progress(number + 1, dialogues)
    return Corpus(tuple(made))


def _talk(
    first: Character, second: Character, limit: int, opening: str | None, seed: int
) -> tuple[list[Turn], str]:
    names = [first.name, second.name]
    if first.name.casefold() == second.name.casefold():
        names = [f"{first.name} 1", f"{second.name} 2"]
    conversations = first.start(seed), second.start(seed + 1)
    if opening is None and isinstance(first, TrainedCharacter):
        turns = [_turn(names[0], conversations[0].say(""))]
    else:
        turns = [Turn(names[0], opening or GREETING)]
    repairs = 0
    while len(turns) < limit:
        side = len(turns) % 2
        reply = conversations[side].say(turns[-1].text)
        turns.append(_turn(names[side], reply))
        repairs = repairs + 1 if any("repair" in act for act in reply.acts) else 0
        if reply.ended or reply.closed or repairs == STUCK:
            return turns, "ended" if reply.ended else "goodbye" if reply.closed else "stuck"
    return turns, "turns"


def _turn(speaker: str, reply: Reply) -> Turn:
    act = reply.acts[-1] if reply.acts else None
    return Turn(speaker, reply.text, act, meta={"heard": reply.heard, "acts": reply.acts})
