"""Make one of an encoder's inner layers an output too, in a copy of its file.

An ONNX file is a protocol buffer, and two of those end to end read as one with the entries of both.
So one more output is a few bytes appended to the model.
"""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from greenroom.files import cache_folder, replacing
from greenroom.text.array_cache import digest

MAX_BYTES = 200 * 2**20
"""A larger model is not copied, and goes by its last layer alone."""

_END = 2**20  # Names stand at either end of the file, with the weights between them.
_LAYER = re.compile(
    rb"/encoder/layer\.(\d+)/output/LayerNorm/(?:Add_1|LayerNormalization)_output_0"
)
_GRAPH, _OUTPUT, _NAME = 7, 12, 1


def with_inner_layer(path: Path) -> tuple[bytes | Path, str | None]:
    """The model to load, and the name of the layer a third of the way up, if it is BERT's kind."""
    stat = path.stat()
    in_parts = any(path.parent.glob(f"{path.name}?data"))
    if stat.st_size > MAX_BYTES or in_parts or not (name := _inner_layer(path)):
        return path, None
    addition = _field(_GRAPH, _field(_OUTPUT, _field(_NAME, name)))
    # A model that is loaded from bytes stays in memory twice.
    copy = cache_folder("encoders") / f"{digest(path.resolve(), stat.st_mtime_ns, name)}.onnx"
    try:
        if not copy.is_file() or copy.stat().st_size != stat.st_size + len(addition):
            with replacing(copy) as scratch, shutil.copyfile(path, scratch).open("ab") as file:
                file.write(addition)
    except OSError:
        return path.read_bytes() + addition, name.decode()
    return copy, name.decode()


def _inner_layer(path: Path) -> bytes | None:
    with path.open("rb") as file:
        ends = file.read(_END)
        file.seek(max(path.stat().st_size - _END, 0))
        ends += file.read()
    # A whole name, unlike the end of a longer one, comes after its length.
    whole = (found for found in _LAYER.finditer(ends) if ends[found.start() - 1] == len(found[0]))
    layers = {int(found[1]): found[0] for found in whole}
    # The last layer goes by the name of the model's own output.
    return layers.get((len(layers) + 1) // 3 - 1)


def _field(number: int, content: bytes) -> bytes:
    """A field of fewer than 128 bytes."""
    return bytes([number << 3 | 2, len(content)]) + content
