"""Build, run and evaluate conversational characters."""

from __future__ import annotations

from importlib import import_module
from typing import Any

# Names load on first use, so that a command pays only for the libraries that it needs.
_HOMES = {
    "Character": "character",
    "Conversation": "character",
    "Corpus": "corpus",
    "Dialogue": "corpus",
    "FileError": "errors",
    "GreenroomError": "errors",
    "Reply": "character",
    "Turn": "corpus",
    "load": "loading",
    "read_corpus": "corpus",
    "write_corpus": "corpus",
}
_PACKAGES = ("evaluation", "measures", "selection", "understanding")
__all__ = [*_HOMES, *_PACKAGES]


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f"greenroom.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'greenroom' has no attribute '{name}'")
    globals()[name] = getattr(import_module(f"greenroom.{_HOMES[name]}"), name)
    return globals()[name]
