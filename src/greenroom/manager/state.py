"""The information state: all that the manager remembers of a conversation."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from greenroom.character import Value


class InformationState(NamedTuple):
    charts: tuple[str, ...]
    """Each chart's active state. Together they are the character's obligations."""
    values: Mapping[str, Value]
    """Variables, counts, `quality` and the charts' data. Never changed in place."""
    marks: frozenset[str] = frozenset()
    """Commitments and all else that has happened: `told(van.driver)`, `offered(anonymity)`."""
    topic: str | None = None
    question: str | None = None
    """The player's latest question."""
    awaiting: str | None = None
    """The act of the character's last turn that a yes or a no would answer."""
    last: tuple[str, ...] = ()
    """The acts of the character's last turn."""
    ended: bool = False
