"""Running the application under uvicorn, in this process or in several workers."""

from __future__ import annotations

import errno
import gc
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from greenroom.errors import GreenroomError
from greenroom.hosting import Host
from greenroom.store import Store
from greenroom.web.app import create_app
from greenroom.web.settings import Settings, ip_address

_BACKLOG = 4096


def listen(host: str, port: int) -> socket.socket:
    """Take the port. Connections wait there until a worker is ready."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port < 2**16:
        raise GreenroomError(f"--port takes a number from 0 to 65535, not {port}.")
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fix = f"Stop the program that has it, or choose another, as in --port {port + 1}."
            raise GreenroomError(f"Port {port} is in use. {fix}") from None
        raise GreenroomError(
            f"The server cannot listen on {host}, port {port}: {error.strerror}. "
            "--host takes one of this computer's addresses, or 0.0.0.0 for them all."
        ) from None


def address(settings: Settings, listener: socket.socket) -> str:
    """What to put at the start of a printed link."""
    host, ip = settings.host, ip_address(settings.host)
    if ip and ip.is_unspecified:
        host = _own_address()
    port = listener.getsockname()[1]
    return settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def run(
    host: Host, settings: Settings, listener: socket.socket, workers: int, ready: Callable[[], None]
) -> None:
    """Serve until interrupted. `ready` is called once nothing can fail to load."""
    _allow_many_connections()
    app = create_app(host, settings)
    options: dict[str, Any] = {
        "log_config": _logging(settings.verbose),
        "access_log": False,  # Addresses hold links, conversation ids and participant ids.
        "server_header": False,
        "backlog": _BACKLOG,
        "timeout_keep_alive": 75,
        "timeout_graceful_shutdown": 10,
    }
    with suppress(KeyboardInterrupt):
        if workers == 1:
            server = uvicorn.Server(uvicorn.Config(app, **options))
            _calm_collector()
            ready()
            server.run([listener])
        else:
            del app
            host.close()
            factory = partial(_worker, settings)
            config = uvicorn.Config(
                factory, factory=True, workers=workers, timeout_worker_healthcheck=60, **options
            )
            supervisor = Multiprocess(config, sockets=[listener])
            ready()
            supervisor.run()


def _worker(settings: Settings) -> FastAPI:
    host = Host(Store(settings.database), settings.direction)
    for character in settings.characters:
        host.library.current(character)
    app = create_app(host, settings)
    _calm_collector()
    return app


def _calm_collector() -> None:
    """A collection holds up every turn, so it is made rare, and spared the loaded libraries."""
    gc.freeze()
    gc.set_threshold(20_000)


def _logging(verbose: bool) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": "greenroom.hosting.log.JsonLines"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"greenroom.serve": {"level": "DEBUG" if verbose else "INFO"}},
    }


def _own_address() -> str:
    """An address of this computer that others may be able to reach, or else its name."""
    name = socket.gethostname()
    with suppress(OSError):
        for found in socket.gethostbyname_ex(name)[2]:
            if not found.startswith("127."):
                return found
    return name


def _allow_many_connections() -> None:
    """Each player holds a socket, and the usual limit on open files is 256 or 1,024."""
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
