"""The places in a character that name its other entries: conditions, effects and the like."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from greenroom.domain.source import Keys

_CONDITIONS = ("when", "tell_when", "lie_when", "compliant", "reticent", "adversarial")
# For each section: the marks that take its names, and the keys that hold one.
_USES = {
    "topics": ("told|asked|lied|confronted", ("evidence", "volunteer")),
    "offers": ("offered", ("otherwise",)),
    "threats": ("threatened", ("otherwise",)),
    "compliments": ("complimented", ()),
    "insults": ("insulted", ()),
    "claims": ("claimed", ()),
    "proposals": ("accepted|rejected|proposed", ("propose",)),
    "goals": ("raised", ("goal",)),
    "questions": ("answered|posed", ("ask",)),
    "initiative": ("did", ()),
}


def conditions_in(data: Any) -> Iterator[tuple[dict[str, Any], str]]:
    """Each condition, as the mapping that holds it and its key there."""
    for holder in _mappings(data):
        yield from ((holder, key) for key in _CONDITIONS if isinstance(holder.get(key), str))


def follow(data: dict[str, Any], old: Keys, new: Keys) -> None:
    """Make whatever named the entry at `old` name the one at `new`."""
    was, now = (".".join(map(str, keys[1::2])) for keys in (old, new))
    name = rf"{re.escape(was)}(?![\w-])"
    if old[0] == "variables":
        for holder, key in conditions_in(data):
            # A name in a mark's brackets is an offer's or a fact's.
            pattern = rf"(\b(?!(?:not|and|or)\b)\w+\s*\([^()]*\))|(?<![\w.-]){name}"
            holder[key] = re.sub(pattern, lambda match: match[1] or now, holder[key])
        for holder in _mappings(data):
            if isinstance(effect := holder.get("effect"), dict):
                holder["effect"] = {now if k == was else k: by for k, by in effect.items()}
        if (data.get("debrief") or {}).get("rapport") == was:
            data["debrief"]["rapport"] = now
        return
    marks, fields = _USES.get(str(old[0]), ("(?!)", ()))
    for holder, key in conditions_in(data):
        holder[key] = re.sub(rf"\b((?:{marks})\s*\(\s*){name}", rf"\g<1>{now}", holder[key])
    for holder in _mappings(data):
        for key in fields:
            inner, key = (holder.get(key), "elicit") if key == "otherwise" else (holder, key)
            if isinstance(inner, dict) and isinstance(inner.get(key), str):
                inner[key] = re.sub(f"^{name}", now, inner[key])


def _mappings(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict):
        yield data
    for item in data.values() if isinstance(data, dict) else data:
        if isinstance(item, dict | list):
            yield from _mappings(item)
