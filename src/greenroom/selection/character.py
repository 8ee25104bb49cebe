"""A character that speaks by choosing among the replies of its transcripts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from greenroom.character import Character, Reply, SpokenLine, State, Utterance, Value
from greenroom.errors import GreenroomError
from greenroom.selection.concepts import FAREWELL
from greenroom.selection.history import History, Said
from greenroom.selection.selector import Choice, Selector
from greenroom.text.words import FUNCTION_WORDS, stem, words

# The encoder reads no further than this, and the state keeps what was said.
MAX_CHARACTERS = 1000
PATIENCE = 3
REPAIRS = (
    "Sorry, could you put that another way?",
    "I didn't follow that. Could you rephrase it?",
    "Sorry, I'm not sure what you mean. Could you say it differently?",
)


class TrainedCharacter(Character):
    """Talks with a selector. Given nothing at the very start, it opens the conversation itself."""

    def __init__(self, selector: Selector, folder: Path | None = None) -> None:
        self.selector = selector
        self.name = selector.role
        self.player = selector.part.player
        self.scene = ""
        self.sources = () if folder is None else (folder,)

    def begin(self, *, seed: int = 0, variables: Mapping[str, Value] | None = None) -> State:
        if variables:
            raise GreenroomError(
                f"{self.name} was trained from transcripts and has no variables, "
                f"so '{next(iter(variables))}' cannot be set."
            )
        return {"seed": seed, "turns": [], "position": 0, "topics": "0", "repairs": 0}

    def respond(
        self, state: State, said: Utterance, *, quality: int | None = None
    ) -> tuple[State, Reply]:
        guesses = [said] if isinstance(said, str) else said
        heard = [text for guess in guesses if (text := guess.strip()[:MAX_CHARACTERS])]
        selector, before = self.selector, self._history(state)
        rng = np.random.default_rng([state["seed"] % 2**64, before.position])
        history, choice = before, Choice(None, 0.0, "Nothing was said.")
        if not heard and not before.position:
            choice = selector.choose(before, rng)
        # Rather than leave a player stuck at one of its own questions, it moves on.
        insist = state["repairs"] >= PATIENCE and "?" in before.last(1)[0].text
        for text in heard:
            history = selector.part.hear(before, Said(False, text))
            choice = selector.choose(history, rng, insist=insist)
            if choice.reply is not None:
                break

        if choice.reply is None:
            # The exchange is left out of the history, so that a rephrase takes its place.
            text = REPAIRS[state["repairs"] % len(REPAIRS)]
            state = state | {"repairs": state["repairs"] + 1}
            understood, act, line = ["unknown"], "request-repair", "request-repair"
        else:
            text = selector.replies[choice.reply]
            history = selector.part.hear(history, Said(True, text))
            state = state | self._stored(history) | {"repairs": 0}
            understood, act, line = [], "reply", f"reply-{choice.reply}"
        lines, closed = [SpokenLine(line, text)], any(map(FAREWELL.search, heard[:1]))
        reply = Reply(text, understood, [act], [choice.reason], choice.confidence, lines, closed)
        return state, reply

    def vocabulary(self) -> list[str]:
        counts = Counter(word for reply in self.selector.replies for word in words(reply))
        return [word for word, _ in counts.most_common(300) if stem(word) not in FUNCTION_WORDS]

    def _history(self, state: State) -> History:
        replies = self.selector.replies
        turns = [
            Said(False, turn) if isinstance(turn, str) else Said(True, replies[turn])
            for turn in state["turns"]
        ]
        return History(tuple(turns), state["position"], int(state["topics"], 16))

    def _stored(self, history: History) -> State:
        """The character's own turns are kept as places in its replies."""
        places = self.selector.places
        return {
            "turns": [places[text] if own else text for own, text in history.turns],
            "position": history.position,
            # As text, because not every reader of JSON keeps sixty bits of a number.
            "topics": f"{history.topics:x}",
        }
