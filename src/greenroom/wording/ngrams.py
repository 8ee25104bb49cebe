"""An open-vocabulary trigram model with Witten-Bell smoothing.

    P(w | h) = (c(h w) + T(h) · P(w | h′)) / (c(h) + T(h))

T(h) counts the different words seen after the history h, and h′ is h without its first word. With
no history left, the share T / (N + T) goes to `<unk>`, which stands for every unseen word.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log10

from greenroom.errors import GreenroomError

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
NEVER = -99.0
"""ARPA's stand-in for the logarithm of zero."""

Gram = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class LanguageModel:
    """The model as ARPA holds it. All logarithms are to base ten."""

    chances: dict[Gram, float]
    backoffs: dict[Gram, float]

    def __contains__(self, word: str) -> bool:
        return (word,) in self.chances

    def vocabulary(self) -> list[str]:
        """Every token that can come next, with `</s>` and `<unk>`."""
        return [gram[0] for gram in self.chances if len(gram) == 1 and gram != (START,)]

    def log_chance(self, word: str, history: Sequence[str] = ()) -> float:
        """log P(word | history)."""
        chances, total = self.chances, 0.0
        gram = tuple([w if (w,) in chances else UNKNOWN for w in (*history[-2:], word)])
        while (found := chances.get(gram)) is None:
            total += self.backoffs.get(gram[:-1], 0.0)
            gram = gram[1:]
        return total + found

    def log_sentence(self, tokens: Sequence[str]) -> float:
        """The log chance of a whole sentence, its end included."""
        padded = [START, *tokens, END]
        places = range(1, len(padded))
        return sum(self.log_chance(padded[i], padded[max(i - 2, 0) : i]) for i in places)


def train_model(sentences: Iterable[Sequence[str]]) -> LanguageModel:
    """Count tokenised sentences. Memory grows with the different n-grams, not with the text."""
    trigrams: Counter[Gram] = Counter()
    bigrams: Counter[Gram] = Counter()
    spellings: dict[str, str] = {}
    for sentence in sentences:
        tokens = [START, *map(spellings.setdefault, sentence, sentence), END]
        trigrams.update(zip(tokens, tokens[1:], tokens[2:], strict=False))
        bigrams.update(itertools.pairwise(tokens))
    if not spellings:
        raise GreenroomError("There are no words to learn from. Give some text.")
    unigrams: Counter[Gram] = Counter()
    for gram, count in bigrams.items():
        unigrams[gram[1:]] += count
    mass = unigrams.total() + len(unigrams)
    unigrams[UNKNOWN,] += len(unigrams)
    chances = {gram: log10(count / mass) for gram, count in unigrams.items()} | {(START,): NEVER}
    backoffs: dict[Gram, float] = {}
    for counts in (bigrams, trigrams):
        kinds = Counter(gram[:-1] for gram in counts)
        masses = dict(kinds)
        for gram, count in counts.items():
            masses[gram[:-1]] += count
        for gram, count in counts.items():
            history = gram[:-1]
            lower = kinds[history] * 10 ** chances[gram[1:]]
            chances[gram] = log10((count + lower) / masses[history])
        backoffs |= {history: log10(kinds[history] / masses[history]) for history in kinds}
    return LanguageModel(chances, backoffs)
