"""The folder that the studio works in. Nothing outside it is written."""

from __future__ import annotations

import codecs
import hashlib
import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from greenroom.domain.schema import CharacterFile
from greenroom.domain.source import MAX_BYTES
from greenroom.errors import GreenroomError
from greenroom.files import cache_folder, replacing
from greenroom.hosting.library import character_id
from greenroom.hosting.refusals import Conflict, NotFound, Refusal
from greenroom.importers.naming import slug, unique
from greenroom.importers.workbook.paths import named_files
from greenroom.loading import EXAMPLES, example_names, locate
from greenroom.text.decoding import check_size, decode

UNDO_STEPS = 200

CHANGED = "The file has been changed in another window or program."

_TOP_KEY = re.compile(r"^(\w+) *:", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A character's file at one moment."""

    path: Path
    content: bytes

    @classmethod
    def of(cls, path: Path) -> Snapshot:
        try:
            check_size(path.name, path.stat().st_size, MAX_BYTES)
            return cls(path, path.read_bytes())
        except OSError as error:
            raise NotFound(f"{path.name} cannot be read: {error.strerror}.") from None

    @property
    def revision(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:32]

    @property
    def text(self) -> str:
        return decode(self.content, self.path.name) if self.content else ""

    def encoded(self, text: str) -> bytes:
        """`text` with this file's line ends and byte order mark."""
        mark = codecs.BOM_UTF8 * self.content.startswith(codecs.BOM_UTF8)
        text = text.replace("\r\n", "\n")
        if b"\r\n" in self.content:
            text = text.replace("\n", "\r\n")
        return mark + text.encode(errors="replace")


class Project:
    """`named` has the files of the characters that the server was started with, by id."""

    def __init__(self, folder: str | Path, named: Mapping[str, str] | None = None) -> None:
        self.folder = Path(folder).resolve()
        self._named = dict(named or {})
        self._opened: dict[str, Path] = {}

    def holds(self, path: Path) -> bool:
        """Whether a path leads into the folder, links followed, and not to a packaged example."""
        real = Path(os.path.realpath(path))
        return real.is_relative_to(self.folder) and not real.is_relative_to(EXAMPLES.resolve())

    def characters(self) -> dict[str, Path]:
        """The files that can be edited, by id."""
        found = {id: path for id, path in self._served().items() if self.holds(path)}
        for path in sorted([*self.folder.glob("*.yaml"), *self.folder.glob("*.yml")]):
            visible = not path.name.startswith(".") and not path.stem.endswith(".tests")
            if visible and path.is_file() and self.holds(path):
                id = character_id(path)
                if id in self._opened or _is_character(path):
                    found.setdefault(id, path)
        self._opened |= found
        return found

    def outside(self) -> dict[str, Path]:
        """The served files that must be copied into the folder before they can be edited."""
        own = self.characters()
        return {id: path for id, path in self._served().items() if id not in own}

    def path(self, id: str) -> Path:
        path = self._opened.get(id)
        if path is None or not (path.is_file() and self.holds(path)):
            path = self.characters().get(id)
        if path is None:
            raise NotFound(f"There is no character called '{id}' in {self.folder}.")
        return path

    def free_path(self, name: str, taken: Mapping[str, Any]) -> Path:
        """A new file's place, whatever `name` holds. Its id is none of `taken`."""
        used = [*taken, *(path.name.partition(".")[0].lower() for path in self.folder.iterdir())]
        return self.folder / f"{unique(slug(name) or 'character', dict.fromkeys(used, 1))}.yaml"

    def strays(self, path: Path, document: Any) -> set[str]:
        """The files that a character's data names outside the folder."""
        names = named_files(document) if isinstance(document, dict) else ()
        return {
            name
            for keys, holder in names
            if "\0" in (name := holder[keys[-1]]) or not self.holds(path.parent / name)
        }

    def write(self, before: Snapshot, content: bytes) -> Snapshot:
        """Replace a file whole, unless it has changed since `before`, which is kept for undo."""
        after = Snapshot(before.path, content)
        if content == before.content:
            return after
        check_size(before.path.name, len(content), MAX_BYTES)
        try:
            _keep(before)
            real = before.path.resolve()
            with replacing(real) as scratch:
                with scratch.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                shutil.copymode(real, scratch)
                if real.read_bytes() != before.content:
                    raise Conflict(CHANGED)
        except OSError as error:
            raise Refusal(f"{before.path.name} cannot be saved: {error.strerror}.") from None
        return after

    def earlier(self, path: Path, revision: str) -> bytes:
        """What a file held at a revision that the studio has replaced."""
        kept = _history(path) / revision
        if not re.fullmatch("[0-9a-f]{32}", revision) or not kept.is_file():
            raise NotFound("That change is too far back to undo. Look under Versions.")
        return kept.read_bytes()

    def _served(self) -> dict[str, Path]:
        there = {id: n for id, n in self._named.items() if Path(n).exists() or n in example_names()}
        paths = {id: locate(name).absolute() for id, name in there.items()}
        return {id: path for id, path in paths.items() if path.is_file()}


def _is_character(path: Path) -> bool:
    """Studies and other programs' settings are YAML too. A character may not load just now."""
    try:
        keys = set(_TOP_KEY.findall(Snapshot.of(path).text))
    except GreenroomError:
        return False
    return "topics" in keys or (bool(keys) and keys <= CharacterFile.model_fields.keys())


def _history(path: Path) -> Path:
    return cache_folder("undo") / hashlib.sha256(os.fsencode(path)).hexdigest()[:32]


def _keep(snapshot: Snapshot) -> None:
    folder = _history(snapshot.path)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    with replacing(folder / snapshot.revision) as scratch:
        scratch.write_bytes(snapshot.content)
    for old in sorted(folder.glob("[!.]*"), key=os.path.getmtime)[:-UNDO_STEPS]:
        old.unlink(missing_ok=True)
