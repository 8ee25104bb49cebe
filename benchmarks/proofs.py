"""The prover: how long `check` takes, and whether exhaustive search agrees with it."""

from __future__ import annotations

import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.harness import GREENROOM, table, timed
from greenroom.checking import check
from greenroom.domain.writing import to_yaml
from greenroom.loading import example_names, load_manager
from greenroom.parallel import parallel_map
from tests.exhaustive import Pair, compare, small_character
from tests.large_characters import large_character
from tests.random_characters import manager_of

LARGE, SMALL = 8, 2400
LIMIT = 4000
"""The turns that exhaustive search may take over one question."""


def command_row(label: str, character: str, target: int) -> list[object]:
    command = [*GREENROOM, "check", character, "--json"]
    seconds, done = timed(lambda: subprocess.run(command, capture_output=True, check=False))
    secrets = json.loads(done.stdout)["secrets"]
    settled = sum(None not in (each["reachable"], each["guarded"]) for each in secrets)
    routes = [each for each in secrets if each["route"]]
    shortest = f"{sum(each['shortest'] for each in routes)} of {len(routes)}"
    longest = max(len(each["route"]) for each in routes)
    return [label, f"{settled} of {len(secrets)}", shortest, longest, f"{seconds:.2f}", target]


def timings(folder: Path) -> str:
    rows = [command_row(name, name, 1) for name in example_names()]
    for seed in range(LARGE):
        (path := folder / "large.yaml").write_text(to_yaml(large_character(seed)), "utf-8")
        rows.append(command_row(f"300 facts, seed {seed}", str(path), 10))
    header = ["Character", "Secrets settled", "Routes proved shortest", "Longest route"]
    return table([*header, "Seconds", "Target"], rows)


def compared(seed: int) -> tuple[list[Pair], int]:
    """The answers that both gave for one character, and how many questions there were."""
    facts = manager_of(small_character(seed)).domain.facts.values()
    with tempfile.TemporaryDirectory() as folder:
        return compare(seed, Path(folder), LIMIT), 2 * sum(bool(fact.secrets) for fact in facts)


def agreement() -> str:
    results = parallel_map(compared, range(SMALL))
    pairs = [pair for found, _ in results for pair in found]
    kinds = {
        "The secret can be told, in so many turns at the fewest": ("turns", True),
        "The secret cannot be told": ("turns", False),
        "A chart can leak the secret": ("leak", True),
        "Nothing can leak the secret": ("leak", False),
    }
    rows = []
    for label, kind in kinds.items():
        these = [pair for pair in pairs if (pair.question, bool(pair.exhaustive)) == kind]
        same = sum(pair.proved == pair.exhaustive for pair in these)
        unproved = sum(pair.proved is None for pair in these)
        rows.append([label, f"{len(these):,}", f"{same:,}", unproved, len(these) - same - unproved])
    return f"""\
Of {SMALL:,} small random characters, a third have a random chart and a third a planted leak.
Breadth-first search, which shares only `step` with the prover, settled {len(pairs):,} of their
{sum(asked for _, asked in results):,} questions within {LIMIT:,} turns each, on
{sum(bool(found) for found, _ in results):,} characters. The rest are left out.

{table(["Exhaustive search finds", "Cases", "Prover agrees", "Not proved", "Disagrees"], rows)}"""


def run(data: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        times = timings(Path(folder))
    slowest = max(timed(lambda n=name: check(load_manager(n)))[0] for name in example_names())
    return f"""\
## Proofs

The whole of `greenroom check --json`, from the start of the process. Each generated character has
50 secrets that depend on one another through and, or, not, trust, confrontations and initiatives.
In a running process, the slowest example is loaded and checked in {slowest:.2f} s.

{times}

{agreement()}
"""
