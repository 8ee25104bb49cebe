"""The default model on 200,000 utterances. Encoding them takes several minutes."""

from __future__ import annotations

import statistics
import tempfile
from pathlib import Path

from benchmarks.harness import GREENROOM, measured_process, table, timed
from benchmarks.selection import split
from benchmarks.selection_speed import talker, unheard
from greenroom import selection


def run(data: Path) -> str:
    train, test = split(data, "switchboard")
    with tempfile.TemporaryDirectory() as folder:
        corpus = data / "corpora" / "switchboard" / "train.jsonl"
        command = [*GREENROOM, "train", corpus, "--role", "A", "-o", folder]
        seconds, peak, _ = measured_process(command)
        size = sum(path.stat().st_size for path in Path(folder).iterdir()) / 2**20
        start, held, _ = measured_process([*GREENROOM, "chat", folder], "Do you have any pets?\n")
        selector = selection.load(folder).selector
    say = talker(selector)
    times = [timed(lambda text=text: say(text))[0] for text in unheard(train, test, "A")]
    rows = [
        ["`greenroom train`: seconds", f"{seconds:.0f}", ""],
        ["`greenroom train`: peak MB", f"{peak:,.0f}", "under 4,096"],
        ["The folder: MB", f"{size:.0f}", ""],
        ["`greenroom chat`, start to first reply: seconds", f"{start:.1f}", ""],
        ["`greenroom chat`: peak MB", f"{held:,.0f}", ""],
        ["A reply to new words: median ms", f"{1000 * statistics.median(times):.1f}", "under 15"],
    ]
    return f"""## Characters from transcripts: a large corpus

The default model as speaker A of Switchboard (SWBD-DAMSL): {train.speakers().total():,} utterances,
with {len(selector.replies):,} different replies.

{table(["", "Measured", "Target"], rows)}"""
