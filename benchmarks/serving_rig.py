"""A real server and a throw-away PostgreSQL on loopback, for benchmarks and tests."""

from __future__ import annotations

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from uuid import uuid4

import httpx
import psutil


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`greenroom serve` or its like, run in `folder`. It keeps its port when restarted."""

    def __init__(self, folder: Path, *arguments: object, command: str = "serve") -> None:
        self.folder, self.arguments, self.port = folder, (*command.split(), *arguments), 0
        self.log = folder / "server.log"
        self.start()

    def start(self) -> None:
        command = [sys.executable, "-m", "greenroom", *map(str, self.arguments)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--json", "--port", str(self.port)],
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        if not (line := self.process.stdout.readline()):
            raise RuntimeError(self.log.read_text())
        self.printed = json.loads(line)
        self.port = self.printed["port"]
        self.url = f"http://127.0.0.1:{self.port}"
        self.link = next(iter(self.printed["links"].values()), "").rpartition("/")[2]
        self.owner("GET", "/characters")

    def owner(self, method: str, path: str, **options: object) -> httpx.Response:
        """A request to the owner's API."""
        headers = {"Authorization": f"Bearer {self.printed['token']}"}
        url = f"{self.url}/owner/api{path}"
        return httpx.request(
            method, url, headers=headers, timeout=120, **options
        ).raise_for_status()

    def kill(self) -> None:
        """End it and its workers at once, with no chance to tidy up."""
        for process in [psutil.Process(self.process.pid), *self.workers()]:
            process.kill()
        self.process.communicate()

    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.process.terminate()
            self.process.communicate()


def postgres_programs() -> Path | None:
    """The folder of PostgreSQL's server programs. Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).parent if found else None


class Postgres:
    """A cluster of its own, which is gone afterwards."""

    def __init__(self) -> None:
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="greenroom-postgres-")), free_port()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run(
            "initdb", "-D", "data", "-U", "greenroom", "-A", "trust", "-E", "UTF8", "--no-sync"
        )
        self.start()

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def crash(self) -> None:
        """Stop without a checkpoint, so that the next start has to recover from the log."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")

    def new_database(self) -> str:
        """The address of an empty database."""
        import psycopg

        root, name = f"postgresql://greenroom@127.0.0.1:{self.port}", f"d{uuid4().hex}"
        with psycopg.connect(f"{root}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{root}/{name}"

    def __enter__(self) -> Postgres:
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program: str, *arguments: str) -> None:
        if (programs := postgres_programs()) is None:
            raise RuntimeError("PostgreSQL's server is not installed.")
        command = [programs / program, *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )
