"""An imported patient: how often it is right, and what a turn and a start cost."""

from __future__ import annotations

import csv
import json
import random
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import greenroom
from benchmarks.harness import GREENROOM, against_encoder, measured_process, table, timed
from greenroom.loading import load_manager
from greenroom.manager import step

STARTS = 5


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def outcomes(character: Path, rows: list[dict[str, str]]) -> Counter[str]:
    """Each dialogue is one conversation. Only the expected answer, alone, is right."""
    loaded, counts, conversations = greenroom.load(character), Counter[str](), {}
    for row in rows:
        reply = conversations.setdefault(row["dialogue"], loaded.start()).say(row["question"])
        repair = all("repair" in act for act in reply.acts)
        counts["repair" if repair else "right" if reply.text == row["answer"] else "wrong"] += 1
    return counts


def turn_costs(character: Path | str, questions: list[str]) -> tuple[float, float, float]:
    """A turn over a bare encoder call: overall, around turn 10 and around turn 1,000."""
    loaded = greenroom.load(character)
    conversation, states = loaded.start(), []
    for turn in range(1000):
        conversation.say(questions[turn % len(questions)])
        states += [conversation.state] if turn + 1 in (10, 1000) else []
    jobs = [loaded.start().say, *(lambda text, s=s: loaded.respond(s, text) for s in states)]
    overall, early, late = (
        ours / bare for ours, bare in (against_encoder(j, questions) for j in jobs)
    )
    return overall, early, late


def manager_rate(character: Path | str) -> float:
    manager = load_manager(character)
    acts = random.Random(0).choices(list(manager.domain.player_acts), k=50_000)

    def play() -> None:
        state = manager.begin()
        for index, act in enumerate(acts):
            fresh = state.ended or index % 50 == 0
            state = step(manager, manager.begin() if fresh else state, act)[0]

    return len(acts) / timed(play)[0]


def start_up(character: Path | str) -> tuple[float, float]:
    command = [*GREENROOM, "chat", character, "--json"]
    runs = [measured_process(command, "Where does it hurt?\n") for _ in range(STARTS + 1)][1:]
    assert all(json.loads(output)["text"] for _, _, output in runs)
    return statistics.median(run[0] for run in runs), max(run[1] for run in runs)


def run(data: Path) -> str:
    rows = rows_of(data / "characters" / "back-pain-patient-test.csv")
    questions = [row["question"] for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        sheet, imported = data / "characters" / "back-pain-patient.csv", Path(folder, "c.yaml")
        subprocess.run(
            [*GREENROOM, "import", sheet, "-o", imported], check=True, capture_output=True
        )
        counts = outcomes(imported, rows)
        speeds = []
        for label, character in (("Imported patient", imported), ("`patient` example", "patient")):
            seconds, megabytes = start_up(character)
            speeds.append(
                [
                    label,
                    *(f"{ratio:.2f}×" for ratio in turn_costs(character, questions)),
                    f"{manager_rate(character):,.0f}",
                    f"{seconds:.2f} s",
                    f"{megabytes:.0f} MB",
                ]
            )
    shares = [f"{counts[kind] / len(rows):.1%}" for kind in ("right", "wrong", "repair")]
    header = ["", "Turn", "At turn 10", "At turn 1,000", "Manager turns/s", "Start", "Memory"]
    target = ["Target", "≤ 2×", "", "no slower", "≥ 20,000", "≤ 1 s", "< 200 MB"]
    return f"""
## Authored characters

A question and answer sheet of a virtual patient (Ohio State; Jin et al. 2017) is imported with the
default settings. It is then asked {len(rows)} questions from medical students' other dialogues.
A reply is right only if it is the expected answer and nothing else.

{table(["", "Right", "Wrong", "Repair"], [["Measured", *shares], ["Target", "≥ 75%", "≤ 15%", ""]])}

A turn's median time on those questions is given over that of one bare encoder call on the same
text (one thread, tokenising excluded). The manager's rate is `step` alone, on random acts. Start
is from launching `greenroom chat` to its exit after one reply, with warm caches.

{table(header, [*speeds, target])}
"""
