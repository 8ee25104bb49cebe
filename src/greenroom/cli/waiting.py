"""A word on stderr when a step takes long. It loads nothing that would slow a quick one."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

QUIET_SECONDS = 2


@contextmanager
def if_slow(description: str) -> Iterator[Timer]:
    notice = Timer(QUIET_SECONDS, lambda: print(f"{description}…", file=sys.stderr, flush=True))
    notice.start()
    try:
        yield notice
    finally:
        notice.cancel()
