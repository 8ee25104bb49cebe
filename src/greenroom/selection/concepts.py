"""Key concepts, whose mentions divide a dialogue into segments (Gandhe 2014, section 4.6.3)."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from greenroom.corpus import Corpus
from greenroom.errors import FileError, GreenroomError, Problem
from greenroom.text.words import FUNCTION_WORDS, stem, stems, words

MAX_CONCEPTS = 60

FAREWELL = re.compile(r"\b(?:good ?bye|bye)\b[^?]{0,30}$", re.I)


@dataclass(frozen=True)
class Concepts:
    """Each concept's name, with the words or phrases that signal it."""

    cues: dict[str, list[str]]

    @classmethod
    def of(cls, cues: Mapping[str, Sequence[str]]) -> Concepts:
        """Check a user's concepts."""
        if len(cues) > MAX_CONCEPTS:
            raise GreenroomError(f"Give at most {MAX_CONCEPTS} key concepts; a handful works best.")
        for name, phrases in cues.items():
            listed = isinstance(phrases, list | tuple) and len(phrases) > 0
            if not listed or not all(isinstance(cue, str) and words(cue) for cue in phrases):
                raise GreenroomError(
                    f"The key concept '{name}' needs a list of the words that signal it, "
                    "such as: move, relocate."
                )
        return cls({str(name): list(phrases) for name, phrases in cues.items()})

    @cached_property
    def _phrases(self) -> list[tuple[int, str]]:
        return [
            (1 << bit, _spaced(phrase))
            for bit, phrases in enumerate(self.cues.values())
            for phrase in phrases
        ]

    def spot(self, text: str) -> int:
        """A bit for each concept that the text mentions, in any inflection."""
        if not self.cues:
            return 0
        spaced = _spaced(text)
        return sum({bit for bit, phrase in self._phrases if phrase in spaced})


def _spaced(text: str) -> str:
    return f" {' '.join(stems(text))} "


def read_concepts(path: str | Path) -> dict[str, list[str]]:
    """Key concepts from a text file, a line each: `move: relocate, shift` or just `move, shift`."""
    from greenroom.text.decoding import read_text

    concepts: dict[str, list[str]] = {}
    problems = []
    fix = "Write a concept on each line, as in: move: relocate, shift"
    for number, line in enumerate(read_text(Path(path), limit=2**20).split("\n"), start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            cues = [cue.strip(' ["\xa0') for cue in re.split(r"[:,;\t\]]", line) if words(cue)]
            if cues:
                concepts[cues[0]] = list(dict.fromkeys(concepts.get(cues[0], []) + cues))
            else:
                problems.append(Problem(str(path), number, "concept", "This has no words.", fix))
    if problems or not concepts:
        raise FileError(problems or [Problem(str(path), None, "concept", "It is empty.", fix)])
    return concepts


def suggest_concepts(corpus: Corpus, count: int = 3) -> dict[str, list[str]]:
    """Words that would make good key concepts, best first, each with its forms in the corpus.

    A good one comes up in many dialogues, part of the way through, and is then taken up again.
    """
    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    merit: defaultdict[str, float] = defaultdict(float)
    for dialogue in corpus:
        mentions: defaultdict[str, list[int]] = defaultdict(list)
        for position, turn in enumerate(dialogue.turns):
            content = {stem(word): word for word in words(turn.text) if word.isalpha()}
            for root, word in content.items():
                if len(root) > 2 and root not in FUNCTION_WORDS:
                    forms[root][word] += 1
                    mentions[root].append(position)
        for root, positions in mentions.items():
            before = positions[0] / len(dialogue.turns)
            merit[root] += math.sqrt(before * (1 - before)) * math.log(len(positions))
    best = sorted((root for root in merit if merit[root] > 0), key=lambda root: -merit[root])
    listed = ([word for word, _ in forms[root].most_common()] for root in best[:count])
    return {found[0]: found for found in listed}
