"""What each reply takes for granted (Gandhe 2014, section 4.6.3), found without annotation.

A reply presupposes a word if the word had already come up every time the reply was given. That
counts for more if the role seldom brings the word up itself, and if it follows "the" or "your". A
reply is ruled out until its key concepts have come up, any name or number in it that somebody else
supplied, and any name that it calls the listener by, unless most listeners are called that.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from greenroom.selection.history import History
from greenroom.selection.selector import Examples
from greenroom.text.words import FUNCTION_WORDS, stems

# Costs, in the units of a score.
TAKEN_UP = 2.0
DEFINITE = 1.5
RULED_OUT = 100.0
SEGMENT = 1.5

_DEFINITE = re.compile(r"\b(?:the|your|this|that|these|those)\s+(?=(\w+(?:\s+\w+)?))", re.I)
_ADDRESSED = re.compile(
    r"\b(?i:thanks|thank you|hi|hello|hey|bye|goodbye|morning|afternoon|meet you|ok|okay|alright)"
    r",? (?:(?:Mrs?|Ms|Miss)\.? )?([A-Z]\w+)"
)
_INSIDE_SENTENCE = re.compile(r"(?:(?<=[\w,] )|(?<=M[rs]\. )|(?<=Dr\. )|(?<=Mrs\. ))\w\w+")


@lru_cache(maxsize=2**14)
def content(text: str) -> frozenset[str]:
    """The stems of the words that are about something."""
    return frozenset(stems(text)) - FUNCTION_WORDS


def mentioned_in(history: History) -> set[str]:
    return set[str]().union(*(content(said.text) for said in history.turns))


def _names(texts: Iterable[str]) -> set[str]:
    """The stems of numbers, and of words that mostly have a capital inside a sentence."""
    balance = Counter[str]()
    for word, count in Counter(_INSIDE_SENTENCE.findall("\n".join(texts))).items():
        for root in content(word):
            balance[root] += count if word.istitle() or word.isdigit() else -count
    return set(+balance)


@dataclass(frozen=True)
class Presuppositions:
    words: tuple[dict[str, float], ...]
    """For each reply, the cost of each stem if it has not come up."""
    names: dict[str, list[int]]
    """For each name or number, the replies that may not be given before it has come up."""
    topics: NDArray[np.int64]
    """For each reply, the key concepts that had always come up before it."""
    mentions: NDArray[np.int64]
    """Those of them that it mentions."""

    @classmethod
    def fit(cls, examples: Examples) -> Presuppositions:
        part = examples.part
        given: dict[str, frozenset[str]] = {}
        supplied: dict[str, frozenset[str]] = {}
        brought_up, taken_up = Counter[str](), Counter[str]()
        dialogues = Counter[str]()
        for dialogue in examples.corpus:
            mentioned, by_others = set[str](), set[str]()
            for turn in dialogue.turns:
                said = content(turn.text)
                if part.plays(turn.speaker):
                    given[turn.text] = given.get(turn.text, said) & mentioned
                    supplied[turn.text] = supplied.get(turn.text, said) & by_others
                    brought_up.update(said - mentioned)
                    taken_up.update(said & mentioned)
                else:
                    by_others |= said - mentioned
                mentioned |= said
            dialogues.update(mentioned)

        def costs(reply: str) -> dict[str, float]:
            if not given[reply]:
                return {}
            definite = content(" ".join(_DEFINITE.findall(reply)))
            return {
                word: round(
                    TAKEN_UP * (taken_up[word] / (taken_up[word] + brought_up[word] + 0.5)) ** 2
                    + DEFINITE * (word in definite),
                    2,
                )
                for word in sorted(given[reply])
            }

        proper = _names(turn.text for dialogue in examples.corpus for turn in dialogue.turns)
        names: dict[str, list[int]] = {}
        for place, reply in enumerate(part.replies):
            addressed = content(" ".join(_ADDRESSED.findall(reply)))
            personal = {name for name in addressed if dialogues[name] < len(examples.corpus) / 2}
            for name in sorted((supplied[reply] | personal) & proper):
                names.setdefault(name, []).append(place)
        topics = np.full(len(part.replies), -1, dtype=np.int64)
        np.bitwise_and.at(topics, examples.replies, [h.topics for h in examples.histories])
        mentions = topics & np.array([part.concepts.spot(reply) for reply in part.replies])
        return cls(tuple(map(costs, part.replies)), names, topics, mentions)

    @cached_property
    def _name_counts(self) -> NDArray[np.intp]:
        places = np.fromiter(chain.from_iterable(self.names.values()), dtype=np.intp)
        return np.bincount(places, minlength=len(self.words))

    def name_costs(self, mentioned: set[str]) -> NDArray[np.float32]:
        """For each reply, the cost of the names and numbers that have not come up."""
        missing = self._name_counts.astype(np.float32)
        for name in self.names.keys() & mentioned:
            missing[self.names[name]] -= 1
        missing *= RULED_OUT
        return missing

    def concept_costs(self, history: History) -> NDArray[np.float64]:
        """For each reply, the cost of the key concepts that have not come up."""
        missing = ~history.topics
        segment = np.bitwise_count(self.topics & missing)
        return np.asarray(SEGMENT * segment + RULED_OUT * np.bitwise_count(self.mentions & missing))

    def word_costs(self, mentioned: set[str], replies: list[int]) -> list[float]:
        """For each of these replies, the cost of the words that have not come up."""
        return [
            sum([cost for word, cost in self.words[reply].items() if word not in mentioned])
            for reply in replies
        ]
