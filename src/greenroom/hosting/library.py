"""Characters to and from the store.

A version is the bytes of every file that a character is made of. What is served is always loaded
from a copy of those bytes, so an edit on disk cannot change a conversation that has begun.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from greenroom.authored.character import AuthoredCharacter
from greenroom.character import Character
from greenroom.errors import FileError, GreenroomError, Problem, suggest
from greenroom.files import cache_folder, replacing
from greenroom.hosting.refusals import NotFound
from greenroom.loading import load, locate
from greenroom.store import Store, Version

MAX_LOADED = 32
MAX_FILE_BYTES = 500 * 2**20


@dataclass(frozen=True, slots=True)
class Edition:
    """A version, loaded from the copy of its files in `folder`."""

    version: Version
    character: Character
    folder: Path

    def place(self, path: Path) -> str:
        """The name that one of the loaded character's files has in `version.files`."""
        return _absolute(path).relative_to(self.folder).as_posix()


def character_id(name: str | Path) -> str:
    """What a character is called in addresses: the name of its file or folder."""
    path = _absolute(locate(name))
    return re.sub(r"[^\w.-]+", "-", path.name if path.is_dir() else path.stem)


def identify(names: Iterable[str]) -> dict[str, str]:
    """Characters' files or folders by their ids."""
    named: dict[str, str] = {}
    for name in names:
        first = named.setdefault(id := character_id(name), name)
        if not locate(first).samefile(locate(name)):
            raise GreenroomError(f"{first} and {name} would both be served as '{id}'. Rename one.")
    return named


class Library:
    def __init__(self, store: Store, prepare: Callable[[Character], None] = lambda _: None) -> None:
        self._versions, self._prepare = store.versions, prepare
        self._loaded: dict[str, Edition] = {}
        self._loading = threading.Lock()

    def publish(
        self, name: str | Path, *, id: str | None = None, note: str = ""
    ) -> tuple[Edition, tuple[Problem, ...]]:
        """Store a character as it is on disk, for new conversations. Also gives its warnings."""
        original = load(name)
        if drafts := [problem for problem in original.warnings if problem.code == "draft"]:
            raise FileError(replace(problem, severity="error") for problem in drafts)
        paths = {_inside(path): path for path in _files(original)}
        digests = {inside: _digest(path) for inside, path in paths.items()}
        entry = _inside(original.sources[0])
        # The same files in another place are the same version.
        shared = len(Path(os.path.commonpath([entry, *paths])).parts)
        content = sorted(
            (Path(path).parts[shared:], digests.get(path, "")) for path in {entry, *paths}
        )
        version = Version(
            digest=hashlib.sha256(json.dumps(content).encode()).hexdigest(),
            name=original.name,
            player=original.player,
            entry=entry,
            files=digests,
        )
        edition = _open(version, lambda inside: paths[inside].read_bytes())
        kept = self._versions.add(version, lambda inside: (edition.folder / inside).read_bytes())
        if kept.entry == entry:
            with self._loading:
                self._remember(replace(edition, version=kept))
        self._versions.publish(id or character_id(name), kept.id, note)
        return self.edition(kept.id), original.warnings

    def current(self, character: str) -> Edition:
        """A character as it is published now."""
        if (version := self._versions.current(character)) is None:
            fix = suggest(character, self._versions.published())
            raise NotFound(f"There is no character called '{character}'. {fix}")
        return self.edition(version)

    def edition(self, id: str) -> Edition:
        """A version by its id, loaded on first use."""
        if edition := self._loaded.get(id):
            return edition
        with self._loading:
            if id not in self._loaded:
                if (version := self._versions.get(id)) is None:
                    raise NotFound("There is no such version.")
                self._remember(_open(version, self._reader(version)))
            return self._loaded[id]

    def file(self, edition: Edition, path: str) -> Path:
        """One of a version's files on disk, even if the cache has been emptied since it loaded."""
        if not (edition.folder / path).is_file():
            _unpack(edition.version, self._reader(edition.version))
        return edition.folder / path

    def _reader(self, version: Version) -> Callable[[str], bytes]:
        return lambda path: self._versions.content(version.files[path])

    def _remember(self, edition: Edition) -> None:
        self._prepare(edition.character)
        self._loaded[edition.version.id] = edition
        if len(self._loaded) > MAX_LOADED:
            del self._loaded[next(iter(self._loaded))]


def _open(version: Version, content: Callable[[str], bytes]) -> Edition:
    folder = _unpack(version, content)
    character = load(folder / version.entry)
    for source in character.sources:
        if not _absolute(source).is_relative_to(folder):
            raise GreenroomError(
                f"{version.name} names {source} by its full path, so a copy cannot be kept with "
                "the conversations. Write the path from the folder of the character's file."
            )
    return Edition(version, character, folder)


def _unpack(version: Version, content: Callable[[str], bytes]) -> Path:
    cache = _absolute(cache_folder("versions"))
    cache.mkdir(0o700, parents=True, exist_ok=True)
    folder = cache / version.digest[:32]
    for inside, digest in version.files.items():
        path = _absolute(folder / inside)
        if not path.is_relative_to(folder):
            raise GreenroomError(f"The stored copy of {version.name} is damaged.")
        if not path.is_file() or _digest(path) != digest:
            with replacing(path) as scratch:
                scratch.write_bytes(content(inside))
                if _digest(scratch) != digest:
                    raise GreenroomError(f"{path.name} changed while it was read. Try again.")
                # A recording's date is sent to players, and would tell its place in the file.
                os.utime(scratch, (0, 0))
    return folder


def _files(character: Character) -> Iterator[Path]:
    sources = list(character.sources)
    if isinstance(character, AuthoredCharacter):
        encoder = character.domain.spec.encoder
        if encoder and not Path(encoder).is_absolute():
            sources.append(character.domain.source.path(("encoder",), encoder))
    for source in sources:
        for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
            hidden = any(part.startswith(".") for part in path.relative_to(source).parts)
            if path.is_file() and not hidden:
                if path.stat().st_size > MAX_FILE_BYTES:
                    raise GreenroomError(f"{path} is over 500 MB, too large to store. Shorten it.")
                yield path


def _absolute(path: Path) -> Path:
    """Without `..`. Links stay, since a file finds its neighbours by the name it was given."""
    return Path(os.path.normpath(path.absolute()))


def _inside(path: Path) -> str:
    """A file's place in the copy. The whole path is kept, so that any `..` leads where it did."""
    return "/".join(_absolute(path).parts[1:])


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
