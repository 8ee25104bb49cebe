"""Sentence vectors, remembered so that folds and later turns do not encode a text again."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Sequence
from threading import Lock

import numpy as np

from greenroom.text.encoder import Vectors, load_encoder

# About 100 MB when full.
CAPACITY = 60_000
CHUNK = 1024

_remembered: OrderedDict[str, Vectors] = OrderedDict()
_lock = Lock()


def remember(texts: Sequence[str], vectors: Sequence[Vectors] | Vectors) -> None:
    """Hand this process what `embed` returned in another, so that it need not encode them."""
    with _lock:
        for text, vector in zip(texts[-CAPACITY:], vectors[-CAPACITY:], strict=True):
            _remembered[text] = vector.copy()
        while len(_remembered) > CAPACITY:
            _remembered.popitem(last=False)


def embed_one(text: str) -> Vectors:
    vector = _remembered.get(text)
    if vector is None:
        vector = load_encoder().encode_one(text)
        remember([text], [vector])
    return vector


def embed(texts: Sequence[str], progress: Callable[[int, int], None] | None = None) -> Vectors:
    """A row per text. `progress` is told how many of the new texts are done, and of how many."""
    encoder = load_encoder()
    found = {text: vector for text in texts if (vector := _remembered.get(text)) is not None}
    new = [text for text in dict.fromkeys(texts) if text not in found]
    for start in range(0, len(new), CHUNK):
        if progress:
            progress(start, len(new))
        chunk = new[start : start + CHUNK]
        vectors = encoder.encode(chunk)
        found.update(zip(chunk, vectors, strict=True))
        remember(chunk, vectors)
    rows = [found[text] for text in texts]
    return np.array(rows, dtype=np.float32).reshape(len(texts), encoder.dimension)
