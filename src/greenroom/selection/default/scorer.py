"""The default model's score of a reply, and how it is trained."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from greenroom.selection.default.echoes import Echoes, Tally
from greenroom.selection.default.features import Context, Describer, Texts
from greenroom.selection.default.mixture import Candidates, Mixture, pair_features
from greenroom.selection.default.towers import Tower, fit_towers
from greenroom.selection.selector import Examples, Indexes
from greenroom.text.encoder import Vectors

FOLDS = 4
LINEUP = 12
# The mixture is learned from no fewer and no more line-ups than these.
MIN_LINEUPS = 100
MAX_LINEUPS = 2500
# Further folds are held out until they hold this many pairs.
ENOUGH_LINEUPS = 1000


@dataclass(frozen=True)
class Scorer:
    describer: Describer
    history_tower: Tower
    reply_tower: Tower
    echoes: Echoes
    mixture: Mixture

    def prepare(self, texts: Texts, counts: Indexes) -> Candidates:
        lengths = np.sqrt(np.square(texts.vectors) @ self.describer.whitening + 1e-9)
        return Candidates(texts, self.reply_tower(texts.vectors), lengths, counts)

    def features(self, context: Context, query: Vectors, replies: Candidates) -> Vectors:
        """`query` is what the history tower makes of the context."""
        keys = replies.keys.reshape(len(replies.keys), 2, -1)
        fits = np.einsum("nmd,md->nm", keys, query.reshape(2, -1))
        echoes = self.echoes.evidence(context, replies.texts)
        return pair_features(self.describer, context, replies, fits, echoes)

    def score(self, context: Context, query: Vectors, replies: Candidates) -> Vectors:
        return self.mixture(self.features(context, query, replies))


class Trainer:
    """Fits the towers and echoes without a fold, the mixture on that fold, then the rest anew."""

    def __init__(
        self, examples: Examples, describer: Describer, texts: Texts, rows: dict[str, int]
    ) -> None:
        """`texts` describes every turn, by `rows`, and begins with the role's replies."""
        self.examples, self.describer, self.texts = examples, describer, texts
        self.turns = {text: texts[row] for text, row in rows.items()}
        self.rng = np.random.default_rng(examples.part.seed)
        limit = examples.part.settings["max_pairs"]
        self.pairs = np.sort(self.rng.permutation(len(examples.histories))[:limit])
        self.replies = examples.replies[self.pairs]
        dialogues = np.unique(examples.dialogues[self.pairs], return_inverse=True)[1]
        self.folds = self.rng.permutation(dialogues.max() + 1)[dialogues] % FOLDS
        self.tallies = [Tally(describer.size) for _ in range(FOLDS)]
        self.summaries = np.empty((len(self.pairs), len(self._context(0).summary())), np.float32)
        for index, (fold, reply) in enumerate(zip(self.folds, self.replies, strict=True)):
            context = self._context(index)
            self.summaries[index] = context.summary()
            self.tallies[fold].add(context, texts[reply].terms)

    def _context(self, index: int) -> Context:
        history = self.examples.histories[self.pairs[index]]
        turns = [self.turns[said.text] for said in history.turns]
        return Context.of(history, turns, self.texts.vectors.shape[1])

    def train(self) -> Scorer:
        lineups: list[Vectors] = []
        if len(self.pairs) >= MIN_LINEUPS and self.folds.max() == FOLDS - 1:
            for fold in range(FOLDS):
                if len(lineups) < ENOUGH_LINEUPS:
                    lineups += self._lineups(fold)
        scorer = self._fit("Learning what follows what")
        if len(lineups) < MIN_LINEUPS:
            return scorer
        return replace(scorer, mixture=Mixture.fit(np.array(lineups), self.rng))

    def _fit(self, stage: str, held_out: int = -1) -> Scorer:
        settings = self.examples.part.settings
        kept = self.folds != held_out
        towers = fit_towers(
            self.summaries[kept],
            self.texts.vectors[self.replies[kept]],
            self.replies[kept],
            ridge=settings["ridge"],
            epochs=settings["epochs"],
            dropout=settings["dropout"],
            rng=self.rng,
            progress=partial(self.examples.progress, stage),
        )
        tallies = [tally for fold, tally in enumerate(self.tallies) if fold != held_out]
        return Scorer(self.describer, *towers, Echoes.fit(tallies, self.describer), Mixture.prior())

    def _lineups(self, fold: int) -> list[Vectors]:
        """The features of each held-out reply, and of rivals that are held out too."""
        held: Indexes = self.rng.permutation(np.flatnonzero(self.folds == fold))[:MAX_LINEUPS]
        distinct, truths, shares = np.unique(
            self.replies[held], return_inverse=True, return_counts=True
        )
        if len(distinct) < LINEUP:
            return []
        scorer = self._fit("Testing on held-out dialogues", fold)
        counts = np.bincount(self.replies[self.folds != fold], minlength=distinct[-1] + 1)
        replies = scorer.prepare(self.texts.take(distinct), counts[distinct])
        queries = scorer.history_tower(self.summaries[held])
        lineups = []
        for index, truth, query in zip(held, truths, queries, strict=True):
            # Exponential waiting times draw by frequency, without replacement.
            waits = self.rng.standard_exponential(len(distinct)) / shares
            waits[truth] = -1
            rows = np.argpartition(waits, (0, LINEUP - 1))[:LINEUP]
            lineups.append(scorer.features(self._context(index), query, replies.take(rows)))
        return lineups
