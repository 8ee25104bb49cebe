"""The averaged Perceptron (Gandhe 2014, section 4.6.6 and Algorithm 4.1).

    reply = argmax_u Φ(u, context) · α; after a wrong reply r, α += Φ(u, context) − Φ(r, context)

Surface features, for each of the last two turns: cross terms, common terms, and two counts of
common words. Each is a sum of min(#w_x in the reply, #w_y in the turn). Writing a word's k-th
occurrence as a term of its own makes that minimum a dot product, so that one sparse product
scores every reply.

Retrieval features: retrieval_score, context_sim@best_utt_match and utt_sim@best_context_match.
Topic feature: the cosine between the topic signatures of the context and of the reply's context.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from greenroom.selection.history import History
from greenroom.selection.retrieval import Links
from greenroom.selection.selector import Examples, Indexes, Scores, Selector
from greenroom.text.terms import Vocabulary
from greenroom.text.words import stems

TURNS = 2


def _occurrences(text: str) -> list[str]:
    """`no no` becomes `no 1`, `no 2`."""
    counts = Counter(stems(text))
    return [f"{word} {k}" for word, count in counts.items() for k in range(1, count + 1)]


@dataclass(frozen=True)
class Surface:
    """The surface features, as rules: this term in that turn and that term in the reply add 1."""

    terms: Vocabulary
    starts: Indexes
    """Where the rules of each distance and context term begin."""
    reply_terms: Indexes
    features: Indexes
    size: int

    @classmethod
    def fit(cls, examples: Examples) -> Surface:
        replies = [examples.part.replies[place] for place in examples.replies]
        turns = [[h.last(TURNS)[d].text for h in examples.histories] for d in range(TURNS)]
        terms = Vocabulary.of(map(_occurrences, dict.fromkeys(sum(turns, replies))))
        by_word: dict[str, list[int]] = {}
        for column, term in enumerate(terms.terms):
            by_word.setdefault(term.rpartition(" ")[0], []).append(column)
        vocabulary, columns = Vocabulary(tuple(by_word)), list(by_word.values())
        in_reply = vocabulary.counts(map(stems, replies))

        rules: list[tuple[int, int, int]] = []
        size = 0
        for distance, texts in enumerate(turns):
            offset = distance * len(terms)
            rules += [(offset + term, term, size) for term in range(len(terms))]
            rules += [(offset + first, first, size + 1) for first, *_ in columns]
            size += 2
            for x, y in _select(in_reply, vocabulary.counts(map(stems, texts)), examples):
                pairs = zip(columns[y], columns[x], strict=False)
                rules += [(offset + heard, said, size) for heard, said in pairs]
                size += 1
        heard, said, features = np.array(sorted(rules), dtype=np.intp).reshape(-1, 3).T
        starts = np.searchsorted(heard, np.arange(TURNS * len(terms) + 1))
        return cls(terms, starts, said, features, size)

    def vectors(self, replies: Sequence[str]) -> csr_array:
        return self.terms.counts(map(_occurrences, replies))

    def rules(self, history: History) -> tuple[Indexes, Indexes]:
        """The reply term and the feature of each rule that this context sets off."""
        spans = [np.zeros(0, dtype=np.intp)]
        for distance, said in enumerate(history.last(TURNS)):
            starts = self.starts[distance * len(self.terms) :]
            found = self.terms.find(_occurrences(said.text))
            spans += [np.arange(starts[term], starts[term + 1]) for term in found]
        fired = np.concatenate(spans)
        return self.reply_terms[fired], self.features[fired]


def _select(in_reply: csr_array, in_turn: csr_array, examples: Examples) -> list[tuple[int, int]]:
    """The word pairs of the common terms, then those of the cross terms with the highest PMI."""
    settings = examples.part.settings
    together = (in_reply.sign().T @ in_turn.sign()).tocoo()
    x, y, joint = together.row, together.col, together.data
    rarest = np.minimum(joint, np.minimum(in_reply.sum(axis=0)[x], in_turn.sum(axis=0)[y]))
    frequent = np.flatnonzero(rarest > settings["threshold"])
    association = (joint / together.sum(axis=1)[x] / together.sum(axis=0)[y])[frequent]
    cross = frequent[np.argsort(-association, kind="stable")[: settings["cross_terms"]]]
    chosen = np.concatenate([np.flatnonzero(x == y), cross])
    return list(zip(x[chosen].tolist(), y[chosen].tolist(), strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class Perceptron(Selector):
    surface: Surface
    links: Links
    weights: NDArray[np.float64]
    """α: the surface features, then the retrieval and topic features that the variant has."""

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        variant = examples.part.model
        dense = 4 if "topic" in variant else 0 if variant.endswith("surface") else 3
        surface = Surface.fit(examples)
        model = cls(examples.part, surface, Links.fit(examples), np.zeros(surface.size + dense))
        model.weights[:] = model._learn(examples)
        return model

    def _learn(self, examples: Examples) -> NDArray[np.float64]:
        settings, size = self.part.settings, self.surface.size
        # Every pair meets every reply, so the work grows with the square of their number.
        rng = np.random.default_rng(self.part.seed)
        pairs = rng.permutation(len(examples.histories))[: settings["max_pairs"]]
        generated, truths = np.unique(examples.replies[pairs], return_inverse=True)
        vectors = self._vectors[generated]
        rules = [self.surface.rules(examples.histories[pair]) for pair in pairs]
        dense = self._held_out_features(examples, pairs, generated)

        weights, lag = np.zeros_like(self.weights), np.zeros_like(self.weights)
        total = settings["iterations"] * len(pairs)
        for step in range(total):
            index = step % len(pairs)
            if index == 0:
                examples.progress("Training the perceptron", step, total)
            terms, features = rules[index]
            scores = vectors @ np.bincount(terms, weights[features], vectors.shape[1])
            scores += weights[size:].astype(np.float32) @ dense[index]
            truth, guess = truths[index], scores.argmax()
            if guess == truth:
                continue
            difference = np.zeros(vectors.shape[1])
            for reply, sign in (truth, 1), (guess, -1):
                start, end = vectors.indptr[reply : reply + 2]
                difference[vectors.indices[start:end]] += sign
            changes = difference[terms]
            changed = changes.nonzero()[0]
            update = changes[changed]
            np.add.at(weights, features[changed], update)
            np.add.at(lag, features[changed], step * update)
            update = (dense[index, :, truth] - dense[index, :, guess]).astype(float)
            weights[size:] += update
            lag[size:] += step * update
        # The mean of α over all steps: an update made at step t is missing from t of them.
        return np.asarray(weights - lag / total)

    def _held_out_features(
        self, examples: Examples, pairs: Indexes, generated: Indexes
    ) -> NDArray[np.float32]:
        """The retrieval and topic features of training pairs, each without its own dialogue."""
        shape = len(pairs), len(self.weights) - self.surface.size, len(generated)
        features = np.zeros(shape, dtype=np.float32)
        if not features.size:
            return features
        vectors = self.links.utterances[generated]
        first = self._first_links[generated]
        home = examples.dialogues[first]
        elsewhere = np.array(
            [
                np.where(examples.dialogues == dialogue, -1, row[self.links.replies]).argmax()
                for dialogue, row in zip(home, self.links.reply_similarity(vectors), strict=True)
            ]
        )
        for index, pair in enumerate(pairs):
            if index % 100 == 0:
                examples.progress("Comparing contexts", index, len(pairs))
            history, dialogue = examples.histories[pair], examples.dialogues[pair]
            similarity = self.links.context_similarity(history) * (examples.dialogues != dialogue)
            matches = np.where(home == dialogue, elsewhere, first)
            features[index] = self._dense(history, similarity, vectors, matches)
        return features

    def _dense(
        self, history: History, similarity: Scores, vectors: csr_array, matches: Indexes
    ) -> NDArray[np.float64]:
        """A row per feature. `matches` holds the link whose reply is most like each candidate."""
        count = min(self.part.settings["neighbours"], len(similarity))
        nearest = np.argpartition(-similarity, count - 1)[:count]
        neighbours = self.links.utterances[self.links.replies[nearest]]
        likeness = (vectors @ neighbours.T.toarray(order="C")) * similarity[nearest]
        best = similarity[nearest].argmax()
        rows = [
            likeness.max(axis=1),
            similarity[matches],
            likeness[:, best] / (similarity[nearest[best]] or 1),
        ]
        if len(self.weights) - self.surface.size > len(rows):
            topics = self.links.topics[matches]
            sizes = np.bitwise_count(topics) * np.float64(history.topics.bit_count())
            rows.append(np.bitwise_count(topics & history.topics) / np.sqrt(np.maximum(sizes, 1)))
        return np.array(rows)

    @cached_property
    def _vectors(self) -> csr_array:
        return self.surface.vectors(self.replies)

    @cached_property
    def _first_links(self) -> Indexes:
        return np.unique(self.links.replies, return_index=True)[1]

    def _rate(
        self, history: History, surface: csr_array, vectors: csr_array, matches: Indexes
    ) -> Scores:
        terms, features = self.surface.rules(history)
        scores: Scores = surface @ np.bincount(terms, self.weights[features], surface.shape[1])
        if len(weights := self.weights[self.surface.size :]):
            similarity = self.links.context_similarity(history)
            scores += weights @ self._dense(history, similarity, vectors, matches)
        return scores

    def recognises(self, text: str) -> bool:
        return self.links.knows(text)

    def rate(self, history: History, candidates: Sequence[str]) -> Scores:
        vectors = self.links.weighting.utterances(candidates)
        places = self.find(candidates)
        new = np.flatnonzero(places < 0)
        places[new] = [row.argmax() for row in self.links.reply_similarity(vectors[new])]
        surface = self.surface.vectors(candidates)
        return self._rate(history, surface, vectors, self._first_links[places])

    def rate_replies(self, history: History) -> Scores:
        return self._rate(history, self._vectors, self.links.utterances, self._first_links)
