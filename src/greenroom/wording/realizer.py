"""From a meaning to its best sentences.

>>> from greenroom.wording.graphs import parse_graphs
>>> [graph] = parse_graphs("(o / open-01 :mode imperative :polarity - :ARG1 (d / door))")
>>> builtin_realizer().realize(graph.meaning)[0].text
"Don't open the door."
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from greenroom.wording.choices import Chooser, Weights
from greenroom.wording.forest import Words, search
from greenroom.wording.grammar.sentences import Grammar
from greenroom.wording.lexicon import takes_an
from greenroom.wording.meaning import Meaning
from greenroom.wording.ngrams import LanguageModel, train_model
from greenroom.wording.tokens import detokenize, sentences, tokenize

BEAM = 6
WORD_BONUS = 3.5
"""Offsets the language model's liking for short sentences."""
UNSEEN_WORDS = 100_000
"""How many words share the chance of `<unk>`."""
ADAPTATION = 0.3
"""The share of each word's chance that comes from the player's own words."""
WRONG_ARTICLE = -100.0
MAX_REMEMBERED = 300_000


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    score: float
    """Higher is better, among the sentences of one meaning."""


class Scores(dict[Words, float]):
    """The natural log chance of each n-gram's last word, worked out when first asked for."""

    def __init__(self, model: LanguageModel, player: LanguageModel | None = None) -> None:
        self.model = model
        self.player = player

    def __missing__(self, gram: Words) -> float:
        *history, word = map(str.lower, gram)
        chance = _chance(self.model, word, history)
        if self.player:
            chance += ADAPTATION * (_chance(self.player, word, history) - chance)
        score = math.log(chance or 1e-300) + WORD_BONUS
        if gram[-2:-1] in (("a",), ("an",)) and takes_an(word) != (gram[-2] == "an"):
            score += WRONG_ARTICLE
        if len(self) > MAX_REMEMBERED:
            self.clear()
        self[gram] = score
        return score


def _chance(model: LanguageModel, word: str, history: list[str]) -> float:
    return float(10 ** model.log_chance(word, history) / (1 if word in model else UNSEEN_WORDS))


@dataclass(slots=True)
class Realizer:
    """A language model, and the weights of the grammar's choices if any were learned."""

    model: LanguageModel
    weights: Weights = field(default_factory=dict)
    spaced: bool = False
    """Whether to set marks and contractions apart, as a tokenised corpus does."""
    _scores: Scores = field(init=False)

    def __post_init__(self) -> None:
        self._scores = Scores(self.model)

    def realize(
        self,
        meaning: Meaning,
        *,
        count: int = 1,
        variety: float = 0.0,
        seed: int = 0,
        heard: str = "",
    ) -> list[Sentence]:
        """Up to `count` different sentences, the best first.

        `variety`, from 0 to 1, adds random weights that `seed` fixes. `heard` is what the player
        has said, whose words and phrases are then preferred.
        """
        scores, words = self._scores, set(tokenize(heard))
        if words:
            scores = Scores(self.model, train_model(sentences(heard)))
        forest = Grammar(Chooser(self.weights, variety=variety, seed=seed), words).forest(meaning)
        found: dict[str, float] = {}
        for score, tokens, _ in search(forest, scores.__getitem__, count=count, beam=BEAM * count):
            found.setdefault(detokenize(tokens, spaced=self.spaced), score)
        return [Sentence(text, score) for text, score in found.items()]


@cache
def builtin_realizer() -> Realizer:
    """A realizer with a small model of everyday questions and answers."""
    text = Path(__file__).with_name("everyday.txt").read_text(encoding="utf-8")
    return Realizer(train_model(tokens for line in text.split("\n") for tokens in sentences(line)))
