"""`greenroom schema`."""

from __future__ import annotations

import json

from greenroom.domain.schema import json_schema


def schema() -> None:
    """Print the JSON Schema of the character file, with which editors complete and check it."""
    print(json.dumps(json_schema(), indent=2, ensure_ascii=False))
