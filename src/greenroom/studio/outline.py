"""Where each entry of a YAML text begins and ends."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

_UP_TO_DASH = re.compile(r"(?:\s|#.*|[&!]\S*)*")


@dataclass(slots=True)
class Node:
    """A value, from its first character to just after its last."""

    start: int
    end: int
    style: str = ""
    """For a scalar, its quote or block sign. For a collection, `flow` or `block`."""
    entries: list[Entry] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Entry:
    """A key or a dash, and the value after it."""

    start: int
    key_end: int
    value: Node


def outline(text: str) -> Node:
    """The top node of a text that `read_source` has accepted."""
    try:
        return _Reader(text, pure=False).top()
    except YAMLError:
        return _Reader(text, pure=True).top()


class _Reader:
    def __init__(self, text: str, *, pure: bool) -> None:
        self.text = text
        self.events: Iterator[Any] = iter(YAML(typ="safe", pure=pure).parse(text))
        # The C parser also ends a line at Unicode's separators, and counts its index in bytes.
        breaks = re.finditer("\n" if pure else "[\n\x85\u2028\u2029]", text)
        self.lines = [0, *(match.end() for match in breaks), len(text)]

    def top(self) -> Node:
        return self._node(next(e for e in self.events if isinstance(e, events.NodeEvent)))

    def _at(self, mark: Any) -> int:
        return int(self.lines[mark.line] + mark.column)

    def _node(self, event: Any) -> Node:
        start, end = self._at(event.start_mark), self._at(event.end_mark)
        if not isinstance(event, events.CollectionStartEvent):
            end = start + len(self.text[start:end].rstrip())
            return Node(start, end, getattr(event, "style", None) or "")
        node = Node(start, start, "flow" if event.flow_style else "block")
        while not isinstance(inner := next(self.events), events.CollectionEndEvent):
            first = self._node(inner)
            if isinstance(event, events.MappingStartEvent):
                entry = Entry(first.start, first.end, self._node(next(self.events)))
            elif event.flow_style:
                entry = Entry(first.start, first.start, first)
            else:
                dash = _UP_TO_DASH.match(self.text, node.end).end()  # type: ignore[union-attr]
                entry = Entry(dash, dash + 1, first)
            if entry.value.start == entry.value.end:
                # A key with nothing after it. The parsers disagree on where that nothing is.
                colon = re.compile(r" *:?").match(self.text, entry.key_end)
                entry.value.start = entry.value.end = colon.end()  # type: ignore[union-attr]
            node.entries.append(entry)
            node.end = entry.value.end
        if event.flow_style:
            node.end = self._at(inner.end_mark)
        return node
