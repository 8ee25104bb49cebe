"""Short, readable names for imported facts."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

MAX_NAME = 40

_FILLERS = frozenset(
    re.findall(
        r"\w+",
        """a about all also am an and any anything are as at be been being but by can could did do
        does doing else ever for from get got had has have having he her him his i if im in is it
        its just kind like may me might my now of ok okay on or our please really she should so some
        something tell than that the their them then there these they this those to us very was we
        well were what whats which will with would you your youre youve yourself""",
    )
)


def slug(text: str) -> str:
    """Text as a name: `Make Appointment` and `makeAppointment` give `make-appointment`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFC", text))
    return "-".join(re.findall(r"[^\W_]+", spaced.lower()))[:MAX_NAME].strip("-")


def unique(name: str, taken: dict[str, int]) -> str:
    """`name`, with a number after it if it is already in `taken`, to which it is added."""
    wanted = name
    while name in taken:
        taken[wanted] += 1
        name = f"{wanted}-{taken[wanted]}"
    taken[name] = 1
    return name


def name_facts(facts: Sequence[tuple[list[str], list[str]]]) -> list[str]:
    """For each fact's questions and lines, the two or three words that most set it apart."""
    sentences = [[_words(text) for text in questions or lines] for questions, lines in facts]
    counts = [Counter(word for words in texts for word in words) for texts in sentences]
    spread = Counter(word for count in counts for word in count)
    names: dict[str, None] = {}
    result = []
    for texts, count, (questions, lines) in zip(sentences, counts, facts, strict=True):
        weight = {word: n * math.log(1 + len(facts) / spread[word]) for word, n in count.items()}
        # The words come from one sentence and keep its order, so that they read as a phrase.
        typical = max(texts, key=lambda words: _typicality(words, weight), default=[])
        ranked = sorted(typical, key=lambda word: -weight[word])
        usual = 3 if len(ranked) == 3 else 2
        options = [slug(" ".join(w for w in typical if w in ranked[:n])) for n in range(usual, 5)]
        name = next((option for option in options if option not in names), options[0])
        name = name or slug(next(iter(questions or lines), "")) or "answer"
        names[name] = None
        result.append(name)
    return result


def _typicality(words: list[str], weight: dict[str, float]) -> float:
    return sum(sorted((weight[word] for word in words), reverse=True)[:2]) / (1 + len(words) / 20)


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text.lower())
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", text))
    return list(dict.fromkeys(word for word in words if word not in _FILLERS))
