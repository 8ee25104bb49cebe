"""Make one of an encoder's inner layers an output too, without changing its file.

An ONNX file is a protocol buffer, and two of those end to end read as one with the entries of both.
So one more output is a few bytes appended to the model.
"""

from __future__ import annotations

import re
from pathlib import Path

MAX_BYTES = 200 * 2**20
"""A larger model is left as it is, for it would be held in memory twice."""

_END = 2**21  # Names stand at either end of the file, with the weights between them.
_LAYER = re.compile(
    rb"/encoder/layer\.(\d+)/output/LayerNorm/(?:Add_1|LayerNormalization)_output_0"
)
_GRAPH, _OUTPUT, _NAME = 7, 12, 1


def with_inner_layer(path: Path) -> tuple[bytes | Path, str | None]:
    """The model to load, and the name of the layer a third of the way up, if it is BERT's kind."""
    if path.stat().st_size > MAX_BYTES or any(path.parent.glob(f"{path.name}?data")):
        return path, None
    model = path.read_bytes()
    ends = model[:_END] + model[-_END:]
    # A whole name, unlike the end of a longer one, comes after its length.
    whole = (found for found in _LAYER.finditer(ends) if ends[found.start() - 1] == len(found[0]))
    layers = {int(found[1]): found[0] for found in whole}
    # The last layer goes by the name of the model's own output.
    if not (name := layers.get((len(layers) + 1) // 3 - 1)):
        return path, None
    return model + _field(_GRAPH, _field(_OUTPUT, _field(_NAME, name))), name.decode()


def _field(number: int, content: bytes) -> bytes:
    """A field of fewer than 128 bytes."""
    return bytes([number << 3 | 2, len(content)]) + content
