"""How long a trained character takes to make and to answer.

Set CHATTERBOT_PYTHON to the Python of an environment with ChatterBot and spaCy's en_core_web_sm to
time that too.
"""

from __future__ import annotations

import json
import os
import statistics
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from benchmarks.harness import against_encoder, measured_process, table, timed
from benchmarks.selection import ROLES, split
from greenroom import selection
from greenroom.corpus import Corpus, Turn, write_corpus
from greenroom.selection import embeddings
from greenroom.text.encoder import load_encoder

REPLIES = 10_000
ASKED = 600
SHORT = 8


def texts_of(corpus: Corpus) -> list[str]:
    return list(dict.fromkeys(turn.text for one in corpus for turn in one.turns))


def unheard(known: Corpus, dialogues: Corpus, role: str) -> list[str]:
    """The other side's turns, without any that a model could have encoded already."""
    seen = set(texts_of(known))
    said = (turn.text for one in dialogues for turn in one.turns if turn.speaker != role)
    return [text for text in dict.fromkeys(said) if text not in seen][:ASKED]


def talker(selector: selection.Selector, turns: int = 30) -> Callable[[str], Any]:
    """Says a text to the character, starting afresh after so many turns."""
    character = selection.TrainedCharacter(selector)
    conversation = character.start()

    def say(text: str) -> Any:
        if conversation.state["position"] >= 2 * turns:
            conversation.state = character.begin()
        return conversation.say(text)

    return say


def training(name: str, corpus: Corpus) -> tuple[list[str], selection.Selector]:
    texts = texts_of(corpus)
    encoding, vectors = timed(lambda: load_encoder().encode(texts))
    embeddings.remember(texts, vectors)
    learning, selector = timed(lambda: selection.train(corpus, ROLES[name]))
    figures = f"{encoding:.1f}", f"{learning:.1f}", f"{1 + learning / encoding:.2f}"
    return [name, f"{len(texts):,}", *figures], selector


def replying(selector: selection.Selector, asked: list[str]) -> Iterable[list[str]]:
    context: list[Turn] = []

    def rank(text: str) -> None:
        context[:] = [*context[-58:], Turn("patient", text)]
        best = selector.score(context, selector.replies).argmax()
        context.append(Turn(selector.role, selector.replies[best]))

    short = [text for text in asked[2::3] if len(text.split()) <= SHORT]
    for name, job, texts in (
        ("`conversation.say`", talker(selector), asked[::3]),
        (f"`conversation.say`, turns of up to {SHORT} words", talker(selector), short),
        ("`selector.score` of every reply", rank, asked[1::3]),
    ):
        ours, bare = against_encoder(job, texts)
        yield [name, f"{1000 * ours:.1f}", f"{1000 * bare:.1f}", f"{ours / bare:.1f}"]


def chatterbot(corpus: Corpus, asked: list[str]) -> list[str]:
    python = os.environ.get("CHATTERBOT_PYTHON")
    if not python:
        return ["ChatterBot", "not run: set CHATTERBOT_PYTHON", "", ""]
    with tempfile.TemporaryDirectory() as folder:
        write_corpus(corpus, Path(folder) / "corpus.jsonl")
        script = Path(__file__).with_name("selection_chatterbot.py")
        output = measured_process([python, "-P", script, folder], json.dumps(asked[:300:3]))[2]
    version, seconds = json.loads(output.splitlines()[-1])
    return [f"ChatterBot {version}", f"{1000 * statistics.median(seconds):.1f}", "", ""]


def run(data: Path) -> str:
    train, test = split(data, "osce")
    interviews, replies, size = Corpus((*train, *test)), set[str](), 0
    while len(replies) < REPLIES:
        replies |= {turn.text for turn in interviews[size].turns if turn.speaker == "doctor"}
        size += 1
    known = interviews[:size]
    asked = unheard(known, interviews[size:], "doctor")
    row, doctor = training("osce", known)
    answers = [*replying(doctor, asked), chatterbot(known, asked)]
    others = {name: split(data, name)[0] for name in ("casino", "star-bank-fraud")}
    trainings = [row, *(training(name, corpus)[0] for name, corpus in others.items())]
    seconds, _ = timed(lambda: selection.train(others["casino"], "camper1", "perceptron-topic"))
    header = ["Corpus", "Distinct texts", "Encoding, s", "Learning, s", "Both ÷ encoding"]
    return f"""## Characters from transcripts: speed

Median time to answer from the {len(doctor.replies):,} different replies of {size} medical
interviews (Fareez et al. 2022). The patient's turns come from other interviews, and are all new.
The encoder call is the bare ONNX run on the same text; the target for `say` is at most 3 of them.
ChatterBot holds the same replies in SQLite, with its default settings and learning turned off.

{table(["", "Answer, ms", "Encoder call, ms", "Ratio"], answers)}

Training the default model is encoding each distinct text, then learning. The target for both
together is at most twice the encoding. Further data: Chawla et al. 2021, Mosig et al. 2020.

{table(header, trainings)}

The Perceptron with all features trains on casino in {seconds:.0f} s (target: under 60)."""
