"""Token buckets, in the memory of one worker."""

from __future__ import annotations

import time
from collections import OrderedDict

from greenroom.hosting.refusals import TooFast

MAX_BUCKETS = 20_000


class Rate:
    """Allows each subject `burst` requests at once, and `per_second` from then on."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, subject: str) -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(subject, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._buckets[subject] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > MAX_BUCKETS:
            self._buckets.popitem(last=False)
        if left < 1:
            raise TooFast("That was too many requests at once. Wait a moment and try again.")
