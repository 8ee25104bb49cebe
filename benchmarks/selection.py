"""How often each model finds the real reply."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from benchmarks.harness import table
from greenroom import selection
from greenroom.corpus import Corpus, read_corpus
from greenroom.evaluation.ranking import recall_at_k
from greenroom.parallel import parallel_map

ROLES = {"osce": "doctor", "casino": "camper1", "star-bank-fraud": "wizard", "craigslist": "seller"}
TARGETS = {"osce": 68, "casino": 48, "star-bank-fraud": 68}


def split(data: Path, name: str) -> tuple[Corpus, Corpus]:
    """A corpus's training and test dialogues."""
    folder = data / "corpora" / name
    return read_corpus(folder / "train.jsonl"), read_corpus(folder / "test.jsonl")


def column(data: Path, name: str) -> list[str]:
    (train, test), role, cells = split(data, name), ROLES[name], []
    for model in selection.MODELS:
        found = recall_at_k(selection.train(train, role, model).score, test, role)["R@1"]
        cells.append(f"{100 * found.value:.1f} [{100 * found.low:.1f}, {100 * found.high:.1f}]")
    return [*cells, str(TARGETS.get(name, "none")), f"{len(train)} + {len(test)}"]


def run(data: Path) -> str:
    columns = parallel_map(partial(column, data), list(ROLES))
    names = [*selection.MODELS, "Target for the default model", "Dialogues, training + test"]
    header = ["Model", *(f"{name} ({role})" for name, role in ROLES.items())]
    return f"""## Characters from transcripts: finding the real reply

R@1 of 10, in per cent, with 95% intervals over dialogues. For up to 1,000 test turns, a model
scores the real reply and nine of the role's replies from other test dialogues; a tie is a miss.
Every model has its default settings, and the segmented ones use three suggested key concepts. The
default model's design was chosen on the training dialogues of the first three corpora.

{table(header, zip(names, *columns, strict=True))}

Data: medical interviews by Fareez et al. 2022, CaSiNo by Chawla et al. 2021, STAR by Mosig et al.
2020, and Craigslist bargaining by He et al. 2018."""
