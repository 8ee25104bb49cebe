"""CART: a pruned decision tree as plain arrays, with its Feature Usage Frequency."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from greenroom.errors import needing

LEAF = -1
DEEPEST = 6
FOLDS = 5
PRUNINGS = (0.002, 0.005, 0.01, 0.02, 0.05)
"""How much of the root's impurity a split must remove."""

Features = Mapping[str, float]


@dataclass(frozen=True)
class Tree:
    """Node 0 is the root. A dialogue goes `above` if its feature is above the node's threshold."""

    features: tuple[str, ...]
    thresholds: NDArray[np.float64]
    below: NDArray[np.intp]
    above: NDArray[np.intp]
    missing: NDArray[np.intp]
    values: NDArray[np.float64]
    """What a node predicts: its dialogues' mean, or their commonest class."""
    sizes: NDArray[np.intp]

    def __post_init__(self) -> None:
        # A damaged file must not send a dialogue round in circles.
        for children in (self.below, self.above, self.missing):
            if any(LEAF != child <= node for node, child in enumerate(children)):
                raise ValueError("not a tree")

    @classmethod
    def grow(cls, rows: Sequence[Features], y: NDArray[np.float64], *, classify: bool) -> Tree:
        """Grow a tree, pruned as far as cross-validation finds best."""
        with needing("baselines", "Growing a decision tree"):
            from sklearn.model_selection import GridSearchCV, KFold
            from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        names = sorted({name for row in rows for name in row})
        x = np.array([[row.get(name, 0) for name in names] for row in rows], dtype=np.float32)
        classes, coded = np.unique(y, return_inverse=True)
        impurity = 1 - ((np.bincount(coded) / len(y)) ** 2).sum() if classify else y.var()
        kind = DecisionTreeClassifier if classify else DecisionTreeRegressor
        search = GridSearchCV(
            kind(max_depth=DEEPEST, min_samples_leaf=max(3, len(y) // 100), random_state=0),
            {"ccp_alpha": [share * impurity for share in reversed(PRUNINGS)]},
            scoring="accuracy" if classify else "neg_mean_squared_error",
            cv=KFold(min(FOLDS, len(y)), shuffle=True, random_state=0),
        )
        tree = search.fit(x, coded if classify else y).best_estimator_.tree_
        below, above, values = tree.children_left, tree.children_right, tree.value[:, 0]
        return cls(
            tuple(names[at] if at >= 0 else "" for at in tree.feature),
            tree.threshold.copy(),
            below.copy(),
            above.copy(),
            np.where(tree.missing_go_to_left, below, above),
            classes[values.argmax(axis=1)] if classify else values[:, 0].copy(),
            tree.n_node_samples.copy(),
        )

    def path(self, row: Features) -> Iterator[int]:
        """The nodes from the root to a dialogue's leaf."""
        node = 0
        while node != LEAF:
            yield node
            value = float(np.float32(row.get(self.features[node], 0)))
            side = self.above if value > self.thresholds[node] else self.below
            node = int((self.missing if np.isnan(value) else side)[node])

    def predict(self, row: Features) -> float:
        *_, leaf = self.path(row)
        return float(self.values[leaf])

    def usage(self) -> dict[str, float]:
        """Feature Usage Frequency: each feature's share of all the questions put to dialogues."""
        asked: Counter[str] = Counter()
        for feature, size in zip(self.features, self.sizes.tolist(), strict=True):
            if feature:
                asked[feature] += size
        return {feature: count / asked.total() for feature, count in asked.most_common()}

    def question(self, node: int) -> str:
        feature, threshold = self.features[node], self.thresholds[node]
        return f"{feature} is missing" if np.isinf(threshold) else f"{feature} > {threshold:.3g}"

    def rules(self, node: int = 0, *asked: str) -> Iterator[tuple[str, float, int]]:
        """For each leaf: the way to it in words, its prediction and its size."""
        if not self.features[node]:
            yield " and ".join(asked) or "always", float(self.values[node]), int(self.sizes[node])
            return
        question = self.question(node)
        denial = question.replace(" > ", " ≤ ").replace(" is missing", " is known")
        yield from self.rules(self.below[node], *asked, denial)
        yield from self.rules(self.above[node], *asked, question)
