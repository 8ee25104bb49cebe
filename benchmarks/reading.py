"""Reading transcripts, importing and exporting, at a usual size and at ten times that."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import docx

from benchmarks.harness import GREENROOM, measured_process, table
from greenroom import Dialogue, Turn, read_corpus, write_corpus
from greenroom.text.tables import write_table

TURNS = 15_000
ROWS = 3_000
_READ = "import sys, greenroom; print(greenroom.read_corpus(sys.argv[1]).speakers().total())"
_STREAM = (
    "import sys; from greenroom.corpus import iter_dialogues;"
    "print(sum(len(dialogue.turns) for dialogue in iter_dialogues(sys.argv[1])))"
)


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.000"


def _write_transcripts(turns: Sequence[Turn], folder: Path) -> None:
    talks = [Dialogue(str(at), tuple(turns[at : at + 100])) for at in range(0, len(turns), 100)]
    for suffix in ("jsonl", "csv", "xlsx"):
        write_corpus(talks, folder / f"c.{suffix}")
    lines = [f"{turn.speaker}: {turn.text}" for turn in turns]
    (folder / "c.txt").write_text("\n".join(lines), "utf-8")
    (folder / "c.folder").mkdir()
    for at in range(0, len(lines), 100):
        (folder / "c.folder" / f"{at}.txt").write_text("\n".join(lines[at : at + 100]), "utf-8")
    document = docx.Document()
    last = document.add_paragraph()
    for line in lines:
        last.insert_paragraph_before(line)
    document.save(str(folder / "c.docx"))
    cues = (
        f"{_clock(n)} --> {_clock(n + 1)}\n<v {turn.speaker}>{escape(turn.text)}</v>"
        for n, turn in enumerate(turns)
    )
    (folder / "c.vtt").write_text("\n\n".join(["WEBVTT", *cues]), "utf-8")
    elements = "".join(f'<Turn speaker="{t.speaker}">{escape(t.text)}</Turn>\n' for t in turns)
    (folder / "c.trs").write_text(f"<Trans>{elements}</Trans>", "utf-8")


def _measure(texts: Sequence[str], scale: int, folder: Path) -> Iterator[tuple[str, float, float]]:
    turns = [Turn("AB"[n % 2], text) for n, text in enumerate(texts[: TURNS * scale])]
    _write_transcripts(turns, folder)
    kinds = ("jsonl", "csv", "xlsx", "txt", "docx", "vtt", "trs")
    reads = {f"Read .{kind}": (_READ, kind) for kind in kinds}
    reads["Read a folder, 100 turns a .txt"] = _READ, "folder"
    reads["Stream .jsonl"] = _STREAM, "jsonl"
    for name, (code, kind) in reads.items():
        seconds, peak, count = measured_process([sys.executable, "-c", code, folder / f"c.{kind}"])
        if int(count) != len(turns):
            raise RuntimeError(f"{name} gave {count} turns of {len(turns)}.")
        yield name, seconds, peak
    distinct = list(dict.fromkeys(text for text in texts if len(text) > 20))
    rows = [(text, distinct[-1 - n // 10]) for n, text in enumerate(islice(distinct, ROWS * scale))]
    write_table(folder / "s.csv", ["question", "answer"], rows)
    commands: dict[str, list[Any]] = {
        "`import` a question sheet": ["import", folder / "s.csv", "-o", folder / "a.yaml"],
        "`export` that character": ["export", folder / "a.yaml", "-o", folder / "a.xlsx"],
        "`import` that workbook": ["import", folder / "a.xlsx", "-o", folder / "b.yaml"],
    }
    for name, command in commands.items():
        yield name, *measured_process([*GREENROOM, *command, "--json"])[:2]


def run(data: Path) -> str:
    corpus = read_corpus(data / "corpora" / "switchboard")
    texts = [" ".join(t.text.split()) for d in corpus for t in d.turns if t.text.strip()]
    results = []
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            results.append(list(_measure(texts, scale, Path(folder))))
    rows = [
        [name, f"{s:.2f}", f"{mb:.0f}", f"{s10:.2f}", f"{mb10:.0f}", f"{s10 / s:.1f}"]
        for (name, s, mb), (_, s10, mb10) in zip(*results, strict=True)
    ]
    header = ["Job", "Seconds", "Peak MB", "Seconds at ×10", "Peak MB at ×10", "Growth in time"]
    return f"""## Reading and importing

Each job is a whole process, start-up included, run once. The usual size is {TURNS:,} turns, or a
sheet of {ROWS:,} questions with {ROWS // 10} answers. The sentences are Switchboard's (SWBD-DAMSL),
and every reading is checked to return all of its turns. The target is that ten times the input
takes at most ten times as long.

{table(header, rows)}
"""
