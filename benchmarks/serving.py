"""How fast the server is, beside Rasa, and with a thousand players at once."""

from __future__ import annotations

import asyncio
import os
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import numpy as np
import psutil

from benchmarks import serving_rasa
from benchmarks.harness import against_encoder, machine, table
from benchmarks.serving_load import TURNS_EACH, classroom, flat_out, utterances
from benchmarks.serving_rig import Server
from greenroom.loading import load_manager
from greenroom.store import Store

CHARACTER = "patient"
CLIENTS, ROUNDS, SECONDS = 16, 3, 4
PLAYERS, PAUSE, TURNS = 1000, 5, 12
ROUTES = {"rasa": "Rasa's webhook", "rest": "REST API", "openai": "OpenAI's chat completions"}


def questions() -> dict[str, tuple[str, ...]]:
    """The character's own examples of its questions."""
    acts = load_manager(CHARACTER).domain.player_acts.values()
    return {act.id: act.examples for act in acts if act.examples and act.id[:4] in ("whq:", "ynq:")}


def texts() -> Iterator[str]:
    return utterances([text for examples in questions().values() for text in examples])


def run(data: Path) -> str:
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        return "\n\n".join(["## Serving", throughput(Path(one)), whole_class(Path(other))])


def throughput(folder: Path) -> str:
    program, said = os.environ.get("GREENROOM_RASA"), texts()
    with ExitStack() as stack:
        server = stack.enter_context(Server(folder, CHARACTER))
        targets = {f"greenroom, {name}": (server.port, route) for route, name in ROUTES.items()}
        for pipeline in serving_rasa.PIPELINES if program else ():
            model = serving_rasa.train(Path(program), pipeline, questions())
            port = stack.enter_context(serving_rasa.serving(Path(program), model))
            targets[f"Rasa, {pipeline}"] = (port, "rasa")
        rates, alone, answered = defaultdict(list), {}, 0
        for clients in [1, *[CLIENTS] * ROUNDS]:
            for name, (port, route) in targets.items():
                start, seconds = time.perf_counter(), SECONDS if clients > 1 else SECONDS / 2
                waits = asyncio.run(flat_out(port, route, said, clients, seconds, server.link))
                answered += len(waits) * (port == server.port)
                if clients == 1:
                    alone[name] = statistics.median(waits)
                else:
                    rates[name].append(len(waits) / (time.perf_counter() - start))
    with Store(folder / "greenroom.db") as store:
        stored = sum(len(turns) for _, turns in store.conversations.with_turns())
    encoder = against_encoder(str, islice(said, 500))[1]
    rate = {name: statistics.median(each) for name, each in rates.items()}
    peers = [name for name in rate if name.startswith("Rasa")]
    header = ["Server", f"Turns a second, {CLIENTS} clients", "Median ms, one client"]
    rows = [
        [name, f"{rate[name]:,.0f}", f"{1000 * alone[name]:.1f}"]
        + ["" if name in peers else f"{rate[name] / rate[peer]:.1f}×" for peer in peers]
        for name in rate
    ]
    return (
        f"One worker on SQLite with its defaults serves the `{CHARACTER}` example. Clients hold "
        f"conversations of {TURNS_EACH} turns as fast as they are answered, and no two utterances "
        f"are the same. Servers take it in turns, for {ROUNDS} rounds of {SECONDS} s; the rate is "
        f"the median. The clients share the machine ({machine()}). Rasa 3.6 is trained on the same "
        "questions, with word counts, one rule for each intent and no more; it stores nothing. "
        "DIET is its standard classifier and logistic regression its lightest that learns. To "
        "include it, set `GREENROOM_RASA` to the `rasa` program of an environment of its own. "
        f"The target is 6 times Rasa's rate, and the aim 10. Of {answered:,} turns that greenroom "
        f"answered, {stored:,} were in its database. A bare encoder call on these utterances takes "
        f"{1000 * encoder:.1f} ms on this processor, and is the largest part of a turn.\n\n"
        + table(header + [f"Against {peer}" for peer in peers], rows)
    )


def whole_class(folder: Path) -> str:
    with Server(folder, CHARACTER) as server, ThreadPoolExecutor(1) as pool:
        process, memory = psutil.Process(server.process.pid), []
        lesson = classroom(server.port, server.link, texts(), PLAYERS, PAUSE, TURNS)
        running = pool.submit(asyncio.run, lesson)
        while not running.done():
            memory.append(process.memory_info().rss / 2**20)
            time.sleep(1)
        waits = 1000 * np.array(running.result())
    quarters = " → ".join(f"{memory[len(memory) * part // 4 - 1]:.0f}" for part in (1, 2, 3, 4))
    rows = [
        ["Turns", f"{len(waits):,}", ""],
        ["Median wait", f"{np.median(waits):.1f} ms", ""],
        ["99th percentile", f"{np.percentile(waits, 99):.1f} ms", "under 50 ms"],
        ["Longest", f"{waits.max():.1f} ms", ""],
        ["Memory after each quarter of the run", f"{quarters} MB", "flat"],
    ]
    return (
        f"Then {PLAYERS:,} conversations are open at once, each on its own connection, with a turn "
        f"every {PAUSE} s. A wait is counted from when the turn was due.\n\n"
        + table(["", "Measured", "Target"], rows)
    )
