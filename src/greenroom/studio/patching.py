"""Make a YAML text say something new, and leave every other character of it as it was.

The old and the new data are compared from the top down. An entry that has not changed keeps its
text, with the comments above and beside it, wherever it has moved to within its list.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from greenroom.domain.source import Keys, plain_value, read_source
from greenroom.domain.writing import to_yaml
from greenroom.errors import FileError
from greenroom.hosting.refusals import Refusal
from greenroom.studio.outline import Entry, Node, outline

WIDTH = 100

_SAFE_IN_FLOW = re.compile(r"\w[\w .()<>=!'+-]*(?<! )")
_WORD = re.compile(r"\S+")


def rewrite(text: str, old: Any, new: Any, moved: Keys = ()) -> str:
    """`text`, which holds `old`, changed to hold `new`. The entry at `moved` has a new parent."""
    changed = patched(text, old, new, moved)
    confirm(_read(changed), new)
    return changed


def patched(text: str, old: Any, new: Any, moved: Keys = ()) -> str:
    """As `rewrite`, for a caller who reads the result anyway and will `confirm` it."""
    top, writer = outline(text), _Writer(text)
    if top.style != "block" or not new:
        return to_yaml(new)
    if moved:
        writer.carry(top, old, moved)
    first, last = top.entries[0].start, writer.line_end(top.end)
    return text[:first] + writer.block(top, old, new) + text[last:]


def confirm(found: Any, wanted: Any) -> None:
    if not same(found, wanted):
        raise Refusal(
            "The studio cannot make this change without disturbing other parts of the file, "
            "perhaps because they refer to this one with & and *. Make it under File."
        )


def same(one: Any, other: Any) -> bool:
    """Equal, with keys in the same order, and without taking true for 1."""
    return bool(one == other) and json.dumps(one) == json.dumps(other)


def _read(text: str) -> Any:
    try:
        return read_source(Path(), text).data
    except FileError:
        return None


class _Writer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.carried: tuple[Any, Any, str] | None = None

    def carry(self, node: Node, data: Any, keys: Keys) -> None:
        """Keep an entry's text, comments and all, for when it turns up elsewhere."""
        for key in keys:
            if node.style != "block":
                return
            entry = node.entries[list(data).index(key)]
            node, data = entry.value, data[key]
        lines = self.text[entry.start : self.line_end(node.end)]
        self.carried = keys[-1], data, re.sub(f"\n {{0,{self._column(entry)}}}", "\n", lines)

    def line_end(self, place: int) -> int:
        end = self.text.find("\n", place)
        return len(self.text) if end < 0 else end

    def _column(self, entry: Entry) -> int:
        return entry.start - self.text.rfind("\n", 0, entry.start) - 1

    def block(self, node: Node, old: Any, new: Any) -> str:
        """From the first key or dash to the end of the last entry's line."""
        entries, indent = node.entries, " " * self._column(node.entries[0])
        ends = [self.line_end(entry.value.end) for entry in entries]
        gaps = ["", *(self.text[end : e.start] for end, e in zip(ends, entries[1:], strict=False))]
        usual = ("\n\n" if gaps[-1].startswith("\n\n") else "\n") + indent
        before, after = _items(old), _items(new)
        origins = _origins(old, new)
        kept = set(origins)
        parts: list[str] = []
        for (key, value), origin in zip(after, origins, strict=True):
            if origin is None:
                gap = usual if isinstance(value, dict) else f"\n{indent}"
                parts += gap, _indented(self._fresh(key, value), indent)
                continue
            gap, gone = gaps[origin] or usual, origin - 1
            while gone >= 0 and gone not in kept:
                gap, gone = gaps[gone].rstrip() + gap, gone - 1
            parts += gap, self._entry(entries[origin], *before[origin], key, value, indent)
        last = max((origin for origin in kept if origin is not None), default=-1)
        parts += (gap.rstrip() for gap in gaps[last + 1 :])
        return "".join(parts).lstrip()

    def _entry(self, entry: Entry, was: Any, old: Any, key: Any, new: Any, indent: str) -> str:
        text, node = self.text, entry.value
        head = text[entry.start : entry.key_end] if key == was else _inline(key)
        rest = text[node.end : self.line_end(node.end)]
        if node.style == "block" and type(old) is type(new) and new and not same(old, new):
            return head + text[entry.key_end : node.entries[0].start] + self.block(node, old, new)
        if (value := self._in_place(node, old, new)) is not None:
            return head + text[entry.key_end : node.start] + value + rest
        if node.style == "block":
            rest = text[entry.key_end : self.line_end(entry.key_end)]
            rest = match[0] if (match := re.match(r":?(\s+#.*)", rest)) else ""
        first, _, others = self._fresh(key, new).partition("\n")
        return _indented(f"{first}{rest.removeprefix(':')}\n{others}".rstrip("\n"), indent)

    def _in_place(self, node: Node, old: Any, new: Any, *, flow: bool = False) -> str | None:
        """The value's new text, if it can keep its present form."""
        raw = self.text[node.start : node.end]
        if same(old, new):
            return raw
        if node.style == "flow" and type(old) is type(new):
            return self._flow(node, old, new)
        if flow:
            return _inline(new)
        if isinstance(old, str) and isinstance(new, str) and "\n" in raw:
            return _respliced(raw, old, new)
        return None

    def _flow(self, node: Node, old: Any, new: Any) -> str | None:
        before, after = _items(old), _items(new)
        if before and [key for key, _ in before] == [key for key, _ in after]:
            parts, place = [], node.start
            for entry, (_, was), (_, value) in zip(node.entries, before, after, strict=True):
                inner = entry.value
                parts.append(self.text[place : inner.start] + " " * (inner.start == inner.end))
                parts.append(self._in_place(inner, was, value, flow=True) or "")
                place = inner.end
            changed = "".join(parts) + self.text[place : node.end]
        else:
            changed = _inline(new)
        grown = len(changed) > WIDTH >= node.end - node.start
        return changed if before and not grown else None

    def _fresh(self, key: Any, value: Any) -> str:
        """A new entry, with no indentation. A list's item has the key None."""
        if self.carried and key == self.carried[0] and same(value, self.carried[1]):
            return self.carried[2]
        if key is None:
            return to_yaml({"k": [value]})[len("k:\n  ") : -1].replace("\n  ", "\n")
        if isinstance(value, dict) and value:
            inner = "\n".join(self._fresh(*pair) for pair in value.items())
            return _indented(f"{_inline(key)}:\n{inner}", "  ")
        return _inline(key) + to_yaml({"k": value})[1:-1]


def _items(data: Any) -> list[tuple[Any, Any]]:
    return list(data.items()) if isinstance(data, dict) else [(None, item) for item in data]


def _origins(old: Any, new: Any) -> list[int | None]:
    """For each new entry, the place of the old one that it continues."""
    before, after = (
        list(data) if isinstance(data, dict) else list(map(json.dumps, data)) for data in (old, new)
    )
    free: dict[str, list[int]] = {}
    for place, name in enumerate(before):
        free.setdefault(name, []).append(place)
    origins = [free[name].pop(0) if free.get(name) else None for name in after]
    taken = set(origins)
    # What stands where another entry stood is that entry, reworded or renamed.
    for tag, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
        for was, now in zip(range(start, end), range(first, last), strict=False):
            if tag == "replace" and origins[now] is None and was not in taken:
                origins[now] = was
    return origins


def _respliced(raw: str, old: str, new: str) -> str | None:
    """Text that is wrapped over several lines, with only the words that differ replaced."""
    words: Sequence[re.Match[str]] = list(_WORD.finditer(raw))[raw[0] in ">|" :]
    before, after = old.split(), new.split()
    if len(words) != len(before) or not (words and after):
        return None
    most = min(len(before), len(after)) - 1
    head = next((n for n in range(most) if before[n] != after[n]), most)
    tail = next((n for n in range(most - head) if before[-1 - n] != after[-1 - n]), most - head)
    middle = " ".join(after[head : len(after) - tail])
    changed = raw[: words[head].start()] + middle + raw[words[-1 - tail].end() :]
    return changed if _read(f"k: {changed}\n") == {"k": new} else None


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(k)}: {_inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str) and _SAFE_IN_FLOW.fullmatch(value) and plain_value(value) == value:
        return value
    spelt = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in spelt)


def _indented(text: str, indent: str) -> str:
    return re.sub(r"\n(?=.)", f"\n{indent}", text)
