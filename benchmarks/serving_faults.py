"""Whether an answered turn outlasts a killed server, a crashed database and a full disk."""

from __future__ import annotations

import random
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.harness import table
from benchmarks.serving import CHARACTER, CLIENTS, texts
from benchmarks.serving_load import Ledger, stubborn_players
from benchmarks.serving_rig import Postgres, Server

KILLS, CRASHES = 20, 3
Fault = Callable[[Server, Ledger], None]


def kill(server: Server, ledger: Ledger) -> None:
    server.kill()
    server.start()


def fill_disk(server: Server, ledger: Ledger) -> None:
    """Refuse the server's writes, by a limit on the size of files, until players see errors."""
    before, end = ledger.failures[503], time.monotonic() + 60
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    size = (server.folder / "greenroom.db-wal").stat().st_size // 2
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, limits[1]))
    while ledger.failures[503] < before + 20 and time.monotonic() < end:
        time.sleep(0.05)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


def endure(
    server: Server, database: str, fault: Fault, times: int, said: Iterator[str]
) -> dict[str, int]:
    """Counts of turns and errors, after a fault has struck that often under load."""
    rng = random.Random(0)
    with stubborn_players(server.port, server.link, said, CLIENTS) as ledger:
        for _ in range(times):
            ledger.wait_for(rng.randrange(100, 400))
            fault(server, ledger)
        ledger.wait_for(100)
    # Whatever the server still holds only in memory must not count.
    server.kill()
    expected = ledger.failures["connection"] + ledger.failures[503]
    errors = {"retried": expected, "other errors": ledger.failures.total() - expected}
    return ledger.audit(database) | errors


def run(data: Path) -> str:
    results = {}
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:

        def crash(server: Server, ledger: Ledger) -> None:
            postgres.crash()
            postgres.start()

        trials = [
            (f"Server killed {KILLS} times, SQLite", None, kill, KILLS),
            (
                f"PostgreSQL crashed {CRASHES} times, 2 workers",
                postgres.new_database(),
                crash,
                CRASHES,
            ),
            ("Disk full 3 times, SQLite", None, fill_disk, 3),
        ]
        for name, url, fault, times in trials:
            folder = Path(tempfile.mkdtemp(dir=scratch))
            database, workers = url or str(folder / "greenroom.db"), 2 if url else 1
            with Server(folder, CHARACTER, "--database", database, "--workers", workers) as server:
                results[name] = endure(server, database, fault, times, texts())
    header = ["Fault", "Turns answered", "Lost", "Stored twice", "Retries", "Errors other than 503"]
    rows = [[name, *(f"{n:,}" for n in counts.values())] for name, counts in results.items()]
    return (
        "## Serving through faults\n\n"
        f"{CLIENTS} clients talk without pause, and retry with the same idempotency key until "
        "they are answered. Then every answer that they got is looked up in the database. The "
        "server is killed with SIGKILL, PostgreSQL is stopped without a checkpoint, and a limit on "
        "the size of the server's files stands in for a full disk. Power cuts are not tested. The "
        "target is none lost and none stored twice.\n\n" + table(header, rows)
    )
