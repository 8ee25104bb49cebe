"""Which speaker of a dialogue is the system, and which its user."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from greenroom.corpus import Corpus, Dialogue
from greenroom.errors import GreenroomError

SYSTEMS = frozenset("system sys s assistant bot chatbot agent wizard character ai gpt".split())
USERS = frozenset("user usr u player human customer caller client participant student".split())


@dataclass(frozen=True, slots=True)
class Sides:
    """The two speakers' names, where they are known."""

    system: str = ""
    user: str = ""

    def of(self, dialogue: Dialogue) -> list[bool]:
        """For each turn, whether the system spoke it. Every other speaker counts as the user."""
        names = [turn.speaker.casefold() for turn in dialogue.turns]
        system = self._system(list(dict.fromkeys(names)), dialogue.meta.get("roles"))
        return [name == system for name in names]

    def _system(self, speakers: list[str], roles: object) -> str | None:
        character = roles.get("character") if isinstance(roles, dict) else None
        for name in (str(character or "").casefold(), self.system.casefold()):
            if name in speakers:
                return name
        others = [name for name in speakers if name != self.user.casefold()]
        if known := [name for name in others if name in SYSTEMS]:
            return known[0]
        others = [name for name in others if name not in USERS]
        if len(others) < len(speakers):
            return others[0] if others else None
        return speakers[1] if len(speakers) > 1 else None


def find_sides(
    dialogues: Sequence[Dialogue], system: str | None = None, user: str | None = None
) -> Sides:
    """One pair of names for a whole corpus, so that the sides do not hang on who speaks first."""
    corpus = Corpus(tuple(dialogues))
    given = Sides(*(corpus.find_role(name) if name else "" for name in (system, user)))
    if given.system and given.system == given.user:
        raise GreenroomError(f"'{given.system}' cannot be both the system and the user.")
    votes: Counter[tuple[str, str]] = Counter()
    for dialogue in corpus:
        turns = zip(given.of(dialogue), dialogue.turns, strict=True)
        names = {side: turn.speaker for side, turn in reversed(list(turns))}
        if len(names) == 2:
            votes[names[True], names[False]] += 1
    found = votes.most_common(1)[0][0] if votes else ("", "")
    return Sides(given.system or found[0], given.user or found[1])
