"""Material for a transcript-replacement study (ACL Anthology W04-2302, section 5.2).

One speaker's turns in real dialogues give way to a system's. The other speaker's turns stay, and
the untouched corpus is the control. A replaced turn keeps its first text as `meta["original"]`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from greenroom.character import Character
from greenroom.corpus import Corpus, Turn

Progress = Callable[[int, int], None]


def replace_turns(
    corpus: Corpus,
    role: str,
    character: Character,
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> Corpus:
    """The corpus with the character's replies as the turns of `role`.

    A turn that follows no other speaker's answers nothing, and so stays as it is.
    """
    role, dialogues = corpus.find_role(role), []
    for number, dialogue in enumerate(corpus):
        conversation = character.start(seed + number)
        turns: list[Turn] = []
        unanswered: list[str] = []
        for turn in dialogue.turns:
            if turn.speaker != role:
                unanswered.append(turn.text)
            elif unanswered:
                turn = _replaced(turn, conversation.say(" ".join(unanswered)).text)
                unanswered = []
            turns.append(turn)
        dialogues.append(replace(dialogue, turns=tuple(turns)))
        if progress:
            progress(number + 1, len(corpus))
    return Corpus(tuple(dialogues))


def _replaced(turn: Turn, text: str) -> Turn:
    """Ratings and the act were given to the original, so they do not carry over."""
    return Turn(turn.speaker, text, time=turn.time, meta={"original": turn.text})
