"""Fit the default model. The priors were chosen on folds of public training data."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import block_diag, csr_array

from greenroom.measures import pearson
from greenroom.quality.default import ridge
from greenroom.quality.default.lexicon import Lexicon
from greenroom.quality.default.model import (
    COSTS,
    FADING,
    VIEWS,
    Default,
    DialogueHead,
    Expansion,
    TurnHead,
    dialogue_numbers,
    dialogue_views,
)
from greenroom.quality.default.reading import SHAPE, Reading
from greenroom.quality.labels import turn_class
from greenroom.quality.parameters import NAMES
from greenroom.quality.scale import Scale, Standard
from greenroom.text.encoder import Vectors

WAVES = 256
REACH = 28
"""How many of a side's earlier turns are summed in training. The rest have faded to nothing."""
TURN_PRIORS = ((0.2, 0.1, 0.01), (0.6, 0.4, 0.02), (2, 3, 0.6), (6, 10, 3))
"""Candidates: the variances of the turn itself, of history, and of the shape's Fourier features."""
DIALOGUE_PRIORS = ((0.1, 0.1), (0.4, 0.5), (1.5, 1.5), (2, 8), (20, 20))
"""Candidates: the variances of the sides' means, and of their last turns."""
EVENNESS = 0.7
"""Classes are given in proportion to their shares to this power, so that rare ones are found."""

Phi = tuple[Vectors, csr_array]
Array = NDArray[np.float64]


def train_default(
    readings: Sequence[Reading],
    encoder: str,
    scale: Scale | None,
    labels: Mapping[str, Array],
    step: Callable[[], object],
) -> tuple[Default, dict[str, float]]:
    """The model, and for each kind of label the correlation that it reached on held-out folds."""
    turns = [turn for reading in readings for turn in reading.turns]
    vectors = np.concatenate([reading.vectors for reading in readings])
    lexicon = Lexicon.of(turns, vectors)
    phi, weights, checks = lexicon.matrices(turns, vectors), [], {}
    del vectors
    estimates: list[list[float]] = [[] for _ in readings]
    heads = []
    if scale:
        head, of_views, estimates, checks["ratings"] = _turn_head(readings, phi, scale)
        heads.append(head)
        weights.append(of_views)
        step()
    numbers = np.array(list(map(dialogue_numbers, readings, estimates)), dtype=np.float32)
    whole = []
    for label, y in labels.items():
        fitted, of_views, checks[label] = _dialogue_head(readings, phi, numbers, label, y)
        whole.append(fitted)
        weights.append(of_views)
        step()
    model = Default(encoder, lexicon, np.hstack(weights), tuple(heads), tuple(whole))
    return _without_acts_as_usual(model, phi[1]), checks


def _without_acts_as_usual(model: Default, sparse: csr_array) -> Default:
    """Where training had an act on every turn, a turn without one counts as an average act."""
    acts = len(model.lexicon.acts) + 1
    counts = sparse[:, -acts:].sum(axis=0)
    if counts[-1] < 0.01 * counts.sum():
        model.weights[-1] = counts @ model.weights[-acts:] / counts.sum()
    return model


def _turn_views(readings: Sequence[Reading]) -> list[csr_array]:
    entries: list[list[tuple[float, int, int]]] = [[], [], [], []]
    fading = ((1 - FADING) * FADING ** np.arange(REACH)).tolist()
    row = place = 0
    for reading in readings:
        earlier: tuple[list[int], list[int]] = ([], [])
        wanted = set(reading.wanted)
        for at, system in enumerate(reading.systems):
            if at in wanted:
                entries[0].append((1, row, place))
                entries[1].append((min(at, 1), row, max(place - 1, 0)))
                for view, side in (2, system), (3, not system):
                    recent = zip(fading, reversed(earlier[side]), strict=False)
                    entries[view] += [(weight, row, turn) for weight, turn in recent]
                row += 1
            earlier[system].append(place)
            place += 1
    tables = (np.array(each).reshape(-1, 3).T for each in entries)
    return [
        csr_array((values.astype("f"), (rows.astype(int), turns.astype(int))), (row, place))
        for values, rows, turns in tables
    ]


def _turn_head(
    readings: Sequence[Reading], phi: Phi, scale: Scale
) -> tuple[TurnHead, Vectors, list[list[float]], float]:
    wanted = [reading.turns[at] for reading in readings for at in reading.wanted]
    rated = np.flatnonzero([bool(turn.ratings) for turn in wanted])
    counts = [len(reading.wanted) for reading in readings]
    raw, random = np.concatenate([r.numbers for r in readings]), np.random.default_rng(0)
    waves = (random.normal(size=(SHAPE, WAVES)) / SHAPE**0.5).astype("f")
    phases = random.uniform(0, 2 * np.pi, WAVES).astype("f")
    expansion = Expansion(Standard.of(raw[rated]), waves, phases)
    numbers = expansion(raw, np.concatenate([reading.fits for reading in readings]))
    centre, views = numbers[rated].mean(axis=0), _turn_views(readings)
    numbers -= centre

    sizes = (SHAPE, len(NAMES), WAVES, phi[0].shape[1])
    candidates = [
        ridge.Candidate(
            (v, v / 4, past, past),
            np.repeat([0.001 * v, 0.0003, 2 * shape / WAVES, 0.05 * v], sizes).astype("f"),
        )
        for v, past, shape in TURN_PRIORS
    ]
    y = np.array([statistics.fmean(wanted[at].ratings) for at in rated])
    raters = np.array([len(wanted[at].ratings) for at in rated], dtype=np.float32)
    dialogues = np.repeat(np.arange(len(readings)), counts)[rated]
    # A mean of few raters is less sure than a mean of many.
    noise = ((1 + np.median(raters) / raters) / 2).astype("f")
    design = ridge.Design(phi, [view[rated] for view in views], numbers[rated], dialogues)
    fit = ridge.fit(design, y, noise, candidates)

    # The dialogue heads must learn from estimates as unsure as those of unseen dialogues.
    scores = phi[0] @ fit.views[: sizes[3]] + phi[1] @ fit.views[sizes[3] :]
    estimates = (
        fit.bias + numbers @ fit.numbers + sum(v @ scores[:, k] for k, v in enumerate(views))
    )
    estimates[rated] = fit.held_out
    classes = scale.places([turn_class(wanted[at]) for at in rated])
    shares = np.bincount(classes, minlength=len(scale.classes)) ** EVENNESS
    cuts = np.quantile(fit.held_out, shares.cumsum()[:-1] / shares.sum())
    head = TurnHead(expansion, fit.numbers, fit.bias - float(centre @ fit.numbers), cuts)
    by_dialogue = [each.tolist() for each in np.split(estimates, np.cumsum(counts)[:-1])]
    return head, fit.views, by_dialogue, pearson(fit.held_out, y)


def _dialogue_head(
    readings: Sequence[Reading], phi: Phi, numbers: Vectors, label: str, y: Array
) -> tuple[DialogueHead, Vectors, float]:
    known = np.flatnonzero(~np.isnan(y))
    weighed = [dialogue_views(reading.systems) for reading in readings]
    views = [
        csr_array(block_diag([each[view : view + 1] for each in weighed]))[known]
        for view in range(VIEWS)
    ]
    standard, y = Standard.of(numbers[known]), y[known]
    priors = np.array([0.001] * len(COSTS) + [0.05, 0.05], dtype=np.float32)
    candidates = [ridge.Candidate((m, m, e, e / 2), priors) for m, e in DIALOGUE_PRIORS]
    design = ridge.Design(phi, views, standard(numbers[known]), known)
    fit = ridge.fit(design, y, np.full(len(y), 1 - ridge.LENIENCY, "f"), candidates)
    head = DialogueHead(label, standard, fit.numbers, fit.bias, float(y.min()), float(y.max()))
    return head, fit.views, pearson(fit.held_out, y)
