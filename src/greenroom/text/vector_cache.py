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
    encoder: Encoder,
    texts: Sequence[str],
    *,
    utterances: bool = False,
    disk: bool = False,
    progress: Progress | None = None,
) -> Vectors:
    """What `encoder.encode` gives, from memory or, if `disk`, the cache folder where possible."""
    vectors = np.empty((len(texts), encoder.dimension), dtype=np.float32)
    kind, missing = digest(encoder.fingerprint, utterances), []
    with _lock:
        for row, text in enumerate(texts):
            if (known := _remembered.get((kind, text))) is None:
                missing.append(row)
            else:
                vectors[row] = known
                _remembered.move_to_end((kind, text))

    store = ArrayCache("vectors")
    unseen = _read(store, kind, texts, missing, vectors) if disk else missing
    if unseen:
        new = [texts[row] for row in unseen]
        vectors[unseen] = encoder.encode(new, progress, utterances=utterances)
    if disk and missing:
        store.put(kind + digest(list(texts)), {"texts": pack(list(texts)), "vectors": vectors})

    with _lock:
        for row in missing[-MAX_REMEMBERED:]:
            _remembered[kind, texts[row]] = vectors[row].copy()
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
