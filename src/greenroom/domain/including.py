"""Merge a character's file with the files that it includes.

The including file adds to what it includes, key by key. Its `hear` lists add examples; any other
value that it gives replaces the included one, so two witnesses can share a topic and each have
their own lines and secrets. Two included files may not both give a value.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from greenroom.domain.schema import CharacterFile
from greenroom.domain.source import Keys, Source, read_source
from greenroom.domain.validation import validate
from greenroom.errors import FileError, suggest

MAX_FILES = 100

_ADDED_UP = ("hear", "charts")
_REPLACED_WHOLE = ("secret", "say", "confess", "elicit", "compliance")


def read_with_includes(path: Path, text: str | None) -> tuple[CharacterFile, Source, list[Path]]:
    """The merged entries, where each came from, and the files read."""
    files = [path]
    spec, source = _read(path, text, [], files)
    return spec, source, files


def _read(
    path: Path, text: str | None, chain: list[Path], files: list[Path]
) -> tuple[CharacterFile, Source]:
    source = read_source(path, text)
    spec = validate(source)
    if not spec.include:
        return spec, source
    merged = Source(source.file, {}, problems=source.problems)
    chain = [*chain, path.resolve()]
    for index, name in enumerate(spec.include):
        other = Path(os.path.normpath(path.parent / name))
        if _can_include(source, ("include", index), other, chain, files):
            files.append(other)
            try:
                other_spec, other_source = _read(other, None, chain, files)
            except FileError as error:
                raise FileError([*source.problems, *error.problems]) from None
            merged.problems += other_source.problems
            _merge(merged, merged.data, _shared(other_spec), other_source, (), overrides=False)
    _merge(merged, merged.data, _written(spec), source, (), overrides=True)
    return validate(merged), merged


def _can_include(
    source: Source, keys: Keys, other: Path, chain: list[Path], files: list[Path]
) -> bool:
    if not os.path.isfile(other):  # noqa: PTH113 (it is False for a name that no file could have)
        nearby = [file.name for file in other.parent.glob("*.y*ml")]
        source.report(keys, "missing-file", f"There is no {other}.", suggest(other.name, nearby))
    elif other.resolve() in chain:
        circle = " → ".join(file.name for file in [*chain[chain.index(other.resolve()) :], other])
        fix = "Move what they share into a third file that includes neither."
        source.report(keys, "include-cycle", f"These includes form a cycle: {circle}.", fix)
    elif len(files) >= MAX_FILES:
        message = f"A character can be made of at most {MAX_FILES} files."
        source.report(keys, "too-large", message, "Merge some of them.")
    else:
        return not any(other.samefile(file) for file in files if file.exists())
    return False


def _written(spec: CharacterFile) -> dict[str, Any]:
    return spec.model_dump(exclude_unset=True, exclude={"format", "include"})


def _shared(spec: CharacterFile) -> dict[str, Any]:
    return {key: value for key, value in _written(spec).items() if key != "name"}


def _merge(
    merged: Source,
    into: dict[str, Any],
    entries: dict[str, Any],
    origin: Source,
    keys: Keys,
    *,
    overrides: bool,
) -> None:
    is_fields = len(keys) % 2 == 0  # Levels of fixed keys and of the author's names alternate.
    for key, value in entries.items():
        here = (*keys, key)
        if key in into and is_fields and key in _ADDED_UP:
            for index, item in enumerate(value):
                if item not in into[key]:
                    merged.places[(*here, len(into[key]))] = origin.place((*here, index))
                    into[key].append(item)
        elif key in into and isinstance(value, dict) and not (is_fields and key in _REPLACED_WHOLE):
            _merge(merged, into[key], value, origin, here, overrides=overrides)
        elif key in into and not overrides and into[key] != value:
            message = "'{}' is also given at {}:{}.".format(key, *merged.place(here))
            origin.report(here, "duplicate", message, "Keep it in only one of the included files.")
            merged.problems.append(origin.problems[-1])
        else:
            into[key] = value
            _copy_places(merged, origin, here, value)


def _copy_places(merged: Source, origin: Source, keys: Keys, value: Any) -> None:
    merged.places[keys] = origin.place(keys)
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _copy_places(merged, origin, (*keys, key), item)
