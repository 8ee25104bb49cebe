"""Sentence vectors from an ONNX encoder."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from numpy.typing import NDArray
from tokenizers import Tokenizer

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 128

Vectors = NDArray[np.float32]


class Encoder:
    """Turns text into vectors of length one."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.tokenizer = Tokenizer.from_file(_fetch(name, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        model = _fetch(name, "onnx/model_quantized.onnx")
        self.session = onnxruntime.InferenceSession(model, options)
        self.dimension = len(self.encode_one(""))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return load_encoder, (self.name,)

    def inputs(self, text: str) -> dict[str, NDArray[np.int64]]:
        """The tokenised text, as the ONNX session takes it."""
        ids = np.array([self.tokenizer.encode(text).ids], dtype=np.int64)
        return {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}

    def encode_one(self, text: str) -> Vectors:
        vector: Vectors = self.session.run(None, self.inputs(text))[0][0].sum(axis=0)
        return vector / np.float32(np.linalg.norm(vector))

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A row per text.

        Texts go through one at a time: int8 scales are set per batch, so in a batch a text's
        vector would depend on its neighbours.
        """
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            rows = list(pool.map(self.encode_one, texts))
        return np.array(rows, dtype=np.float32).reshape(len(texts), self.dimension)


@cache
def load_encoder(name: str = DEFAULT_ENCODER) -> Encoder:
    """The encoder of that name, loaded once per process."""
    return Encoder(name)


def _fetch(name: str, file: str) -> str:
    cached = try_to_load_from_cache(name, file)
    return cached if isinstance(cached, str) else hf_hub_download(name, file)
