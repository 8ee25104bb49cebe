"""One function over many items: in this process, on this machine's cores, or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config

from greenroom.errors import GreenroomError, needing

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[int, int], None]
"""Told how many steps are done, and how many there are."""

CONNECT_SECONDS = 10


def parallel_map(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """`function` of each item, in order. An error in a worker is raised here as itself.

    `jobs` is the number of processes, by default one per core; with 1, none is started.
    `scheduler` is the address of a Dask scheduler, whose workers then do the work instead.
    """
    if jobs is not None and jobs < 1:
        raise GreenroomError(f"The number of jobs must be at least 1, not {jobs}.")
    report = progress or (lambda done, total: None)
    report(0, len(items))
    processes = max(1, min(jobs or cpu_count(), len(items)))
    results = []
    with _cluster(scheduler) if scheduler else parallel_config("loky", n_jobs=processes):
        for result in Parallel(return_as="generator")(map(delayed(function), items)):
            results.append(result)
            report(len(results), len(items))
    return results


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    with needing("cluster", "Running on a cluster"):
        from distributed import Client
    try:
        client = Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise GreenroomError(
            f"No Dask scheduler answers at '{address}'. Start one with `dask scheduler`, and give "
            "the address that it prints, which looks like tcp://HOST:8786."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise GreenroomError(
                f"The scheduler has no workers. Start some with `dask worker {address}`."
            ) from None
        with parallel_config("dask", n_jobs=-1):
            yield
