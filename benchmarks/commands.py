"""Every command and page at a usual size and at ten times that."""

from __future__ import annotations

import json
import os
import random
import statistics
import tempfile
from contextlib import chdir
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import httpx

from benchmarks.harness import GREENROOM, measured_process, table, timed
from benchmarks.serving_rig import Server
from greenroom.corpus import iter_dialogues, write_corpus
from greenroom.hosting import Host, turns
from greenroom.store import Change, Store
from greenroom.text.spreadsheets import write_table

FACTS, DIALOGUES, CONVERSATIONS, ROWS, GRAPHS = 30, 30, 100, 300, 100
COMMANDS = """
    chat big.yaml
    chat big.yaml --why
    check big.yaml
    test big.yaml
    draw big.yaml -o big.svg
    evaluate understanding big.yaml
    train talks.jsonl --role seller -o seller
    chat seller
    simulate seller seller --dialogues 5
    viability talks.jsonl --role seller
    evaluate selection talks.jsonl --role seller --model default --folds 2
    quality train talks.jsonl -o judge
    quality score judge talks.jsonl --json
    quality tree talks.jsonl
    quality report greenroom.db
    paradise users.csv --satisfaction satisfaction
    study report ratings.csv
    realize graphs.amr
    conversations --json
    conversations export -o all.xlsx
    conversations backup copy.db
    debrief --grades grades.xlsx
"""
PAGES = """
    /play/{link} /api/conversations/{id} /debrief/{id} /owner /owner/conversations
    /owner/conversations/{id} /owner/debriefs /owner/api/grades /owner/api/export /owner/quality
    /owner/studio /owner/api/studio/big/state /owner/api/studio/big/checkup
    /owner/api/studio/big/inbox /owner/api/studio/big/progress
"""


def prepare(data: Path, scale: int) -> None:
    """Write the inputs into the current folder. Only their size matters here."""
    rng = random.Random(scale)
    source = iter_dialogues(data / "corpora" / "craigslist" / "train.jsonl")
    dialogues = list(islice(source, 1000))
    write_corpus(dialogues[: DIALOGUES * scale], Path("talks.jsonl"))
    said = list(dict.fromkeys(t.text for d in dialogues for t in d.turns if 15 < len(t.text) < 90))
    facts = {
        f"f{n}": {"hear": said[6 * n : 6 * n + 5], "say": said[6 * n + 5]}
        | ({"secret": {"tell_when": f"told(t.f{n - 1})"}} if n % 10 == 9 else {})
        for n in range(FACTS * scale)
    }
    character = {"name": "Big", "debrief": {"trainee": True}, "topics": {"t": {"facts": facts}}}
    Path("big.yaml").write_text(json.dumps(character, indent=1, ensure_ascii=False), "utf-8")
    tests = {
        name: {"turns": [{"player": f["hear"][0], "never": "zzz"}]} for name, f in facts.items()
    }
    Path("big.tests.yaml").write_text(json.dumps({"tests": tests}, ensure_ascii=False), "utf-8")
    rows = [[rng.random(), rng.random(), rng.random()] for _ in range(ROWS * scale)]
    write_table(
        Path("users.csv"),
        ["kappa", "repairs", "satisfaction"],
        ([a, b, a - b + c] for a, b, c in rows),
    )
    ratings = (
        [n // 9, f"s{n % 3}", f"j{n // 3 % 30}", rng.randint(1, 5)] for n in range(ROWS * scale)
    )
    write_table(Path("ratings.csv"), ["item", "system", "judge", "rating"], ratings)
    graphs = (data / "generation" / "little-prince" / "train.amr").read_text("utf-8").split("\n\n")
    Path("graphs.amr").write_text("\n\n".join(graphs[: GRAPHS * scale]), "utf-8")


def fill_database(said: list[str], conversations: int) -> None:
    """Finished conversations of ten turns, through the first link."""
    rng = random.Random(0)
    with Store("greenroom.db") as store:
        host = Host(store)
        edition, link = host.library.current("big"), store.links.all()[0].id
        for number in range(conversations):
            conversation, taken = host.enter(link, f"p{number}"), []
            for text in rng.sample(said, 10):
                heard = turns.receive(text)
                conversation, turn = turns.advance(host.director, edition, conversation, heard)
                taken.append(turn)
            store.conversations.commit([Change(conversation, taken)])
        store.conversations.end_all()


def measure(data: Path, scale: int) -> dict[str, tuple[float, float | None]]:
    """Seconds, and for a command its peak megabytes."""
    found: dict[str, tuple[float, float | None]] = {}
    prepare(data, scale)
    commands = [line.strip() for line in COMMANDS.strip().splitlines()]
    found[commands[0]] = measured_process([*GREENROOM, *commands[0].split()], "Hello\n")[:2]
    seconds, server = timed(lambda: Server(Path.cwd(), "big.yaml"))
    with server:
        found["serve big.yaml"] = (seconds, None)
        said = [turn.text for each in iter_dialogues(Path("talks.jsonl")) for turn in each.turns]
        fill_database(said, CONVERSATIONS * scale)
        id = server.owner("GET", "/conversations").json()[0]["id"]
        token = {"Authorization": f"Bearer {server.printed['token']}"}
        with httpx.Client(base_url=server.url, headers=token, timeout=600) as client:
            for page in PAGES.split():
                address = page.format(link=server.link, id=id)
                found[page] = (timed(lambda a=address: client.get(a).raise_for_status())[0], None)
    for command in commands[1:]:
        found[command] = measured_process([*GREENROOM, *command.split()], "Hello\n")[:2]
    return found


def run(data: Path) -> str:
    results, data = [], data.resolve()
    for scale in (1, 10):
        with (
            tempfile.TemporaryDirectory() as folder,
            chdir(folder),
            patch.dict(os.environ, GREENROOM_CACHE=str(Path(folder, ".cache"))),
        ):
            results.append(measure(data, scale))

    def cells(seconds: float, megabytes: float | None) -> list[str]:
        return [f"{seconds:.2f}", f"{megabytes:.0f}" if megabytes else ""]

    usual, large = results
    rows = [
        [
            f"`{name}`",
            *cells(*usual[name]),
            *cells(*large[name]),
            f"{large[name][0] / usual[name][0]:.1f}",
        ]
        for name in sorted(usual, key=lambda name: name.startswith("/"))
    ]
    helps = [
        statistics.median(measured_process([*GREENROOM, *words, "--help"])[0] for _ in range(5))
        for words in ([], ["chat"], ["quality", "train"])
    ]
    header = ["Command or page", "Seconds", "Peak MB", "Seconds at ×10", "Peak MB at ×10", "Growth"]
    return f"""## Commands and pages

The usual size is a character of {FACTS} facts with five examples each, {DIALOGUES} dialogues,
{CONVERSATIONS} stored conversations of ten turns, {ROWS} table rows and {GRAPHS} graphs. The text
is from Craigslist bargaining (He et al. 2018) and the AMR Bank. The cache starts empty, so the
first `chat` and `train` include encoding. A page is the server's answer to its first request.
Growth is in time, and should be at most 10.
A class debrief has a cell for each fact and conversation, so its job grows a hundredfold.

{table(header, rows)}

`--help` takes {helps[0]:.2f} s, `chat --help` {helps[1]:.2f} s and `quality train --help`
{helps[2]:.2f} s (target: 0.2 s)."""
