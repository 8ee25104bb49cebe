"""Satisfaction, completion, act tagging and PARADISE."""

from __future__ import annotations

import statistics
from collections import deque
from pathlib import Path

from benchmarks.harness import table
from benchmarks.quality_turns import interval
from greenroom.corpus import Corpus, read_corpus
from greenroom.quality.date.accuracy import Tally
from greenroom.quality.date.taggers import LearnedTagger, PatternTagger
from greenroom.quality.evaluation import evaluate
from greenroom.quality.paradise.measures import measures_of, measures_table
from greenroom.quality.paradise.regression import analyse
from greenroom.quality.paradise.report import function
from greenroom.quality.sides import find_sides


def _split(folder: Path) -> list[Corpus]:
    return [read_corpus(folder / f"{part}.jsonl") for part in ("train", "test")]


def _labels(folder: Path, key: str, name: str) -> list[str]:
    train, test = _split(folder)
    result = evaluate(train, ["default", "cart"], test=test)
    majority = "–" if result.majority is None else f"{result.majority:.3f}"
    return [name, *(interval(own[key]) for own in result.models.values()), majority]


def _tagging(folder: Path) -> list[str]:
    train, test = _split(folder)
    usual = statistics.mode(turn.act for each in train for turn in each.turns if turn.act)
    acts = [turn.act for each in test for turn in each.turns if turn.act]
    row = [folder.name, f"{len(acts):,}", f"{acts.count(usual) / len(acts):.1%}"]
    for kind in (PatternTagger, LearnedTagger):
        deque((tally := Tally()).tag(test, kind.learn(train)), 0)
        row.append(f"{tally.accuracy:.1%}")
    return row


def _paradise(data: Path) -> list[list[str]]:
    casino = read_corpus(data / "corpora/casino")
    found = {
        "paradise-example.csv": measures_table(data / "paradise-example.csv", "satisfaction"),
        "casino": measures_of(casino, find_sides(casino, user="camper1"), "satisfaction"),
    }
    rows = [["Walker et al. 1997, published", "0.40·N(kappa) − 0.78·N(repairs)", "0.92", "–"]]
    for name, measures in found.items():
        analysis = analyse(measures)
        fits = (f"{r2:.2f}" for r2 in (analysis.final.r2, analysis.cross_validated_r2))
        rows.append([name, function(analysis.final).partition("= ")[2], *fits])
    return rows


def run(data: Path) -> str:
    labels = [
        _labels(data / "quality/dstc9", "satisfaction_r", "dstc9, satisfaction r"),
        _labels(data / "corpora/craigslist", "completion_accuracy", "craigslist, completion"),
    ]
    tagging = [_tagging(data / "corpora" / name) for name in ("star-bank-fraud", "switchboard")]
    return f"""## Quality of dialogues

Trained on each set's training file and measured on its test file, with 95% intervals. Completion is
accuracy. Neither set has acts, so `cart` has its DATE tags from the built-in English cues.

{table(["Test set", "Default model", "`cart`", "Majority class"], labels)}

The taggers learn each set's own acts from its training file. Most of the wizard's turns in
star-bank-fraud are picked from fixed lines, which makes it easy.

{table(["Tagging accuracy", "Turns", "Majority class", "Patterns", "Learned"], tagging)}

{table(["PARADISE", "Performance function", "R²", "Cross-validated R²"], _paradise(data))}

Data: DSTC9, CraigslistBargain (He et al. 2018), STAR (Mosig et al. 2020), Switchboard (SWBD-DAMSL)
and CaSiNo (Chawla et al. 2021). paradise-example.csv is a reconstruction of the paper's table.
"""
