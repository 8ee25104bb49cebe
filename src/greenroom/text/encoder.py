"""Sentence vectors from an ONNX encoder."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from greenroom.errors import GreenroomError
from greenroom.text.encoder_files import POOLING, TOKENIZER, WITHOUT, locate
from greenroom.text.encoder_layers import with_inner_layer

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 128
# The tokenizer reads all of a text before it truncates.
MAX_CHARACTERS = 32 * MAX_TOKENS
INNER_SHARE = 0.6
_CHUNK = 256

# ONNX Runtime reports its use to its maker, unless this is set before it is first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

Vectors = NDArray[np.float32]
Progress = Callable[[int, int], None]
"""Is told how many texts are done, and of how many."""

overheard: ContextVar[list[tuple[str, Vectors]] | None] = ContextVar("overheard", default=None)
"""While a list is set, it gets each text that this context encodes, with its sentence vector."""

_POOLINGS: dict[str, Callable[[Vectors], Vectors]] = {
    "mean": lambda tokens: tokens.sum(axis=0),
    "cls": lambda tokens: tokens[0],
    "max": lambda tokens: tokens.max(axis=0),
    "lasttoken": lambda tokens: tokens[-1],
}


class Encoder:
    """Turns text into vectors of length one. `name` is a Hugging Face name or a folder."""

    def __init__(self, name: str) -> None:
        folder, model = locate(name)
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()  # Some Windows builds do not read the variable.
        self.name = name
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self.tokenizer.no_padding()
            self.tokenizer.enable_truncation(MAX_TOKENS)
            source, self._inner = with_inner_layer(model)
            self.session = onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])
            self._wanted = [each.name for each in self.session.get_inputs()]
            outputs = [each.name for each in self.session.get_outputs()]
            self._output = (
                ["sentence_embedding"] if "sentence_embedding" in outputs else outputs[:1]
            )
            pooling = _pooling(folder)
            self._pool = _POOLINGS[pooling]
            self.dimension = len(self.encode_one("a"))
        except Exception as error:  # Neither library has a narrower class for a bad file.
            raise GreenroomError(
                f"The files in {folder} are damaged, or are not a sentence encoder ({error}). "
                f"Fetch them again, {WITHOUT}"
            ) from error
        stats = [path.stat() for path in (model, folder / TOKENIZER)]
        files = [(stat.st_size, stat.st_mtime_ns) for stat in stats]
        self.fingerprint = repr([name, pooling, INNER_SHARE, onnxruntime.__version__, files])
        """Changes whenever the vectors might."""

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return load_encoder, (self.name,)

    def tokens(self, text: str) -> list[int]:
        """The ids of the text's tokens, with the encoder's own marks at either end."""
        # A lone surrogate, as a terminal in the wrong encoding gives, would stop the tokenizer.
        text = text[:MAX_CHARACTERS].encode(errors="replace").decode()
        return self.tokenizer.encode(text).ids or [0]

    def inputs(self, text: str) -> dict[str, NDArray[np.int64]]:
        """The tokenised text, as the ONNX session takes it."""
        ids = self.tokens(text)
        known = {
            "input_ids": ids,
            "attention_mask": [1] * len(ids),
            "token_type_ids": [0] * len(ids),
            "position_ids": range(len(ids)),
        }
        return {name: np.array([known[name]], dtype=np.int64) for name in self._wanted}

    def encode_one(self, text: str) -> Vectors:
        return self._sentence(text, self.session.run(self._output, self.inputs(text))[0][0])

    def encode_utterance(self, text: str) -> Vectors:
        """A vector that tells acts apart better, for a text without punctuation.

        The text is put as a question. An inner layer adds what the last one has forgotten of its
        single words. These vectors can be compared only with each other.
        """
        names = [*self._output, self._inner] if self._inner else self._output
        last, *inner = self.session.run(names, self.inputs(f"{text}?"))
        vector = self._sentence(text, last[0])
        if inner and inner[0].shape[-1] == len(vector):
            words = inner[0][0, 1:-2].sum(axis=0, dtype=np.float32)
            return _scaled(vector + _scaled(words, INNER_SHARE))
        return vector

    def _sentence(self, text: str, output: Vectors) -> Vectors:
        output = output.astype(np.float32, copy=False)
        vector = _scaled(self._pool(output) if output.ndim == 2 else output)
        if (listener := overheard.get()) is not None:
            listener.append((text, vector))
        return vector

    def encode(
        self, texts: Sequence[str], progress: Progress | None = None, *, utterances: bool = False
    ) -> Vectors:
        """A row per text. `progress` counts distinct texts, since each is encoded only once.

        Texts go through one at a time: int8 scales are set per batch, so in a batch a text's
        vector would depend on its neighbours.
        """
        from concurrent.futures import ThreadPoolExecutor

        vectors = np.empty((len(texts), self.dimension), dtype=np.float32)
        first: dict[str, int] = {}
        sources = [first.setdefault(text, row) for row, text in enumerate(texts)]
        distinct = list(first)
        one = self.encode_utterance if utterances else self.encode_one
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            for start in range(0, len(distinct), _CHUNK):
                chunk = distinct[start : start + _CHUNK]
                vectors[[first[text] for text in chunk]] = list(pool.map(one, chunk))
                if progress:
                    progress(start + len(chunk), len(distinct))
        for row, source in enumerate(sources):
            if source != row:
                vectors[row] = vectors[source]
        return vectors


def load_encoder(name: str = DEFAULT_ENCODER) -> Encoder:
    """The encoder of that name, loaded once per process."""
    return _loaded(name)


# Cached apart from `load_encoder`, so that the default is one entry however it is asked for.
_loaded = cache(Encoder)


def unit(vectors: Vectors) -> Vectors:
    """Each row at length one. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    scaled: Vectors = vectors / np.maximum(lengths, np.float32(1e-12))
    return scaled


def _scaled(vector: Vectors, length: float = 1) -> Vectors:
    """One vector at that length. It spares each utterance the overhead of `unit`."""
    return vector / np.float32((float(vector @ vector) ** 0.5 or 1) / length)


def _pooling(folder: Path) -> str:
    """The pooling that a sentence-transformers folder asks for, in its old or its new form."""
    if not (folder / POOLING).is_file():
        return "mean"
    config = json.loads((folder / POOLING).read_bytes())
    switched_on = [key.split("_")[2] for key in config if "_mode_" in key and config[key] is True]
    return str(config.get("pooling_mode") or next(iter(switched_on), "mean"))
