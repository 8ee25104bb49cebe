"""The changes that the studio's forms can make to a character.

An edit that replaces or removes something says what it `was` when the author saw it. If it is
something else by now, the edit is refused; changes elsewhere in the file are simply kept.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from greenroom.domain import Domain
from greenroom.domain.including import read_with_includes
from greenroom.domain.source import MAX_DEPTH, Keys, Source
from greenroom.domain.validation import validate
from greenroom.hosting.refusals import Conflict, Refusal
from greenroom.importers.naming import slug, unique
from greenroom.studio.acts import words_of
from greenroom.studio.references import follow
from greenroom.understanding.examples import plain, spelling

_GONE = "What you were changing has been removed in another window or program."
_UNNAMED = ("everyday", "secret", "grounding", "debrief")


class Edit(BaseModel):
    """
    set      `value` takes the place of what is at `keys`. None removes it.
    add      The texts in `value` join the list at `keys`.
    create   `value` becomes a new entry under `keys`, with a key made from `name`.
    rename   The entry at `keys` gets a key made from `name`, and its references follow.
    move     The entry at `keys` goes to place `value`, or a fact to the topic `name`.
    teach    The texts in `value` become examples of the act `name`, and of no other.
    """

    do: Literal["set", "add", "create", "rename", "move", "teach"] = "set"
    keys: Annotated[tuple[str | int, ...], Field(max_length=MAX_DEPTH)] = ()
    value: Any = None
    was: Any = None
    name: str = ""
    force: bool = False
    """The author has seen the conflict, and wants this edit to win."""


@dataclass(slots=True)
class Edited:
    data: dict[str, Any]
    place: Keys = ()
    """Where the entry that was made, renamed or moved now stands."""
    moved: Keys = ()


def apply_edits(own: dict[str, Any], domain: Domain, edits: Sequence[Edit]) -> Edited:
    """The file's own data after the edits. `domain` is what it gives with its included files."""
    editor = _Editor(own, domain)
    for edit in edits:
        try:
            getattr(editor, edit.do)(edit)
        except (KeyError, IndexError):
            raise Conflict(_GONE) from None
        except (TypeError, AttributeError, ValueError):
            raise Refusal("This is not a change that can be made to a character.") from None
    source = Source("", _copy(editor.result.data))
    validate(source)
    if source.problems:
        raise Refusal(f"{source.problems[0].message} {source.problems[0].fix}")
    return editor.result


def at(data: Any, keys: Keys) -> Any:
    """What stands at `keys`, or None."""
    for key in keys:
        try:
            data = None if isinstance(data, str) else data[key]
        except (KeyError, IndexError, TypeError):
            return None
    return data


class _Editor:
    """Edits are made to the merged document as the forms show it, then carried to the file's."""

    def __init__(self, own: dict[str, Any], domain: Domain) -> None:
        self.domain = domain
        self.result = Edited(_copy(own))
        self.shown = domain.spec.model_dump(exclude_unset=True)
        self.shared: dict[str, Any] = {}
        if own.get("include"):
            bare = json.dumps({"include": own["include"]})
            self.shared = read_with_includes(domain.files[0], bare)[0].model_dump(
                exclude_unset=True
            )

    def set(self, edit: Edit) -> None:
        now = at(self.shown, edit.keys)
        if not edit.force and now != edit.was and now != edit.value:
            text = now.get("text") if isinstance(now, dict) else now
            says = f" It now reads: “{text}”" if isinstance(text, str) else ""
            raise Conflict(f"This has been changed in another window or program.{says}")
        self._put(edit.keys, edit.value)

    def add(self, edit: Edit) -> None:
        items = list(at(self.shown, edit.keys) or ())
        seen = set(map(_text, items))
        new = {_text(item): item for item in edit.value if _text(item) not in seen}
        self._put(edit.keys, [*items, *new.values()])

    def create(self, edit: Edit) -> None:
        keys = (*edit.keys, self._free_key(edit.keys, edit.name))
        self._put(keys, edit.value or {})
        self.result.place = keys

    def rename(self, edit: Edit) -> None:
        *parent, key = self.result.place = edit.keys
        if slug(edit.name) != key:
            entries = self._own_entries(edit.keys)
            name = self._free_key(tuple(parent), edit.name)
            _refill(entries, [(name if k == key else k, item) for k, item in entries.items()])
            self._moved(edit.keys, (*parent, name))

    def move(self, edit: Edit) -> None:
        entries, key = self._own_entries(edit.keys), edit.keys[-1]
        if not edit.name:
            pairs = [pair for pair in entries.items() if pair[0] != key]
            pairs.insert(max(edit.value, 0), (key, entries[key]))
            _refill(entries, pairs)
            return
        if edit.name not in self.shown["topics"]:
            raise Conflict(_GONE)
        target = ("topics", edit.name, "facts")
        keys = (*target, self._free_key(target, str(key)))
        _place(self.result.data, keys, entries.pop(key))
        self.result.moved = edit.keys
        self._moved(edit.keys, keys)

    def teach(self, edit: Edit) -> None:
        acts = self.domain.player_acts
        if (keys := words_of(acts[edit.name], player=True)) is None:
            raise Refusal("That act has only built-in examples. Choose another.")
        taught = {spelling(plain(text)) for text in edit.value}
        for act in acts.values():
            other = words_of(act, player=True)
            if other and other != keys and (examples := at(self.shown, other)):
                kept = [text for text in examples if spelling(plain(text)) not in taught]
                if len(kept) < len(examples):
                    self._put(other, kept)
        self.add(Edit(keys=keys, value=[" ".join(text.split()) for text in edit.value]))

    def _free_key(self, parent: Keys, name: str) -> str:
        taken = list(at(self.shown, parent) or ())
        for rivals in (("offers", "threats"), ("initiative", "remarks")):
            if parent[0] in rivals:
                taken += (key for section in rivals for key in self.shown.get(section, ()))
        if parent == ("topics",):
            taken.append("goal")
        if not slug(name):
            raise Refusal("Give it a name with at least one letter or digit.")
        return unique(slug(name), dict.fromkeys(taken, 1))

    def _own_entries(self, keys: Keys) -> dict[Any, Any]:
        if at(self.shown, keys) is None:
            raise Conflict(_GONE)
        if at(self.shared, keys) is not None:
            raise self._inherited()
        entries: dict[Any, Any] = at(self.result.data, keys[:-1])
        return entries

    def _moved(self, old: Keys, new: Keys) -> None:
        follow(self.result.data, old, new)
        self.result.place = new

    def _put(self, keys: Keys, value: Any) -> None:
        # Fixed keys and the author's names alternate. A name is never made by the way.
        for depth in range(2, len(keys), 2):
            named = keys[depth - 2] not in _UNNAMED
            if named and at(self.shown, keys[:depth]) is None:
                raise Conflict(_GONE)
        _place(self.shown, keys, value)
        # A list is written whole, and so is whatever replaces an included file's entry whole.
        whole = next((n for n, key in enumerate(keys) if isinstance(key, int)), len(keys))
        for depth in range(0, whole, 2):
            if (
                keys[depth] in ("secret", "compliance")
                and at(self.result.data, keys[: depth + 1]) is None
            ):
                whole = depth + 1
                break
        keys = keys[:whole]
        value, shared = _copy(at(self.shown, keys)), at(self.shared, keys)
        if keys[-1] == "hear" and shared:
            if any(text not in (value or ()) for text in shared):
                raise self._inherited()
            value = [text for text in value or () if text not in shared]
        elif value is None and shared is not None and not {"secret", "compliance"} & {*keys[:-1]}:
            raise self._inherited()
        own = self.result.data
        _place(own, keys, _as_written(value, at(own, keys)))
        if len(keys) % 2 == 0 and at(own, keys[:-1]) == {}:
            _place(own, keys[:-1], None)

    def _inherited(self) -> Refusal:
        files = ", ".join(file.name for file in self.domain.files[1:])
        return Refusal(f"This comes from a file that characters share ({files}). Change it there.")


def _as_written(value: Any, old: Any) -> Any:
    """The short forms that an author would write, and the ones that this author did."""
    if isinstance(value, list):
        items = [_text(i) if isinstance(i, dict) and list(i) == ["text"] else i for i in value]
        alone = len(items) == 1 and old is not None and not isinstance(old, list)
        return items[0] if alone else items or None
    if isinstance(value, dict):
        return {
            key: _as_written(item, at(old, (key,))) for key, item in value.items() if item != []
        }
    if isinstance(value, str) and isinstance(old, str) and old.endswith("\n"):
        return value.rstrip("\n") + "\n"
    return value


def _place(data: Any, keys: Keys, value: Any) -> None:
    for key in keys[:-1]:
        if isinstance(data, dict) and data.get(key) is None:
            if value is None:
                return
            data[key] = {}
        data = data[key]
    if value is not None:
        data[keys[-1]] = value
    elif isinstance(keys[-1], int) or keys[-1] in data:
        del data[keys[-1]]


def _refill(entries: dict[Any, Any], pairs: list[tuple[Any, Any]]) -> None:
    entries.clear()
    entries.update(pairs)


def _text(item: Any) -> Any:
    return item["text"] if isinstance(item, dict) else item


def _copy(data: Any) -> Any:
    """Unlike deepcopy, this parts what a YAML alias shares."""
    return json.loads(json.dumps(data))
