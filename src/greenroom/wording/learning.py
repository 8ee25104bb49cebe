"""Learn the grammar's preferences from graphs that are paired with sentences.

No aligner is needed. Each graph's widest forest is searched for the wording that shares most with
the real sentence, and the choices on its way are the examples for a logistic regression.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from greenroom.wording.choices import Explorer, Taken, Weights, fit_weights
from greenroom.wording.forest import Words, labels, search
from greenroom.wording.grammar.sentences import Grammar
from greenroom.wording.meaning import Meaning
from greenroom.wording.ngrams import END, START
from greenroom.wording.tokens import tokenize

MAX_SIZE = 25
"""A larger graph is matched too loosely to teach much, and takes the longest."""
MAX_PAIRS = 5000
BEAM = 3

_COMMON = frozenset('the a an , of to that in and is was " .'.split())


class _Likeness(dict[Words, float]):
    """Scores words by whether a sentence has them, and has them in that order."""

    def __init__(self, tokens: Sequence[str]) -> None:
        padded = (START, *tokens, END)
        self.grams = {padded[i : i + n] for n in (1, 2, 3) for i in range(len(padded))}

    def __missing__(self, gram: Words) -> float:
        folded = tuple(map(str.lower, gram))
        # A common word is in nearly any sentence, so only its neighbours can vouch for it.
        score = -1.2 if folded[-1:] not in self.grams else -0.6 if folded[-1] in _COMMON else 0.6
        for n in range(2, len(folded) + 1):
            score += (folded[-n:] in self.grams) / (n - 1)
        self[gram] = score
        return score


def learn_weights(
    pairs: Sequence[tuple[Meaning, str]], progress: Callable[[int, int], None] | None = None
) -> Weights:
    usable = [pair for pair in pairs if pair[0].size <= MAX_SIZE]
    usable = usable[:: len(usable) // MAX_PAIRS + 1]
    taken: list[Taken] = []
    for done, (meaning, sentence) in enumerate(usable, 1):
        taken += choices_for(meaning, sentence)
        if progress:
            progress(done, len(usable))
    return fit_weights(taken)


def choices_for(meaning: Meaning, sentence: str) -> list[Taken]:
    """The choices that bring the grammar closest to a sentence."""
    tokens = tokenize(sentence)
    forest = Grammar(Explorer(set(tokens))).forest(meaning)
    [(_, _, trace)] = search(forest, _Likeness(tokens).__getitem__, beam=BEAM)
    return list(labels(trace))
