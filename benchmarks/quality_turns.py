"""Every quality model on rated turns, beside two plain baselines."""

from __future__ import annotations

import statistics
from pathlib import Path

import numpy as np

from benchmarks.harness import table
from greenroom.corpus import Corpus, read_corpus
from greenroom.measures import Estimate, cohen_kappa, spearman
from greenroom.quality.evaluation import evaluate, uar
from greenroom.quality.labels import turn_class
from greenroom.quality.model import encode
from greenroom.text.encoder import DEFAULT_ENCODER

TARGETS = {"uss-mwoz": 0.45, "uss-sgd": 0.55, "dbdc3": 0.52}
DIALOGUE_TARGETS = {"uss-mwoz": 0.40}


def interval(estimate: Estimate) -> str:
    if np.isnan(estimate.value):
        return "one value for all"
    return f"{estimate.value:.3f} [{estimate.low:.2f}, {estimate.high:.2f}]"


def _rated(corpus: Corpus) -> tuple:
    """For each rated turn: its text, its vector beside the one before, its class and its mean."""
    rows = [
        (
            turn.text,
            np.concatenate([vectors[at], vectors[at - 1] * (at > 0)]),
            turn_class(turn),
            statistics.fmean(turn.ratings),
        )
        for dialogue, vectors in zip(corpus, encode(corpus, DEFAULT_ENCODER), strict=True)
        for at, turn in enumerate(dialogue.turns)
        if turn.ratings
    ]
    return tuple(zip(*rows, strict=True))


def _baselines(train: Corpus, test: Corpus) -> dict[str, list[float]]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    (texts, vectors, classes, means), (words, unseen, truth, mean) = _rated(train), _rated(test)
    svm = make_pipeline(TfidfVectorizer(), LinearSVC(class_weight="balanced", tol=0.01))
    guesses = svm.fit(texts, classes).predict(words)
    expected = Ridge(alpha=10).fit(vectors, means).predict(unseen)
    found = {
        "tf-idf SVM": (guesses, guesses),
        "ridge on embeddings, rounded": (expected.round(), expected),
    }
    return {
        name: [uar(guess, truth), cohen_kappa(guess, truth), spearman(estimate, mean)]
        for name, (guess, estimate) in found.items()
    }


def run(data: Path) -> str:
    cells: dict[str, list[str]] = {}
    headline = []
    for name, target in TARGETS.items():
        train, test = (read_corpus(data / f"quality/{name}/{s}.jsonl") for s in ("train", "test"))
        models = evaluate(train, ["all"], test=test).models
        default = models["default"]
        headline.append([f"{name}, turn ρ", interval(default["rho"]), f"{target:.2f}", "–"])
        if cart := models.pop("cart", None):
            wanted = f"{DIALOGUE_TARGETS[name]:.2f}" if name in DIALOGUE_TARGETS else "–"
            ours, theirs = (interval(each["satisfaction_r"]) for each in (default, cart))
            headline.append([f"{name}, dialogue r", ours, wanted, theirs])
        figures = {
            f"`{model}`": [own[key].value for key in ("uar", "kappa", "rho")]
            for model, own in models.items()
        }
        for model, values in (figures | _baselines(train, test)).items():
            cells.setdefault(model, []).append(" / ".join(f"{value:z.2f}" for value in values))
    header = ["Model", *(f"{name}: UAR / κ / ρ" for name in TARGETS)]
    return f"""## Quality of turns

Each model is trained on a set's training file with the same defaults, and measured on its test
file. The defaults were chosen on folds of the training files. A turn's class is the low median of
its ratings, κ is Cohen's, unweighted, and ρ is Spearman's against the mean rating. An estimate sees
nothing after its turn. Intervals are 95%, from resampling dialogues.

{table(["Test set", "Default model", "Target", "`cart`"], headline)}

{table(header, ([model, *row] for model, row in cells.items()))}

The review's models see interaction parameters only, and these logs have no recogniser confidence
and no times, on which those models were built. The last two rows are baselines in the benchmark
itself. In the USS sets the lowest and highest classes have a handful of turns, which makes UAR
unsteady. Ratings: USS (Sun et al. 2021) and DBDC3 (the Dialogue Breakdown Detection Challenge).
"""
