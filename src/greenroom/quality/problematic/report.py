"""The paper's experiment on any corpus: each set of features, and the trees that result."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from greenroom.corpus import Dialogue
from greenroom.errors import GreenroomError
from greenroom.measures import pearson
from greenroom.parallel import Progress
from greenroom.quality.evaluation import Split, protocol, splits
from greenroom.quality.labels import dialogue_labels, survey
from greenroom.quality.problematic.identifier import (
    FEATURE_SETS,
    Identifier,
    features,
    group_of,
    narrowed,
)
from greenroom.quality.problematic.tree import Features, Tree
from greenroom.quality.sides import Sides
from greenroom.reports import Block, Note, Percent, Plot, Report, Section, Table
from greenroom.reports.plots import GREY

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Array = NDArray[np.float64]
_DASH = "A tree that found nothing to split on has no correlation, and shows a dash."


@dataclass(frozen=True, kw_only=True)
class TreePlot(Plot):
    """A tree as an outline, a node to a line, so that long questions fit."""

    tree: Tree

    def height(self) -> float:
        return 0.3 + 0.27 * len(self.tree.features)

    def draw(self, axes: Axes) -> None:
        tree, waiting, line = self.tree, [(0, 0, 0, "")], 0
        while waiting:
            node, depth, parent, answer = waiting.pop()
            if depth:
                elbow = [depth - 0.7, depth - 0.7, depth], [parent, line, line]
                axes.plot(*elbow, color=GREY, lw=0.8)
                axes.text(depth - 0.4, line - 0.08, answer, size=7, color=GREY, ha="center")
            label, colour = f"{tree.values[node]:.3g}   ({tree.sizes[node]:,} dialogues)", "#dcecf7"
            if tree.features[node]:
                label, colour = textwrap.shorten(f"{tree.question(node)}?", 95), "white"
                waiting.append((tree.below[node], depth + 1, line, "no"))
                waiting.append((tree.above[node], depth + 1, line, "yes"))
            box = {"boxstyle": "round", "fc": colour, "ec": GREY, "lw": 0.6}
            axes.text(depth, line, label, size=7.5, va="center", bbox=box).set_in_layout(False)
            line += 1
        axes.set(xlim=(-0.1, 17), ylim=(line - 0.5, -0.5))
        axes.set_axis_off()


@dataclass(frozen=True, slots=True)
class Experiment:
    figures: dict[str, dict[str, float]]
    """For each set of features, its held-out figures."""
    majority: dict[str, float]
    trees: dict[str, Tree]
    protocol: str
    warnings: list[str]


def experiment(
    corpus: Sequence[Dialogue],
    sides: Sides,
    *,
    test: Sequence[Dialogue] = (),
    folds: int = 5,
    seed: int = 0,
    progress: Progress | None = None,
) -> Experiment:
    """Completion, binary and as given, and satisfaction with completion given or predicted."""
    found, dialogues = survey(corpus), [*corpus, *test]
    completed, satisfaction = (
        dialogue_labels(dialogues, name) if name in found.usable else None
        for name in ("completed", "satisfaction")
    )
    if completed is None and satisfaction is None:
        lacking = "Trees need dialogues with `meta.satisfaction` or `meta.completed`."
        raise GreenroomError(" ".join([lacking, *found.faults]))
    kinds = {"completion": completed}
    if completed is not None and len(np.unique(completed[~np.isnan(completed)])) > 2:
        kinds["binary completion"] = np.sign(completed - np.nanmin(completed))
    rows = [features(dialogue, sides) for dialogue in dialogues]
    parts = splits(len(dialogues), len(test), folds, seed)
    figures: dict[str, dict[str, float]] = {}
    for name in FEATURE_SETS:
        figures[name] = {}
        for kind, labels in kinds.items():
            figures[name] |= _held_out(rows, name, parts, kind, labels, satisfaction)
        if progress:
            progress(len(figures), len(FEATURE_SETS))
    seen, majority = slice(len(corpus)), {}
    for kind, labels in kinds.items():
        if labels is not None:
            usual = Counter(labels[seen][~np.isnan(labels[seen])]).most_common(1)[0][0]
            majority[f"{kind} accuracy"] = _accuracy(usual, labels[-len(test) :])
    final = Identifier.fit(narrowed(rows[seen]), _some(completed, seen), _some(satisfaction, seen))
    trees = {"completion": final.completion, "satisfaction": final.satisfaction}
    method = protocol(len(dialogues), len(test), folds)
    return Experiment(
        figures, majority, {k: t[0] for k, t in trees.items() if t}, method, found.faults
    )


def _some(labels: Array | None, places: slice | list[int]) -> Array | None:
    return None if labels is None else labels[places]


def _accuracy(guesses: Any, truth: Array) -> float:
    known = ~np.isnan(truth)
    return float((guesses == truth)[known].mean()) if known.any() else np.nan


def _held_out(
    rows: Sequence[Features],
    feature_set: str,
    parts: Sequence[Split],
    kind: str,
    completed: Array | None,
    satisfaction: Array | None,
) -> dict[str, float]:
    guesses, order = [], [at for _, unseen in parts for at in unseen]
    given = np.full(len(rows), np.nan) if completed is None else completed
    for seen, unseen in parts:
        known = narrowed([rows[at] for at in seen], feature_set)
        trees = Identifier.fit(known, _some(completed, seen), _some(satisfaction, seen))
        guesses += [
            (*trees.predict(rows[at]), trees.predict(rows[at], given[at])[1]) for at in unseen
        ]
    finished, automatic, informed = np.array(guesses, dtype=float).T
    figures = {} if completed is None else {f"{kind} accuracy": _accuracy(finished, given[order])}
    if satisfaction is not None:
        rated = ~np.isnan(truth := satisfaction[order])
        ways = {f", {kind} given": informed, f", {kind} predicted": automatic}
        for way, values in ({"": automatic} if completed is None else ways).items():
            figures[f"satisfaction r{way}"] = pearson(values[rated], truth[rated])
    return figures


def tree_plot(label: str, tree: Tree) -> TreePlot:
    return TreePlot(caption=f"The tree for {label}. Shaded boxes are its predictions.", tree=tree)


def experiment_report(result: Experiment) -> Report:
    measures = list(next(iter(result.figures.values())))
    lines = result.figures | ({"the majority class": result.majority} if result.majority else {})
    rows = [
        [name, *(Percent(own[m]) if "accuracy" in m else own.get(m) for m in measures)]
        for name, own in lines.items()
    ]
    table = Table(["Features", *(m.capitalize().replace("accuracy", "%") for m in measures)], rows)
    sections, trees = [Section("", [result.protocol, *result.warnings, table, Note(_DASH)])], {}
    for label, tree in result.trees.items():
        usage, groups = tree.usage(), dict.fromkeys(map(group_of, tree.usage()), 0.0)
        for feature, share in usage.items():
            groups[group_of(feature)] += share
        trees[label] = {"rules": list(tree.rules()), "usage": usage, "usage_by_group": groups}
        blocks: list[Block] = [f"No feature predicts {label} better than one guess for all."]
        if usage:
            shares = ", ".join(f"{group} {share:.0%}" for group, share in groups.items())
            blocks = [
                tree_plot(label, tree),
                Table(["If", "Prediction", "Dialogues"], list(tree.rules())),
                Table(
                    ["Feature", "Kind", "Usage %"],
                    [(name, group_of(name), Percent(share)) for name, share in usage.items()],
                    f"Feature Usage Frequency: {shares}",
                ),
            ]
        sections.append(Section(label.capitalize(), blocks))
    data = {"figures": result.figures, "majority": result.majority, "trees": trees}
    return Report("What marks a problematic dialogue", sections, data)
