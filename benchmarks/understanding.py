"""Accuracy, rejection and calibration of the understander, on public sets of utterances."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import table
from greenroom.evaluation.understanding import relevance_classifier
from greenroom.text.encoder import load_encoder
from greenroom.text.tables import read_table
from greenroom.text.vector_cache import recall
from greenroom.understanding import UNKNOWN, Understander

Labelled = tuple[list[str], list[str]]

SETS = {  # The training file, the target, and the best published accuracy.
    "hwu64": ("train_10", 84.5, 87.4),
    "clinc150": ("train_10", 91.5, 94.8),
    "sofmattress": ("train", 80, 73.6),
    "powerplay11": ("train", 68, 66.5),
    "virtual-patient": (None, 80.5, 79.8),
}
REJECTION_TARGETS = {"clinc150": "85, 80", "sofmattress": "70, 70"}


def labelled(data: Path, name: str, file: str) -> Labelled:
    rows = list(
        read_table(data / "understanding" / name / f"{file}.csv", {"text": [], "label": []})
    )
    return [row["text"] for row in rows], [row["label"] for row in rows]


def splits(data: Path, name: str) -> Iterator[tuple[Labelled, Labelled]]:
    if file := SETS[name][0]:
        yield labelled(data, name, file), labelled(data, name, "test")
        return
    rows = list(read_table(data / "understanding" / name / "questions.csv"))
    for fold in range(10):
        train, test = ([r for r in rows if (int(r["dialogue"]) % 10 == fold) == t] for t in (0, 1))
        yield tuple(([r["text"] for r in s], [r["label"] for r in s]) for s in (train, test))


def logistic_regression(train: Labelled, texts: list[str]) -> list[str]:
    from sklearn.linear_model import LogisticRegression

    encoder = load_encoder()
    model = LogisticRegression(C=100, max_iter=200, tol=1e-3)
    return list(model.fit(recall(encoder, train[0]), train[1]).predict(recall(encoder, texts)))


def outcomes(data: Path, name: str) -> dict[str, np.ndarray]:
    """What each method made of each test utterance."""
    found: dict[str, list] = {}
    for train, (texts, labels) in splits(data, name):
        heard = list(map(Understander().fit(*train).interpret, texts))
        columns = {
            "truth": labels,
            "best": [each.ranked[0][0] for each in heard],
            "label": [each.label for each in heard],
            "confidence": [each.confidence for each in heard],
            "words": Understander(None).fit(*train).predict(texts, reject=False),
            "logistic": logistic_regression(train, texts),
            "relevance": map(relevance_classifier(*train), texts),
        }
        for key, values in columns.items():
            found.setdefault(key, []).extend(values)
    return {key: np.array(values) for key, values in found.items()}


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The mean gap between confidence and accuracy, over ten bins of confidence."""
    bins = np.minimum(confidence * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def run(data: Path) -> str:
    accuracy, rejection = [], []
    for name, (file, target, published) in SETS.items():
        found = outcomes(data, name)
        inside = found["truth"] != UNKNOWN
        right = {key: (values == found["truth"])[inside] for key, values in found.items()}
        ours, *rivals = (
            _percent(right[k].mean()) for k in ("best", "logistic", "relevance", "words")
        )
        shots = ", 10-shot" if file == "train_10" else "" if file else ", ten folds"
        accuracy.append(
            [name + shots, f"{inside.sum():,}", f"**{ours}**", target, published, *rivals]
        )
        outside = found["label"][~inside] == UNKNOWN
        rejection.append(
            [
                name + shots,
                _percent(right["label"].mean()),
                _percent(outside.mean()) if len(outside) else "–",
                REJECTION_TARGETS.get(name, "–"),
                _percent(calibration_error(found["confidence"][inside], right["best"])),
            ]
        )
    outcome_names = ["In scope, right", "Out of scope, rejected"]
    methods = ["MiniLM + logistic regression", "Relevance model", "`encoder: none`"]
    return f"""## Understanding

Accuracy in % on the test utterances that are in scope, without rejection, with one set of defaults.
The logistic regression (C = 100) has the same encoder. The relevance model is that of Gandhe (2014,
section 3.4.3), untuned. The published figures were not measured again here; for virtual-patient it
is that of hand-written ChatScript rules.

{table(["Set", "Utterances", "greenroom", "Target", "Best published", *methods], accuracy)}

With the default rejection, and no out-of-scope example in training. The calibration error is the
mean gap between confidence and accuracy in ten bins, in points.

{table(["Set", *outcome_names, "Target", "Calibration error"], rejection)}

Data: HWU64 (Liu et al. 2019), CLINC150 (Larson et al. 2019), HINT3 (Haptik), and Ohio State's
virtual patient (Jin et al. 2017), whose folds never split a dialogue.
"""


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"
