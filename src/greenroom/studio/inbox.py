"""Players' utterances, sorted and grouped for review (Gandhe 2014, the bottom-up phase)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from rapidfuzz import fuzz, process

from greenroom.authored.character import AuthoredCharacter
from greenroom.authored.hearing import MAX_LENGTH, SURE
from greenroom.domain import Domain
from greenroom.domain.everyday import is_english
from greenroom.store.inbox import TurnKey, Waiting
from greenroom.studio.acts import words_of
from greenroom.text.encoder import load_encoder
from greenroom.text.vector_cache import recall
from greenroom.understanding.examples import plain, spelling
from greenroom.understanding.negation import Negation

MAX_TURNS = 5000
MAX_WORDINGS = 500
"""The most doubtful ones are grouped. Others come up as those are dealt with."""
SAME_MEANING = 0.85
SAME_SPELLING = 90
SUGGESTIONS = 4
POOLS = 20

KINDS = ("unknown", "unsure", "understood")


@dataclass(slots=True)
class _Wording:
    text: str
    kind: str
    turns: list[TurnKey] = field(default_factory=list)


def sort_inbox(character: AuthoredCharacter, waiting: Sequence[Waiting]) -> dict[str, Any]:
    """Groups of like utterances that are not yet examples, each with the draft's best guesses."""
    acts = character.domain.player_acts
    known = example_keys(character.domain)
    wordings: dict[str, _Wording] = {}
    for turn in waiting:
        if (key := wording_key(turn.said)) and key not in known and len(turn.said) <= MAX_LENGTH:
            kind = KINDS[turn.understood + (turn.understood and turn.confidence >= SURE)]
            wording = wordings.setdefault(key, _Wording(" ".join(turn.said.split()), kind))
            wording.turns.append((turn.conversation, turn.number))
    chosen = sorted(list(wordings.values())[:MAX_WORDINGS], key=lambda each: _rank([each]))
    groups = []
    for members in sorted(_grouped(character, chosen), key=_rank):
        ranked = character.hearing.understander.interpret(members[0].text).ranked
        teachable = [pair for pair in ranked if words_of(acts[pair[0]], player=True)]
        groups.append(
            {
                "kind": members[0].kind,
                "wordings": [{"text": each.text, "turns": each.turns} for each in members],
                "suggestions": teachable[:SUGGESTIONS],
            }
        )
    return {"groups": groups, "more": len(wordings) > MAX_WORDINGS or len(waiting) == MAX_TURNS}


def count_new(domain: Domain, texts: Sequence[str]) -> int:
    """How many different utterances among these `sort_inbox` would show."""
    keys = {wording_key(text) for text in texts if len(text) <= MAX_LENGTH} - {""}
    return len(keys - example_keys(domain)) if keys else 0


def pooled(conversations: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Counts for each conversation, added up in at most `POOLS` runs that follow one another."""
    size = -(-len(conversations) // POOLS) or 1
    runs = (conversations[start : start + size] for start in range(0, len(conversations), size))
    return [
        {name: sum(row[name] for row in run) for name in run[0]} | {"time": run[-1]["time"]}
        for run in runs
    ]


def example_keys(domain: Domain) -> set[str]:
    acts = domain.player_acts.values()
    return {wording_key(text) for act in acts for text in (*act.examples, *act.builtin)}


def wording_key(text: str) -> str:
    return spelling(plain(text))


def _rank(members: list[_Wording]) -> tuple[int, int]:
    return KINDS.index(members[0].kind), -sum(len(each.turns) for each in members)


def _grouped(character: AuthoredCharacter, wordings: list[_Wording]) -> list[list[_Wording]]:
    """Each wording joins the first one before it that it is close to."""
    if not wordings:
        return []
    spec, texts = character.domain.spec, [plain(each.text) for each in wordings]
    if name := character.hearing.understander.encoder:
        vectors = recall(load_encoder(name), texts, utterances=True)
        close = vectors @ vectors.T >= SAME_MEANING
    else:
        close = process.cdist(texts, texts, scorer=fuzz.token_sort_ratio) >= SAME_SPELLING
    # "I can promise that" and "I can't promise that" are close by either measure.
    negation = Negation(spec.negations, english=is_english(spec.language))
    negative = np.array([negation.read(each.text).has_negation for each in wordings])
    close &= negative[:, None] == negative
    groups: dict[int, list[_Wording]] = {}
    for index, wording in enumerate(wordings):
        leader = next((i for i in np.flatnonzero(close[index]).tolist() if i in groups), index)
        groups.setdefault(leader, []).append(wording)
    return list(groups.values())
