"""The automatic measures: against published values, against people's ratings, and at scale."""

from __future__ import annotations

import json
import time
from pathlib import Path

import numpy as np

from benchmarks.harness import GREENROOM, measured_process, table
from greenroom.corpus import read_corpus
from greenroom.evaluation.appropriateness import correlation_of_means
from greenroom.evaluation.judgements import Wording
from greenroom.evaluation.ordering import chance, order_measures
from greenroom.evaluation.selection import evaluate_selection
from greenroom.evaluation.wizards import vote_measures
from greenroom.evaluation.wordnet import WordSenses
from greenroom.measures import Estimate, Resampler, pearson
from greenroom.measures.meteor import Meteor
from greenroom.measures.similarity import Utterances
from greenroom.reports import split_cell
from greenroom.text.words import words

WORDNET = Path("/usr/share/wordnet")
TABLE_5_1 = {
    "0123456789": "1.00, 1.00, 1.00",
    "9876543210": "0.00, 0.00, -1.00",
    "8901234567": "0.89, 0.75, 0.29",
    "4103258769": "0.00, 0.00, 0.60",
    "6985470321": "0.00, 0.00, -0.64",
    "2301458967": "0.56, 0.00, 0.64",
}
ROLES = {"star-bank-fraud": "wizard", "casino": "camper1", "osce": "doctor", "switchboard": "A"}


def run(data: Path) -> str:
    parts = ordering(data), soft_measures(data), viability(data), coverage()
    return "\n\n".join(["## Automatic measures of reply selection", *parts])


def shown(estimate: Estimate) -> str:
    return " ".join(split_cell(estimate))


def ordering(data: Path) -> str:
    rows = []
    for order, published in TABLE_5_1.items():
        found = order_measures(list(map(int, order)))
        ours = ", ".join(f"{found[name]:.2f}" for name in ("b2", "b3", "tau"))
        rows.append([" ".join(order), ours, published])
    folder = data / "corpora" / "star-bank-fraud"
    train, test = (read_corpus(folder / f"{part}.jsonl") for part in ("train", "test"))
    board = evaluate_selection(train, "wizard", test=test, ordering=True).ordering
    models = [[model, shown(own["b23"]), shown(own["tau"])] for model, own in board.scores.items()]
    models.append(["chance", f"{board.chance['b23']:.3f}", f"{board.chance['tau']:.3f}"])
    return f"""### Information ordering

Table 5.1 of Gandhe (2014), recomputed.

{table(["Order", "b2, b3, τ", "Thesis"], rows)}

Over all 14,400 alternating orders of ten turns, the mean (b2+b3)/2 is {chance(10)["b23"]:.4f}
(thesis: 0.11) and the mean τ is {chance(10)["tau"]:.4f} (thesis: 0.02).

Models on {board.items} test excerpts of STAR's bank-fraud dialogues (Mosig et al. 2020). Brackets
hold 95% intervals.

{table(["Model", "(b2+b3)/2", "τ"], models)}"""


def soft_measures(data: Path) -> str:
    lines = (data / "ratings" / "dailydialog-references.jsonl").read_text("utf-8").splitlines()
    items = sorted(map(json.loads, lines), key=lambda item: (item["context"], item["system"]))
    senses, rows = WordSenses(WORDNET), []
    for item in items:
        ballots = {str(n): [Wording.of(text)] for n, text in enumerate(item["references"])}
        texts = [words(text) or [text] for text in (item["response"], *item["references"])]
        meteor = Meteor(Utterances(texts), senses)
        best = max(meteor.score(0, reference) for reference in range(1, len(texts)))
        rows.append(vote_measures(Wording.of(item["response"]), ballots) | {"best METEOR": best})
    ratings = np.array([item["mean_rating"] for item in items])
    contexts = [tuple(item["context"]) for item in items]
    systems = len({item["system"] for item in items})
    by_reply, by_context = Resampler(contexts), Resampler(contexts[::systems])
    found = []
    for name in ("weak-agreement", "votes", "best METEOR", "soft-agreement", "soft-votes"):
        values = np.array([row[name] for row in rows])
        tables = values.reshape(-1, systems), ratings.reshape(-1, systems)
        reply = by_reply.estimate(pearson, values, ratings, within=(-1, 1))
        system = by_context.estimate(correlation_of_means, *tables, within=(-1, 1))
        found.append([name, shown(reply), shown(system)])
    soft, weak = ([row[name] for row in rows] for name in ("soft-agreement", "weak-agreement"))
    gain = by_reply.compare(pearson, soft, weak, ratings)
    return f"""### Soft measures against people's ratings

{len(items)} rated DailyDialog replies by {systems} systems (Gupta et al. 2019). Each reference
reply counts as one wizard's vote; {weak.count(5)} of the rated replies are among their references.
The measures have no parameter fitted to these data. Figures are Pearson's r with the mean rating.

{table(["Measure", "Over replies", "Over systems"], found)}

Over replies, soft agreement is ahead of weak agreement by {shown(gain.difference)}
(p = {gain.p:.4f})."""


def viability(data: Path) -> str:
    rows = []
    for name, role in ROLES.items():
        corpus = data / "corpora" / name / "train.jsonl"
        options = ["--role", role, "--wordnet", WORDNET, "--jobs", 1, "--json"]
        seconds, peak, output = measured_process([*GREENROOM, "viability", corpus, *options])
        [found] = json.loads(output)["roles"]
        rows.append(
            [
                f"{name} ({role})",
                f"{found['train']['utterances']:,}",
                shown(Estimate(**found["maxsim"]["METEOR"])),
                *(f"{found['maxsim'][f]['value']:.3f}" for f in ("1-WER", "Dice", "Cosine")),
                f"{found['shares']['Exact']['value']:.1%}",
                found["verdict"],
                f"{seconds:.1f}",
                f"{peak:.0f}",
            ]
        )
    header = ["Corpus", "Training utterances", "METEOR", "1−WER", "Dice", "Cosine", "Exact"]
    speed, gap = against_every_pair(data)
    return f"""### Viability

`greenroom viability` with WordNet, in one process, from start to finish: mean maxsim of 2,000
held-out utterances. Data: Mosig et al. 2020, Chawla et al. 2021, Fareez et al. 2022, SWBD-DAMSL.

{table([*header, "Verdict", "Seconds", "Peak MB"], rows)}

On osce, the bounded METEOR search is {speed:.0f} times as fast as aligning every pair, and their
largest difference in maxsim is {gap:.6f}."""


def against_every_pair(data: Path, tests: int = 50) -> tuple[float, float]:
    corpus = read_corpus(data / "corpora" / "osce" / "train.jsonl")
    spoken = (words(turn.text) for one in corpus for turn in one.turns if turn.speaker == "doctor")
    texts = [text for text in spoken if text]
    meteor = Meteor(Utterances(texts), WordSenses(WORDNET))
    test, train = np.arange(tests), np.arange(tests, len(texts))
    start = time.process_time()
    bounded = meteor.maxsim(test, train)
    middle = time.process_time()
    every = []
    for row in test:
        against = meteor.scorer(row)
        every.append(max(map(against, train)))
    return (time.process_time() - middle) / (middle - start), float(np.abs(bounded - every).max())


def coverage(runs: int = 1000, turns: int = 20) -> str:
    random, rows = np.random.default_rng(0), []
    for dialogues in 3, 5, 10, 30:
        groups = np.arange(dialogues).repeat(turns)
        resampler, covered, alarms = Resampler(groups), 0, 0
        for _ in range(runs):
            hits, rival = (
                random.random((2, len(groups))) < random.beta(6, 4, (2, dialogues))[:, groups]
            )
            estimate = resampler.mean(hits)
            covered += estimate.low <= 0.6 <= estimate.high
            alarms += resampler.compare_means(hits, rival).p < 0.05
        rows.append([dialogues, f"{covered / runs:.1%}", f"{alarms / runs:.1%}"])
    header = ["Dialogues", "Interval holds the truth (aim: 95%)", "False alarms (aim: at most 5%)"]
    return f"""### Intervals and tests

{runs:,} simulated studies of two equal models, with {turns} turns a dialogue and a hit rate that
varies between dialogues.

{table(header, rows)}"""
