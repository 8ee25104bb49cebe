"""Arguments that several commands take."""

from __future__ import annotations

import sys
from typing import Annotated

from cyclopts import Parameter

from greenroom.character import Character, Value
from greenroom.cli.waiting import if_slow
from greenroom.directing import Direction
from greenroom.errors import GreenroomError
from greenroom.loading import load

Settings = tuple[str, ...]
Directed = Annotated[Direction, Parameter(name="*")]


def read_settings(settings: Settings) -> dict[str, Value]:
    """Variables from NAME=VALUE arguments."""
    variables: dict[str, Value] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise GreenroomError(f"--set takes NAME=VALUE, as in mode=evasive, not '{setting}'.")
        variables[name.strip()] = value.strip()
    return variables


def open_character(name: str) -> Character:
    """Load a character, and show its warnings on stderr."""
    with if_slow(f"Preparing {name}. The next start will be quicker"):
        character = load(name)
    for warning in character.warnings:
        print(warning, file=sys.stderr)
    return character
