"""Simulated players. Their HTTP client is a few lines, to leave the cores to the server."""

from __future__ import annotations

import asyncio
import itertools
import json
import random
import re
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from greenroom.store import Store

TURNS_EACH = 20
_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


class Client:
    """One kept-alive connection."""

    def __init__(self, port: int) -> None:
        self._port, self._writer = port, None

    async def post(self, path: str, body: Any, key: str | None = None) -> tuple[int, Any]:
        if self._writer is None:
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        data, keyed = json.dumps(body), f"Idempotency-Key: {key}\r\n" if key else ""
        self._writer.write(
            f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n{keyed}"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(_LENGTH.search(head)[1]))
        return int(head[9:12]), json.loads(answer)

    async def must(self, path: str, body: Any, key: str | None = None) -> Any:
        status, answer = await self.post(path, body, key)
        if status >= 300 or not answer:
            raise RuntimeError(f"{path}: {status} {answer}")
        return answer

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None


def utterances(examples: Sequence[str]) -> Iterator[str]:
    """No two are the same, so that no cache can answer them."""
    rng = random.Random(0)
    return (f"{rng.choice(examples)[:-1]} {number}?" for number in itertools.count(1000))


async def flat_out(
    port: int, route: str, texts: Iterator[str], clients: int, seconds: float, link: str = ""
) -> list[float]:
    """The seconds that each turn took, with every client talking as fast as it is answered."""
    waits: list[float] = []
    end = time.perf_counter() + seconds

    async def talk(client: Client) -> None:
        while time.perf_counter() < end:
            sender, history = uuid4().hex, []
            if route == "rest":
                sender = (await client.must("/api/conversations", {"link": link}))["id"]
            for text in itertools.islice(texts, TURNS_EACH):
                if (start := time.perf_counter()) > end:
                    break
                if route == "rest":
                    path = f"/api/conversations/{sender}/turns"
                    if (await client.must(path, {"text": text}, uuid4().hex))["ended"]:
                        waits.append(time.perf_counter() - start)
                        break
                elif route == "rasa":
                    await client.must("/webhooks/rest/webhook", {"sender": sender, "message": text})
                else:
                    history.append({"role": "user", "content": text})
                    answer = await client.must("/v1/chat/completions", {"messages": history})
                    history.append(answer["choices"][0]["message"])
                waits.append(time.perf_counter() - start)
        client.close()

    await asyncio.gather(*(talk(Client(port)) for _ in range(clients)))
    return waits


async def classroom(
    port: int, link: str, texts: Iterator[str], players: int, pause: float, rounds: int
) -> list[float]:
    """Each turn's wait, counted from when it was due, with a connection for every player."""
    clients, rng, waits = [Client(port) for _ in range(players)], random.Random(0), []
    ids = [(await client.must("/api/conversations", {"link": link}))["id"] for client in clients]
    begun = time.perf_counter() + 0.5

    async def talk(client: Client, id: str, offset: float) -> None:
        for number in range(rounds):
            due = begun + offset + number * pause
            await asyncio.sleep(due - time.perf_counter())
            await client.must(f"/api/conversations/{id}/turns", {"text": next(texts)}, uuid4().hex)
            waits.append(time.perf_counter() - due)
        client.close()

    await asyncio.gather(
        *(talk(client, id, rng.uniform(0, pause)) for client, id in zip(clients, ids, strict=True))
    )
    return waits


class Ledger:
    """What players were told, to hold against what was stored."""

    def __init__(self) -> None:
        self.answered: list[tuple[str, int, str, str]] = []
        self.failures: Counter[int | str] = Counter()

    def wait_for(self, more: int) -> None:
        """Wait until this many more turns have been answered."""
        wanted, end = len(self.answered) + more, time.monotonic() + 120
        while len(self.answered) < wanted:
            if time.monotonic() > end:
                raise TimeoutError(f"The server has stopped answering: {self.failures}")
            time.sleep(0.01)

    def audit(self, database: str) -> dict[str, int]:
        with Store(database) as store:
            found = list(store.conversations.with_turns())
        rows = [(t.conversation, t.number, t.said, t.reply) for _, turns in found for t in turns]
        return {
            "answered": len(self.answered),
            "lost": len(set(self.answered) - set(rows)),
            "doubled": len(rows) - len({said for _, _, said, _ in rows}),
        }


@contextmanager
def stubborn_players(port: int, link: str, texts: Iterator[str], clients: int) -> Iterator[Ledger]:
    """Players in the background, who send a request again, with its key, until it is answered."""
    ledger, done = Ledger(), threading.Event()

    async def insist(client: Client, path: str, body: Any) -> Any:
        key = uuid4().hex
        while not done.is_set():
            try:
                status, answer = await client.post(path, body, key)
                if status < 300:
                    return answer
                ledger.failures[status] += 1
            except (OSError, asyncio.IncompleteReadError):
                ledger.failures["connection"] += 1
                client.close()
            await asyncio.sleep(0.1)
        return None

    async def talk(client: Client) -> None:
        while started := await insist(client, "/api/conversations", {"link": link}):
            for text in itertools.islice(texts, TURNS_EACH):
                path = f"/api/conversations/{started['id']}/turns"
                if turn := await insist(client, path, {"text": text}):
                    ledger.answered.append((started["id"], turn["number"], text, turn["text"]))
                if not turn or turn["ended"]:
                    break
        client.close()

    async def everybody() -> None:
        await asyncio.gather(*(talk(Client(port)) for _ in range(clients)))

    thread = threading.Thread(target=asyncio.run, args=[everybody()])
    thread.start()
    try:
        yield ledger
    finally:
        done.set()
        thread.join()
