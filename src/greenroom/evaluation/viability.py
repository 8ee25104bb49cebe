"""Can these transcripts carry a character? (Gandhe 2014, section 4.4 and Table 4.1.)

A trained character can only say what its role has said before. So hold dialogues out, and ask of
each utterance in them how close the role's utterances in the other dialogues come to it: maxsim.
Its mean is the best that any model could do, and its growth with the number of training utterances
says whether more transcripts would help.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from greenroom.corpus import Corpus, Dialogue
from greenroom.errors import GreenroomError
from greenroom.evaluation.folds import deal, families
from greenroom.evaluation.wordnet import WordSenses
from greenroom.measures import Estimate, Resampler
from greenroom.measures.meteor import ALPHA, BETA, GAMMA, Meteor
from greenroom.measures.similarity import Rows, Scores, Utterances
from greenroom.parallel import Progress, parallel_map
from greenroom.text.words import words

# The thesis held out about an eighth of each corpus.
FOLDS = 8
CURVE = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4, 1)
# In Table 4.1, suitable domains have a mean METEOR from 0.791 up and unsuitable ones up to 0.729;
# the one in between has 0.768.
GOOD, POOR = 0.78, 0.75
# Fewer test utterances than this settle nothing, however alike their scores.
FEWEST = 20
MAX_ROLES = 6
MAX_WORDS = 5000
# With fewer pairs of utterances than this, starting processes costs more than it saves.
PARALLEL_PAIRS = 50_000_000


@dataclass(frozen=True, slots=True)
class Size:
    """An amount of talk. For training, it is the mean over folds."""

    utterances: int
    words: int


@dataclass(frozen=True, slots=True)
class CurvePoint:
    """Mean maxsim by METEOR with this many training utterances."""

    utterances: int
    meteor: Estimate


@dataclass(frozen=True, slots=True)
class Viability:
    """A row of Table 4.1, with its learning curve. Shares run from 0 to 1."""

    role: str
    dialogues: int
    train: Size
    test: Size
    maxsim: dict[str, Estimate]
    shares: dict[str, Estimate]
    curve: list[CurvePoint]
    last_doubling: Estimate
    """What the second half of the training utterances added to the mean METEOR."""
    verdict: Literal["good", "borderline", "poor"]
    signature: str


def main_roles(corpus: Corpus) -> list[str]:
    """The speakers who talk most, of those who are in more than one dialogue."""
    seen = corpus.speakers()
    casts = [{turn.speaker for turn in dialogue.turns} for dialogue in corpus]
    dialogues = Counter(speaker for cast in casts for speaker in cast)
    names = [name for name, _ in seen.most_common()]
    return [name for name in names if dialogues[name] > 1][:MAX_ROLES] or names[:1]


def measure_viability(
    corpus: Corpus,
    role: str,
    *,
    test: Corpus | None = None,
    wordnet: Path | None = None,
    limit: int = 2000,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Viability:
    """Measure up to `limit` utterances of `test`, or else of every dialogue as it is held out."""
    role = corpus.find_role(role)
    senses = WordSenses(wordnet)
    rows: dict[tuple[str, ...], int] = {}
    said = _utterances(corpus, role, rows)
    held_out = _utterances(test, test.find_role(role), rows) if test is not None else said
    groups = families(test or corpus, [d for d, own in enumerate(held_out) if own])
    if len(groups) < (2 if test is None else 1) or not any(said):
        raise GreenroomError(
            f"'{role}' has to speak in at least two different dialogues, so that one can be "
            "held out and compared with the rest. Add transcripts, and name the role the same way "
            "in each."
        )

    draw = random.Random(seed)
    everything = [(d, row) for d, dialogue in enumerate(held_out) for row in dialogue]
    sample = draw.sample(everything, min(limit, len(everything)))
    folds, tested = [], []
    for part in map(set, deal(groups, FOLDS if test is None else 1, seed)):
        training = [
            one for d, one in enumerate(said) if one and (test is not None or d not in part)
        ]
        if own := [(d, row) for d, row in sample if d in part]:
            draw.shuffle(training)
            folds.append((np.array([row for _, row in own]), np.concatenate(training)))
            tested += own

    index = Utterances(list(rows))
    if jobs is None and len(sample) * len(rows) < PARALLEL_PAIRS:
        jobs = 1
    measure = partial(_measure_fold, Meteor(index, senses))
    results = parallel_map(measure, folds, jobs=jobs, scheduler=scheduler, progress=progress)
    best = {name: np.concatenate([result[name] for result in results]) for name in results[0]}
    curve, meteor = best["METEOR"].T, best["METEOR"][:, -1]

    resampler = Resampler(
        [d for d, _ in tested],
        seed=seed,
        role=role,
        split=f"{len(folds)}-fold" if test is None else "test",
        meteor=f"{senses.name},α={ALPHA},β={BETA},γ={GAMMA}",
    )
    means = {"METEOR": meteor} | {name: best[name] for name in ("1-WER", "Dice", "Cosine")}
    maxsim = {name: resampler.mean(values, maxsim=name) for name, values in means.items()}
    shares = {"Exact": best["Exact"], "METEOR>=0.9": meteor >= 0.9, "METEOR>=0.8": meteor >= 0.8}
    sizes = np.mean([_steps(train) for _, train in folds], axis=0).round().astype(int).tolist()
    return Viability(
        role=role,
        dialogues=sum(map(bool, said)),
        train=Size(sizes[-1], round(np.mean([index.lengths[t].sum() for _, t in folds]))),
        test=Size(len(tested), sum(len(index.words[row]) for _, row in tested)),
        maxsim=maxsim,
        shares={name: resampler.mean(values, share=name) for name, values in shares.items()},
        curve=[
            CurvePoint(size, resampler.mean(values, maxsim="METEOR", train=size))
            for size, values in dict(zip(sizes, curve, strict=True)).items()
        ],
        last_doubling=resampler.mean(meteor - curve[CURVE.index(1 / 2)], gain="METEOR"),
        verdict=_verdict(maxsim["METEOR"]) if len(tested) >= FEWEST else "borderline",
        signature=resampler.signature(),
    )


def _utterances(
    dialogues: Sequence[Dialogue], role: str, rows: dict[tuple[str, ...], int]
) -> list[list[int]]:
    """The role's utterances in each dialogue, as rows, which `rows` collects."""
    found = []
    for dialogue in dialogues:
        spoken = [tuple(words(turn.text)) for turn in dialogue.turns if turn.speaker == role]
        if max(map(len, spoken), default=0) > MAX_WORDS:
            raise GreenroomError(
                f"In dialogue '{dialogue.id}', '{role}' has a turn of over {MAX_WORDS:,} words. "
                "Check that each change of speaker is marked there."
            )
        found.append([rows.setdefault(utterance, len(rows)) for utterance in spoken if utterance])
    return found


def _steps(train: Rows) -> list[int]:
    return [max(1, round(share * len(train))) for share in CURVE]


def _measure_fold(meteor: Meteor, fold: tuple[Rows, Rows]) -> dict[str, Scores]:
    """Each measure for each test utterance. METEOR has a column per step of the curve."""
    test, train = fold
    distinct, first = np.unique(train, return_index=True)
    curve, done = [np.zeros(len(test))], 0
    for size in _steps(train):
        curve.append(meteor.maxsim(test, distinct[(done <= first) & (first < size)], curve[-1]))
        done = size
    return meteor.utterances.maxsim(test, distinct) | {"METEOR": np.transpose(curve[1:])}


def _verdict(meteor: Estimate) -> Literal["good", "borderline", "poor"]:
    if meteor.value >= GOOD and not meteor.low < POOR:
        return "good"
    return "poor" if meteor.value < POOR and not meteor.high >= GOOD else "borderline"
