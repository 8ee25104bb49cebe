"""Group commit: turns that arrive together share one transaction and one wait for the disk.

A plan reads a conversation and works out its next turn, and writes nothing. The desk runs plans
in a few threads, commits their changes, and only then gives out the results. A plan that
another worker overtook is run again.
"""

from __future__ import annotations

import asyncio
import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

from greenroom.hosting.refusals import TooFast
from greenroom.store import Change, Store

MAX_BATCH = 8
"""With more, one thread takes a whole class's turns while the other has none."""
MAX_WAITING = 4000
MAX_ATTEMPTS = 100
LANES = max(2, min(os.cpu_count() or 1, 4))
"""The encoder and the disk release the interpreter's lock; more threads would only queue for it."""
SLOW_LANES = 64

T = TypeVar("T")
Plan = Callable[[], tuple[Change | None, T]]
_BUSY = "The server is busy. Try again in a moment."


class _Job(NamedTuple):
    subject: str
    plan: Plan[Any]
    future: asyncio.Future[Any]


class Desk:
    def __init__(self, store: Store, *, slow: bool = False) -> None:
        """`slow` plans wait for the network, so each gets a thread to itself."""
        self._idle, self._batch = (SLOW_LANES, 1) if slow else (LANES, MAX_BATCH)
        self._commit = store.conversations.commit
        self._threads = ThreadPoolExecutor(self._idle, "desk")
        self._waiting = 0
        self._ready: deque[_Job] = deque()
        self._behind: dict[str, deque[_Job]] = {}

    async def submit(self, subject: str, plan: Plan[T]) -> T:
        """A plan's result, once its change is on disk. Plans of one subject run in order."""
        if self._waiting >= MAX_WAITING:
            raise TooFast(_BUSY)
        self._waiting += 1
        job = _Job(subject, plan, asyncio.get_running_loop().create_future())
        if subject in self._behind:
            self._behind[subject].append(job)
        else:
            self._behind[subject] = deque()
            self._ready.append(job)
            self._dispatch()
        result: T = await job.future
        return result

    def close(self) -> None:
        self._threads.shutdown()

    def _dispatch(self) -> None:
        while self._idle and self._ready:
            self._idle -= 1
            jobs = [self._ready.popleft() for _ in range(min(len(self._ready), self._batch))]
            plans = [job.plan for job in jobs]
            running = asyncio.get_running_loop().run_in_executor(self._threads, self._run, plans)
            running.add_done_callback(partial(self._deliver, jobs))

    def _deliver(self, jobs: Sequence[_Job], running: asyncio.Future[list[Any]]) -> None:
        self._idle += 1
        self._waiting -= len(jobs)
        for job, result in zip(jobs, running.result(), strict=True):
            if behind := self._behind[job.subject]:
                self._ready.append(behind.popleft())
            else:
                del self._behind[job.subject]
            if not job.future.done():
                failed = isinstance(result, Exception)
                (job.future.set_exception if failed else job.future.set_result)(result)
        self._dispatch()

    def _run(self, plans: Sequence[Plan[Any]]) -> list[Any]:
        """Each plan's result or exception."""
        results: list[Any] = [None] * len(plans)
        pending = list(range(len(plans)))
        for _ in range(MAX_ATTEMPTS):
            changes: dict[int, Change] = {}
            for index in pending:
                try:
                    change, results[index] = plans[index]()
                    if change:
                        changes[index] = change
                except Exception as error:
                    results[index] = error
            try:
                written = self._commit(list(changes.values()))
            except Exception as error:
                return [error if index in changes else each for index, each in enumerate(results)]
            pending = [index for index, fresh in zip(changes, written, strict=True) if not fresh]
            if not pending:
                break
        return [TooFast(_BUSY) if index in pending else each for index, each in enumerate(results)]
