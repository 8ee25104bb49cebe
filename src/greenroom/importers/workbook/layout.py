"""The workbook's sheets and columns, derived from the schema so that the two cannot drift apart.

Named entries (topics, their facts, the facts' values, offers, ...) get a sheet for each kind and a
row each. A nested entry, such as a secret, spreads over columns. What is left are the settings.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from greenroom.domain.schema import CharacterFile, Entry, LineEntry
from greenroom.importers.workbook import cells

SETTINGS = "Character"
HELP = "Help"
NOTES = "notes"
FOLDER = "files are in"
CONTINUED = "..."

_SINGULAR = {"everyday": "act", "compliance": "level"}
_VALUE_HEADINGS = {"compliance": "when", "behaviours": "on"}


@dataclass(frozen=True, slots=True)
class Column:
    """A key of an entry. Its `path` is empty where the entry is nothing but one value."""

    path: tuple[str, ...]
    heading: str
    spelling: cells.Spelling
    help: str


@dataclass(frozen=True, slots=True)
class Kind:
    """A sheet. `path` leads to its entries, as ("topics", "facts"); `keys` head their names."""

    path: tuple[str, ...]
    keys: tuple[str, ...]
    help: str
    columns: tuple[Column, ...]

    @property
    def name(self) -> str:
        return self.path[-1].title()


@cache
def settings() -> tuple[Column, ...]:
    """The rows of the first sheet."""
    return tuple(_columns(CharacterFile, ()))


@cache
def kinds() -> tuple[Kind, ...]:
    """The other sheets, each after the one that its entries belong to."""
    return tuple(_kinds(CharacterFile, ()))


def _bare(annotation: Any) -> Any:
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _bare(next(part for part in get_args(annotation) if part is not NoneType))
    return annotation


def _is_entry(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Entry)


def _has_sheet(model: type[Entry], annotation: Any) -> bool:
    is_named = get_origin(annotation) is dict
    return is_named and (model is CharacterFile or _is_entry(get_args(annotation)[1]))


def _kinds(model: type[Entry], above: tuple[str, ...]) -> Iterator[Kind]:
    for name, field in model.model_fields.items():
        if not _has_sheet(model, annotation := _bare(field.annotation)):
            continue
        path, inner = (*above, name), _bare(get_args(annotation)[1])
        keys = tuple(_SINGULAR.get(part, part.removesuffix("s")) for part in path)
        about = field.description or ""
        if _is_entry(inner):
            yield Kind(path, keys, about, tuple(_columns(inner, ())))
            yield from _kinds(inner, path)
        else:
            value = Column((), _VALUE_HEADINGS.get(name, "value"), _spelling(inner), about)
            yield Kind(path, keys, about, (value,))


def _columns(model: type[Entry], above: tuple[str, ...]) -> Iterator[Column]:
    for name, field in model.model_fields.items():
        path, annotation = (*above, name), _bare(field.annotation)
        if _is_entry(annotation):
            yield from _columns(annotation, path)
        elif not _has_sheet(model, annotation):
            spelling = cells.PROSE if field.default == "" else _spelling(annotation)
            heading = " ".join(path).replace("_", " ")
            yield Column(path, heading, spelling, _help(field, spelling))


def _spelling(annotation: Any) -> cells.Spelling:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return cells.choice(parts)
    if origin is list:
        return cells.LINES if parts[0] is LineEntry else cells.TEXTS
    simple = {str: cells.TEXT, bool: cells.TRUTH, int: cells.NUMBER, float: cells.NUMBER}
    return cells.CHANGES if origin is dict else (simple | {Any: cells.SCALAR})[annotation]


def _help(field: FieldInfo, spelling: cells.Spelling) -> str:
    about = (field.description or "").replace("`", "'")
    if spelling is cells.TRUTH:
        about = about.replace("True", "Yes").replace("False", "No")
    shown = isinstance(field.default, bool | int | float | str) and field.default != ""
    default = f"Left empty: {spelling.write(field.default)}." if shown else ""
    return " ".join(filter(None, (about, spelling.hint, default)))
