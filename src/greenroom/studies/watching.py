"""Waiting for a conversation to change, whichever worker changes it.

A change made by this worker wakes its waiters at once. For the others' changes, one query reads
the revisions of all watched conversations, many times a second while anybody is waiting.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from greenroom.store import Unavailable

INTERVAL = 0.02


class Watcher:
    def __init__(self, revisions: Callable[[Collection[str]], dict[str, int]]) -> None:
        self._revisions = revisions
        self._waiting: dict[asyncio.Event, tuple[str, int]] = {}
        self._polling: asyncio.Task[None] | None = None

    async def wait(self, id: str, revision: int, seconds: float) -> None:
        """Return once the conversation has another revision, or after so many seconds."""
        event = asyncio.Event()
        self._waiting[event] = id, revision
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(event.wait(), seconds)
        finally:
            del self._waiting[event]

    def changed(self, id: str) -> None:
        for event, (watched, _) in self._waiting.items():
            if watched == id:
                event.set()

    async def _poll(self) -> None:
        while waiting := dict(self._waiting):
            try:
                found = await asyncio.to_thread(self._revisions, {id for id, _ in waiting.values()})
            except Unavailable:
                found = {}  # Each waiter then reads for itself, and is told what is wrong.
            for event, (id, revision) in waiting.items():
                if found.get(id) != revision:
                    event.set()
            await asyncio.sleep(INTERVAL)
