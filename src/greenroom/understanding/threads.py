"""Linear algebra on one thread.

BLAS's threads wait for each other by spinning. On matrices of a character's size they gain little,
and on a machine that is busy with anything else they make a fit many times slower.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_users: list[None] = []
_before: dict[Any, int] = {}


@contextmanager
def one_thread() -> Iterator[None]:
    """The setting is the whole process's, so the last of the threads to leave puts it back."""
    with _lock:
        for library in _libraries("scipy.linalg" in sys.modules):
            if (threads := library.get_num_threads() or 1) > 1:
                _before[library] = threads
                library.set_num_threads(1)
        _users.append(None)
    try:
        yield
    finally:
        with _lock:
            _users.pop()
            while _before and not _users:
                library, threads = _before.popitem()
                library.set_num_threads(threads)


@cache
def _libraries(with_scipy: bool) -> list[Any]:
    """The BLAS libraries that are loaded. SciPy brings one of its own."""
    return list(ThreadpoolController().select(user_api="blas").lib_controllers)
