"""Interviews with the example characters: how many replies fit what was said."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import greenroom
from benchmarks.harness import table
from greenroom.character import Character, Reply

FOLDER = Path(__file__).with_suffix("")
NAMES = ("patient", "witness", "negotiator")
SETS = {"a": "A (mended on)", "b": "B (held out)"}
LABELS = ("fitting", "repair", "wrong", "unlabelled")


def interview(character: Character, questions: Path) -> Iterator[tuple[str, Reply]]:
    """Each utterance with its reply. A blank line starts a new conversation."""
    for script in questions.read_text("utf-8").strip().split("\n\n"):
        conversation = character.start()
        for said in script.splitlines():
            yield said, conversation.say(said)


def shares(character: Character, questions: Path) -> Counter[str]:
    """The replies by label. A label holds for one utterance and the acts that answered it."""
    with questions.with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        labels = {(row["said"], row["acts"]): row["label"] for row in csv.DictReader(file)}
    return Counter(
        labels.get((said, " ".join(reply.acts)), "unlabelled")
        for said, reply in interview(character, questions)
    )


def run(data: Path) -> str:
    characters = {name: greenroom.load(name) for name in NAMES}
    rows: list[list[str]] = []
    for letter, title in SETS.items():
        counts = {
            f"`{name}`": shares(character, FOLDER / f"{name}-{letter}.txt")
            for name, character in characters.items()
        }
        counts["All three"] = sum(counts.values(), Counter[str]())
        rows += (
            [title, name, *(f"{count[label] / count.total():.0%}" for label in LABELS)]
            for name, count in counts.items()
        )
    return f"""
## Interviews with the examples

A language model wrote two sets of 100 utterances for each example character, as five conversations
of 20 turns, from the character's scene alone. The engine and the characters were mended on set A.
Set B was held out, but for one false offer in it that was mended, so it is the better guide to what
a new player meets. One model wrote both
sets and did the mending, so real players' wording will differ more.

The replies are **model-labelled**, by that same model. A reply is *fitting* if it answers or
reacts to all that was said, courtesies aside, as the character might: a lie or a refusal can fit.
It is a *repair* if it asks again, or calls the words off topic, where an answer was due. Anything
else is *wrong*, half an answer included. The utterances and labels are in
`benchmarks/interviews/`. A label holds for an utterance and the acts of its reply, so a reply that
has changed since is *unlabelled*.

{table(["Set", "Character", *(label.capitalize() for label in LABELS)], rows)}
"""
