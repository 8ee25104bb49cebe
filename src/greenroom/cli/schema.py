"""`greenroom schema`."""

from __future__ import annotations

import json


def schema() -> None:
    """Print the JSON Schema of the character file, with which editors complete and check it."""
    from greenroom.domain.schema import json_schema

    print(json.dumps(json_schema(), indent=2, ensure_ascii=False))
