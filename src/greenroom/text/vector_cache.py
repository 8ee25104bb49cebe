"""Vectors of texts that were encoded before, so that an edit costs only its new texts."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Sequence

import numpy as np

from greenroom.text.array_cache import ArrayCache, digest, pack, unpack
from greenroom.text.encoder import Encoder, Progress, Vectors

MAX_REMEMBERED = 20_000

_remembered: OrderedDict[tuple[str, str], Vectors] = OrderedDict()
_lock = threading.Lock()


def recall(
    encoder: Encoder, texts: Sequence[str], *, disk: bool = False, progress: Progress | None = None
) -> Vectors:
    """What `encoder.encode` gives, from memory or, if `disk`, the cache folder where possible."""
    vectors = np.empty((len(texts), encoder.dimension), dtype=np.float32)
    missing = []
    with _lock:
        for row, text in enumerate(texts):
            if (known := _remembered.get((encoder.fingerprint, text))) is None:
                missing.append(row)
            else:
                vectors[row] = known
                _remembered.move_to_end((encoder.fingerprint, text))

    store, prefix = ArrayCache("vectors"), digest(encoder.fingerprint)
    unseen = _read(store, prefix, texts, missing, vectors) if disk else missing
    if unseen:
        vectors[unseen] = encoder.encode([texts[row] for row in unseen], progress)
    if disk and missing:
        store.put(prefix + digest(list(texts)), {"texts": pack(list(texts)), "vectors": vectors})

    with _lock:
        for row in missing[-MAX_REMEMBERED:]:
            _remembered[encoder.fingerprint, texts[row]] = vectors[row].copy()
        while len(_remembered) > MAX_REMEMBERED:
            _remembered.popitem(last=False)
    return vectors


def forget() -> None:
    """Empty the memory, as if the process were new."""
    with _lock:
        _remembered.clear()


def _read(
    store: ArrayCache, prefix: str, texts: Sequence[str], missing: list[int], vectors: Vectors
) -> list[int]:
    """Fill in the missing rows that the store has, and return the rest."""
    for key in store.recent(prefix):
        if not missing:
            break
        index = store.peek(key, "texts")
        kept = {text: row for row, text in enumerate(unpack(index["texts"]))} if index else {}
        found = [row for row in missing if texts[row] in kept]
        if found and (entry := store.get(key)):
            vectors[found] = entry["vectors"][[kept[texts[row]] for row in found]]
            missing = [row for row in missing if texts[row] not in kept]
    return missing
