"""How quickly the understander learns and answers, and how it grows with the examples."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import median

import greenroom
from benchmarks.harness import against_encoder, measured_process, table, timed
from benchmarks.understanding import Labelled, labelled
from greenroom.corpus import iter_dialogues
from greenroom.understanding import Understander

NEW = [f"tell me about the {thing}" for thing in ("heron", "kiln", "oboe", "quince", "zeppelin")]


def edit_in_python(texts: list[str], labels: list[str]) -> float:
    def edit(text: str) -> None:
        model = Understander().fit([*texts, text], [*labels, labels[0]])
        assert model.predict([text]) == labels[:1]

    Understander().fit(texts, labels)
    return median(timed(lambda text=text: edit(text))[0] for text in NEW)


def edit_in_file(texts: list[str], labels: list[str], path: Path) -> float:
    examples = defaultdict(list)
    for text, label in zip(texts, labels, strict=True):
        examples[label].append(text)

    def edit(text: str) -> None:
        examples[labels[0]].append(text)
        lines = ["name: Peer", "topics:", "  things:", "    facts:"]
        for number, (label, hear) in enumerate(examples.items()):
            lines += [f"      {label}:", f"        say: Answer {number}.", "        hear:"]
            lines += (f"          - {json.dumps(each)}" for each in hear)
        path.write_text("\n".join(lines))
        assert "Answer 0." in greenroom.load(path).start().say(text).text

    edit("the first load encodes every example")
    return median(timed(lambda text=text: edit(f"{text} please"))[0] for text in NEW)


def against_peer(python: str, train: Labelled, texts: list[str]) -> tuple[float, float]:
    """Median seconds of ours and of the peer, which take turns at ten texts."""
    model, ours, theirs = Understander().fit(*train), [], []
    command = [python, "-P", Path(__file__).with_name("understanding_peer.py")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:
        print(json.dumps(train), file=peer.stdin, flush=True)
        for start in range(0, len(texts), 10):
            batch = texts[start : start + 10]
            print(*map(json.dumps, batch), sep="\n", file=peer.stdin, flush=True)
            theirs += [float(peer.stdout.readline()) for _ in batch]
            ours += [timed(lambda text=text: model.predict([text]))[0] for text in batch]
    return median(ours), median(theirs)


def many(data: Path, count: int) -> Labelled:
    if count == 15_000:
        return labelled(data, "clinc150", "train")
    turns = (t for d in iter_dialogues(data / "corpora/switchboard") for t in d.turns)
    acts = {turn.text.lower(): turn.act for turn in turns if turn.act and len(turn.text) < 50}
    return tuple(map(list, zip(*islice(acts.items(), count), strict=True)))


def fit_once(data: Path, count: int) -> None:
    """Print the number of examples, the seconds spent encoding them, and those of the whole fit."""
    texts, labels = many(data, count)
    Understander().fit(["so that loading", "is not counted"], ["a", "b"])
    ticks = [time.perf_counter()]
    Understander().fit(texts, labels, progress=lambda *_: ticks.append(time.perf_counter()))
    # The first tick also covers the tidying of the texts, so it counts as an ordinary one.
    encoding = (ticks[-1] - ticks[1]) * (len(ticks) - 1) / (len(ticks) - 2)
    print(len(texts), encoding, time.perf_counter() - ticks[0])


def run(data: Path) -> str:
    small = labelled(data, "hwu64", "train_10")
    large = tuple(column[::5] for column in labelled(data, "clinc150", "train"))
    said, rows = labelled(data, "hwu64", "test")[0][:300], []
    with tempfile.TemporaryDirectory() as folder:
        for examples, target in ((small, "0.1 s"), (large, "0.5 s")):
            name = f"A new example to a reply that uses it, {len(examples[0]):,} examples"
            rows.append(
                [f"{name}, `fit` and `predict`", f"{edit_in_python(*examples):.3f} s", target]
            )
            seconds = edit_in_file(*examples, Path(folder, "peer.yaml"))
            rows.append(
                ["The same through a character file: save, load, say", f"{seconds:.3f} s", target]
            )
    ours, bare = against_encoder(Understander().fit(*small).interpret, said)
    rows.append(["One utterance", f"{ours * 1000:.2f} ms (encoder alone: {bare * 1000:.2f})", "–"])
    if python := os.environ.get("GREENROOM_SENTENCE_TRANSFORMERS"):
        ours, theirs = against_peer(python, small, said)
        figure = f"{theirs / ours:.1f} times as fast ({ours * 1000:.2f} ms, {theirs * 1000:.1f} ms)"
        rows.append(["Beside sentence-transformers + logistic regression", figure, "6 times"])
    for count, target in ((15_000, "2 times, 1,000 MB"), (50_000, "not quadratic")):
        _, peak, output = measured_process([sys.executable, "-m", __name__, data, count])
        size, encoding, whole = map(float, output.split())
        figure = f"{whole:.0f} s, {whole / encoding:.2f} times the encoding, {peak:.0f} MB"
        rows.append([f"Fit {size:,.0f} examples from nothing", figure, target])
    return f"""## Speed of understanding

Medians. The 640 examples are HWU64's (Liu et al. 2019), the 3,000 and 15,000 CLINC150's (Larson et
al. 2019), and the 50,000 short utterances of SWBD-DAMSL. Megabytes are a whole process's peak. To
include the peer, set `GREENROOM_SENTENCE_TRANSFORMERS` to the `python` of an environment with it.

{table(["Measure", "Result", "Target"], rows)}
"""


if __name__ == "__main__":
    fit_once(Path(sys.argv[1]), int(sys.argv[2]))
