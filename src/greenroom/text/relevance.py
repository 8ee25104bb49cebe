"""The cross-lingual relevance model: from fields of words on one side to words on the other.

Lavrenko et al. (2002), with the fields of Leuski and Traum (2010), as equations 4.11 to 4.17 of
Gandhe (2014) give it. A link l joins a query Q_l to a document A_l.

    P_A(a)   = λ·tf(a)/|A| + (1 − λ)·cf(a)/|collection|, and likewise for each field of a query
    P_Ql(Q)  = Π_k (Π_i P_Qlk(q_ki))^α_k
    P_Q(a)   = Σ_l P_Al(a)·P_Ql(Q) / Σ_l P_Ql(Q)
    score(A) = −Σ_a P_Q(a)·log(P_Q(a) / P_A(a))

As a text classifier, with one field, and a class's answer or just its name as the document:

    model = RelevanceModel.fit([[stems(text)] for text in texts], [[c] for c in classes], labels)
    model.score([stems("where is it?")]).argmax()      # `labels` and this are indexes of `classes`
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from greenroom.text.terms import Bag, Vocabulary, divide_rows


@dataclass(frozen=True)
class Language:
    """A collection of texts, each with its smoothed unigram model."""

    vocabulary: Vocabulary
    shares: csr_array
    """λ·tf/|A|, a row per text."""
    background: NDArray[np.float64]
    """(1 − λ)·cf/|collection|."""
    smoothing: float

    @classmethod
    def fit(cls, bags: Sequence[Bag], smoothing: float) -> Language:
        vocabulary = Vocabulary.of(bags)
        counts = vocabulary.counts(bags)
        background = (1 - smoothing) * counts.sum(axis=0) / max(counts.sum(), 1)
        shares = divide_rows(counts, counts.sum(axis=1) / smoothing)
        return cls(vocabulary, shares, background, smoothing)

    def gains(self, bags: Sequence[Bag] | None = None) -> csr_array:
        """log P_A(a) − log background(a), which is zero for every word that A lacks."""
        if bags is None:
            gains = self.shares.copy()
        else:
            lengths = np.array([len(bag) for bag in bags])
            gains = divide_rows(self.vocabulary.counts(bags), lengths / self.smoothing)
        gains.data = np.log1p(gains.data / self.background[gains.indices])
        return gains

    @cached_property
    def own_gains(self) -> csr_array:
        """The gains of the collection's own texts, a row per word."""
        return self.gains().T.tocsr()


@dataclass(frozen=True)
class RelevanceModel:
    """Ranks documents for a query by way of the links between the two."""

    fields: tuple[Language, ...]
    weights: tuple[float, ...]
    documents: Language
    links: NDArray[np.intp]

    @classmethod
    def fit(
        cls,
        queries: Sequence[Sequence[Bag]],
        documents: Sequence[Bag],
        links: ArrayLike,
        *,
        weights: Sequence[float] | None = None,
        query_smoothing: float = 0.9,
        document_smoothing: float = 0.9,
    ) -> RelevanceModel:
        """Learn from queries, each a bag per field. `links[i]` is the document of query i."""
        fields = tuple(Language.fit(bags, query_smoothing) for bags in zip(*queries, strict=True))
        return cls(
            fields,
            tuple(weights or [1 / len(fields)] * len(fields)),
            Language.fit(documents, document_smoothing),
            np.asarray(links, dtype=np.intp),
        )

    def relevance(self, query: Sequence[Bag]) -> NDArray[np.float64]:
        """P_Q, over the documents' vocabulary. Words unseen in their field are left out."""
        likelihood = np.zeros(len(self.links))
        for field, weight, bag in zip(self.fields, self.weights, query, strict=True):
            columns, counts = field.vocabulary.tally(bag)
            likelihood += (weight * counts) @ field.own_gains[columns]
        shares = self.documents.shares
        posterior = np.bincount(self.links, np.exp(likelihood - likelihood.max()), shares.shape[0])
        relevance: NDArray[np.float64] = posterior / posterior.sum() @ shares
        relevance += self.documents.background
        # A document without words has only the background, which sums to less than one.
        return relevance / relevance.sum() if len(relevance) else relevance

    def score(
        self, query: Sequence[Bag], documents: Sequence[Bag] | None = None
    ) -> NDArray[np.float64]:
        """−KL(P_Q ‖ P_A) for each of the given documents, or else for each training document."""
        relevance = self.relevance(query)
        language = self.documents
        gains = language.own_gains.T if documents is None else language.gains(documents)
        scores: NDArray[np.float64] = gains @ relevance
        return scores + float(relevance @ np.log(language.background / relevance))
