"""How well did a conversation go: interaction parameters, PARADISE, and models of quality."""

from __future__ import annotations

from importlib import import_module
from typing import Any

_HOMES = {
    "QualityModel": "model",
    "load": "storage",
    "save": "storage",
    "score_all": "scoring",
    "train": "training",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a server which needs only `live` starts quickly."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
