"""A character's file as it stands, whether or not it loads."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from greenroom.authored.character import files_of
from greenroom.checking import check
from greenroom.checking.findings import Checkup
from greenroom.domain import Domain, inspect_domain
from greenroom.domain.schema import CharacterFile
from greenroom.domain.source import Keys, read_source
from greenroom.errors import FileError, Problem
from greenroom.hosting.refusals import Refusal
from greenroom.loading import load_manager
from greenroom.manager import Manager
from greenroom.studio.conditions import Conditions
from greenroom.studio.project import Snapshot


@dataclass
class Draft:
    snapshot: Snapshot
    own: Any = None
    """The file's own data, if it has a shape that forms can show."""
    domain: Domain | None = None
    manager: Manager | None = None
    """None while there is an error."""
    problems: tuple[Problem, ...] = ()
    others: dict[Path, int] = field(default_factory=dict)
    """When each other file that it is made of was last changed."""

    @classmethod
    def of(cls, snapshot: Snapshot) -> Draft:
        draft, path = cls(snapshot), snapshot.path
        try:
            draft.manager = load_manager(path, text := snapshot.text)
            domain = draft.domain = draft.manager.domain
            draft.problems = tuple(domain.source.problems)
            draft.own = (read_source(path, text) if domain.files[1:] else domain.source).data
        except FileError as error:
            draft.problems = error.problems
            with suppress(FileError):
                source = read_source(path, snapshot.text)
                if is_well_formed(source.data) and all(
                    p.code != "duplicate" for p in source.problems
                ):
                    draft.own = source.data
                    draft.domain = inspect_domain(path, snapshot.text)
        named = files_of(draft.manager) if draft.manager else {Path(p.file) for p in draft.problems}
        files = [*named, *(draft.domain.files if draft.domain else ())]
        draft.others = {file: _changed(file) for file in files if file != path}
        return draft

    def is_current(self, snapshot: Snapshot) -> bool:
        """Whether loading it again would give the same."""
        unchanged = all(_changed(file) == time for file, time in self.others.items())
        waiting = any(problem.code == "missing-file" for problem in self.problems)
        return snapshot == self.snapshot and unchanged and not waiting

    @cached_property
    def document(self) -> dict[str, Any] | None:
        """What the forms show: included files merged in, and every `hear` and `say` a list."""
        return self.domain.spec.model_dump(exclude_unset=True) if self.domain else None

    @cached_property
    def conditions(self) -> Conditions:
        domain = self.readable()
        return Conditions(domain, self.document or {})

    @cached_property
    def checkup(self) -> Checkup:
        """The findings of `greenroom check`, proofs included."""
        return check(self.manager) if self.manager else Checkup(self.problems)

    def readable(self) -> Domain:
        if self.domain is None:
            raise Refusal("The file cannot be read as a character. Mend it under File first.")
        return self.domain

    @cached_property
    def _keys_by_line(self) -> dict[tuple[str, int], Keys]:
        places = self.domain.source.places if self.domain else {}
        return {place: keys for keys, place in reversed(places.items()) if keys}

    def finding(self, problem: Problem) -> dict[str, Any]:
        """A problem, with the keys of the field that causes it."""
        message, fix = problem.message, problem.fix
        if "`never` is never true" in message:
            fix = "Choose what the player must do first."
        return {
            "plain": list(map(self.conditions.plainly, (message, fix))) if self.domain else None,
            "keys": self._keys_by_line.get((problem.file, problem.line or 0), ()),
            "file": Path(problem.file).name,
            "line": problem.line,
            "code": problem.code,
            "severity": problem.severity,
            "message": problem.message,
            "fix": problem.fix,
        }


def is_well_formed(data: Any) -> bool:
    try:
        CharacterFile.model_validate(data)
    except ValidationError:
        return False
    return isinstance(data, dict)


def _changed(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0
