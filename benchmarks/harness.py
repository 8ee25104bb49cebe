"""What every benchmark shares: fair timing, peak memory and Markdown tables."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from greenroom.text.encoder import load_encoder

GREENROOM = [sys.executable, "-m", "greenroom"]


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """The seconds that a job takes, and its result."""
    start = time.perf_counter()
    result = job()
    return time.perf_counter() - start, result


def against_encoder(job: Callable[[str], Any], texts: Iterable[str]) -> tuple[float, float]:
    """Median seconds of `job` and of one bare encoder call, taken in turn on the same texts."""
    encoder = load_encoder()
    ours, bare = [], []
    for text in texts:
        inputs = encoder.inputs(text)
        bare.append(timed(lambda inputs=inputs: encoder.session.run(None, inputs))[0])
        ours.append(timed(lambda text=text: job(text))[0])
    return statistics.median(ours), statistics.median(bare)


def measured_process(command: Sequence[Any], stdin: str = "") -> tuple[float, float, str]:
    """Run a command to its end: seconds, peak megabytes and output."""
    # A child's peak starts from its parent's, so a small parent stands in between.
    launcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True);"
        "print('\\n', time.perf_counter() - start,"
        " resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", launcher, *map(str, command)], input=stdin, encoding="utf-8"
    )
    output, _, usage = output.rstrip().rpartition("\n")
    seconds, peak = map(float, usage.split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), output


def table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """A Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def machine() -> str:
    """A line that says where the figures were taken."""
    python = ".".join(map(str, sys.version_info[:2]))
    return f"{os.cpu_count()} cores, {os.uname().machine} {os.uname().sysname}, Python {python}"
