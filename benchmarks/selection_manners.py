"""What the default model's rules for live talk change."""

from __future__ import annotations

import csv
from pathlib import Path

import numpy as np

from benchmarks.harness import table
from benchmarks.selection import ROLES, TARGETS, split
from greenroom import selection
from greenroom.corpus import Corpus
from greenroom.selection.embeddings import embed
from greenroom.selection.history import History, Said

SAMPLE = 300
DIALOGUES = 40
SAME = 0.9


def repeats(selector: selection.Selector, test: Corpus, live: bool) -> float:
    """The share of replies that mean what an earlier one did, when the other side is replayed."""
    rng, repeated = np.random.default_rng(0), []
    for dialogue in test[:DIALOGUES]:
        history, said = History(), []
        for turn in dialogue.turns:
            if not selector.part.plays(turn.speaker):
                history = history.after(Said(False, turn.text))
                if live:
                    place = selector.choose(history, rng, insist=True).reply
                else:
                    place = selector.rate_replies(history).argmax()
                said.append(selector.replies[place])
                history = history.after(Said(True, said[-1]))
        meanings = embed(said)
        repeated += list((np.tril(meanings @ meanings.T, -1) >= SAME).any(axis=1))
    return float(np.mean(repeated))


def repairs(selector: selection.Selector, test: Corpus, strange: list[str]) -> list[float]:
    """How often it asks for a rephrase of a real turn, and of a strange one in its place."""
    rng = np.random.default_rng(0)
    places = [
        (dialogue.turns[:at], turn.text)
        for dialogue in test
        for at, turn in enumerate(dialogue.turns)
        if turn.text.strip() and not selector.part.plays(turn.speaker)
    ]
    asked = []
    for index, other in zip(rng.permutation(len(places)), strange, strict=False):
        context, real = places[index]
        histories = (selector.history(context).after(Said(False, text)) for text in (real, other))
        asked.append([selector.choose(history, rng).reply is None for history in histories])
    return list(np.mean(asked, axis=0))


def run(data: Path) -> str:
    with (data / "understanding" / "clinc150" / "test.csv").open(encoding="utf-8") as file:
        strange = [row["text"] for row in csv.DictReader(file) if row["label"] == "unknown"]
    rows = []
    for name in TARGETS:
        train, test = split(data, name)
        selector = selection.train(train, ROLES[name])
        shares = [repeats(selector, test, live) for live in (False, True)]
        shares += repairs(selector, test, strange[:: len(strange) // SAMPLE][:SAMPLE])
        rows.append([name, *(f"{share:.1%}" for share in shares)])
    header = ["Repeats, top score", "Repeats, live", "Rephrase of real", "Rephrase of off-topic"]
    return f"""## Characters from transcripts: live talk

The other side of {DIALOGUES} test dialogues is replayed to the default model. A repeat has
a cosine of {SAME} or more to an earlier reply; "top score" takes the best reply without the rules.
The last columns are how often it asks for a rephrase of {SAMPLE} real test turns, and of
CLINC's out-of-scope requests (Larson et al. 2019) said in their place. Corpora: Fareez et al. 2022,
Chawla et al. 2021, Mosig et al. 2020.

{table(["Corpus", *header], rows)}"""
