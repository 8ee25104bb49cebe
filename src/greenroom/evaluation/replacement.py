"""Material for a transcript-replacement study (ACL Anthology W04-2302, section 5.2).

One speaker's turns in real dialogues give way to a system's. The other speaker's turns stay, and
the untouched corpus is the control. A replaced turn keeps its first text as `meta["original"]`.
"""

from __future__ import annotations

from dataclasses import replace

from greenroom.character import Character
from greenroom.corpus import Corpus, Turn
from greenroom.errors import GreenroomError
from greenroom.text.encoder import Progress
from greenroom.wording.graphs import parse_graphs
from greenroom.wording.realizer import Realizer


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


def realize_turns(
    corpus: Corpus, role: str, realizer: Realizer, *, progress: Progress | None = None
) -> Corpus:
    """The corpus with a generated sentence for each turn of `role` that has graphs as `amr`.

    As in the paper, turns that only manage the dialogue are given no graph, and stay as they are.
    """
    role, dialogues = corpus.find_role(role), []
    if not any(t.speaker == role and t.meta.get("amr") for each in corpus for t in each.turns):
        raise GreenroomError(
            f"No turn of {role} has a meaning to realize. Give each its graph in a field `amr`, "
            "or name a --character to take the turns."
        )
    for done, dialogue in enumerate(corpus, 1):
        turns = list(dialogue.turns)
        for index, turn in enumerate(turns):
            if turn.speaker == role and (amr := turn.meta.get("amr")):
                graphs = parse_graphs(
                    str(amr), f"The graph of dialogue {dialogue.id}, turn {index + 1}"
                )
                texts = [realizer.realize(graph.meaning)[0].text for graph in graphs]
                turns[index] = _replaced(turn, " ".join(texts))
        dialogues.append(replace(dialogue, turns=tuple(turns)))
        if progress:
            progress(done, len(corpus))
    return Corpus(tuple(dialogues))


def _replaced(turn: Turn, text: str) -> Turn:
    """Ratings and the act were given to the original, so they do not carry over."""
    return Turn(turn.speaker, text, time=turn.time, meta={"original": turn.text})
