"""Write plain data as a character file that reads back the same."""

from __future__ import annotations

import io
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from greenroom.domain.source import plain_value


def yaml_writer() -> YAML:
    """A round-trip YAML reader and writer in the layout of character files."""
    yaml = YAML()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 2**30
    yaml.preserve_quotes = True
    return yaml


def quoted(data: Any) -> Any:
    """A copy of `data` in which text that could be misread is marked for quotes."""
    if isinstance(data, dict):
        return {key: quoted(item) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [quoted(item) for item in data]
    if isinstance(data, str) and not (isinstance(plain_value(data), str) and data.isprintable()):
        return DoubleQuotedScalarString(data)
    return data


def to_yaml(document: dict[str, Any]) -> str:
    """The text of a character file."""
    stream = io.StringIO()
    yaml_writer().dump(quoted(document), stream)
    return stream.getvalue()
