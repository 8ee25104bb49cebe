"""What scoring and the live estimate cost."""

from __future__ import annotations

import json
import random
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import greenroom
from benchmarks.harness import GREENROOM, measured_process, table, timed
from greenroom import quality
from greenroom.corpus import Corpus, Dialogue, write_corpus
from greenroom.quality.live import KEY, LiveQuality
from greenroom.quality.scoring import batches
from greenroom.text.encoder import load_encoder
from greenroom.text.vector_cache import forget

STREAMS = (10_000, 100_000)


def _scoring(model: quality.QualityModel, corpus: Corpus) -> tuple[float, float]:
    """Scoring over encoding alone, in elapsed and in processor time, a batch of each in turn."""
    encoder, totals = load_encoder(), [[0.0, 0.0], [0.0, 0.0]]
    for batch in batches(corpus):
        texts = [turn.text for dialogue in batch for turn in dialogue.turns]
        forget()
        for total, job, items in zip(totals, (model.score, encoder.encode), (batch, texts)):  # noqa: B905
            start = time.process_time()
            total[0] += timed(lambda job=job, items=items: job(items))[0]
            total[1] += time.process_time() - start
    return totals[0][0] / totals[1][0], totals[0][1] / totals[1][1]


def _stream(folder: Path, corpus: Corpus, count: int) -> tuple[float, float]:
    chance, turns = random.Random(0), [each.turns[:4] for each in corpus]
    drawn = (Dialogue(str(number), chance.choice(turns)) for number in range(count))
    write_corpus(drawn, log := folder / "log.jsonl")
    command = [*GREENROOM, "quality", "score", folder / "model", log, "--json"]
    seconds, peak, output = measured_process(command)
    assert len(output.strip().splitlines()) == count
    return seconds, peak


def _live(live: LiveQuality) -> tuple[float, float, int]:
    """Median milliseconds that it adds to a turn, those of the turn, and its state's bytes."""
    character, inner, outer = greenroom.load("witness"), [], []
    live.prepare(character)
    respond = character.respond

    def timed_respond(*arguments, **options):
        start = time.thread_time()
        result = respond(*arguments, **options)
        inner.append(time.thread_time() - start)
        return result

    character.respond = timed_respond
    questions = [text for act in character.domain.player_acts.values() for text in act.examples]
    for number, text in enumerate(random.Random(0).choices(questions, k=600)):
        if number % 30 == 0:
            state = character.begin()
        start = time.thread_time()
        state, _, _ = live.respond(character, state, text)
        outer.append(time.thread_time() - start)
    added = statistics.median(whole - part for whole, part in zip(outer, inner, strict=True))
    return added * 1000, statistics.median(inner) * 1000, len(json.dumps(state[KEY]))


def run(data: Path) -> str:
    train, test = (
        greenroom.read_corpus(data / f"quality/uss-sgd/{s}.jsonl") for s in ("train", "test")
    )
    with TemporaryDirectory() as name:
        folder = Path(name)
        seconds, model = timed(lambda: quality.train(train[:300]))
        quality.save(model, folder / "model")
        elapsed, processor = _scoring(model, test)
        rows = [
            [
                "Scoring ÷ encoding the same texts once",
                f"{elapsed:.2f} (CPU {processor:.2f})",
                "1.3",
            ],
            ["Training on 300 dialogues, encoding included", f"{seconds:.0f} s", "–"],
        ]
        for label, source in ("a model", folder / "model"), ("visible trouble", None):
            added, turn, size = _live(LiveQuality.open(source))
            cost = f"{added:.2f} ms on a turn of {turn:.2f} ms; {size:,} bytes of state"
            rows.append([f"The live estimate by {label}", cost, "0.3 ms"])
        for count in STREAMS:
            seconds, peak = _stream(folder, test, count)
            rows.append(
                [f"`quality score` on {count:,}", f"{peak:.0f} MB, {seconds:.0f} s", "flat"]
            )
    return f"""## Speed of quality estimates

The default model, trained on uss-sgd (Sun et al. 2021) and timed on its test file. The live
estimate is the median CPU time that it adds to 600 turns with the example witness. The streams are
of four-turn dialogues drawn from 200, so they show memory and the cost beside the encoder's; with
every text new, the encoder sets the pace, and its memory of 20,000 vectors adds about 40 MB.

{table(["Measure", "Result", "Target"], rows)}
"""
