"""One character being worked on: its file, its latest draft, and that draft ready to talk."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from greenroom.authored.character import AuthoredCharacter
from greenroom.domain.source import Keys, read_source
from greenroom.errors import FileError
from greenroom.hosting.refusals import Conflict, Refusal
from greenroom.store.inbox import Inbox
from greenroom.studio.acts import sizes
from greenroom.studio.drafts import Draft
from greenroom.studio.edits import Edit, apply_edits
from greenroom.studio.learning import Learner, Ready
from greenroom.studio.patching import confirm, patched, same
from greenroom.studio.project import CHANGED, Project, Snapshot


class Workbench:
    """The file is read again for every request, so it stays the one source of truth."""

    def __init__(self, id: str, path: Path, project: Project, inbox: Inbox) -> None:
        self.id, self.path, self.project, self.inbox = id, path, project, inbox
        self._lock = threading.RLock()
        self._draft: Draft | None = None
        self._working: Draft | None = None
        self._learner = Learner()

    def draft(self) -> Draft:
        with self._lock:
            snapshot = Snapshot.of(self.path)
            if self._draft is None or not self._draft.is_current(snapshot):
                return self._adopt(Draft.of(snapshot))
            return self._draft

    def ready(self, *, exact: bool = True) -> tuple[Draft, Ready]:
        """The latest draft that had no error, and the character that it gives."""
        self.draft()
        if (draft := self._working) is None or draft.manager is None:
            raise Refusal("The character cannot talk until its errors are mended. See Check.")
        return draft, self._learner.ready(draft.manager, exact=exact)

    def character(self, *, exact: bool = True) -> AuthoredCharacter:
        return self.ready(exact=exact)[1].character

    def edit(self, edits: Sequence[Edit]) -> tuple[str, Draft, Keys]:
        """Save edits, even if they leave errors. Also gives the revision before and a new place."""
        with self._lock:
            before = self.draft()
            edited = apply_edits(before.own, before.readable(), edits)
            after, snapshot = before, before.snapshot
            if not same(edited.data, before.own):
                self._confine(before, edited.data)
                text = patched(snapshot.text, before.own, edited.data, edited.moved)
                after = Draft.of(Snapshot(self.path, snapshot.encoded(text)))
                confirm(after.own, edited.data)
                self.project.write(snapshot, after.snapshot.content)
                self._adopt(after)
            return snapshot.revision, after, edited.place

    def replace(self, revision: str, content: str | bytes) -> Draft:
        """Save a whole text, in place of the one at `revision`."""
        with self._lock:
            before = self.draft()
            if before.snapshot.revision != revision:
                raise Conflict(CHANGED)
            if isinstance(content, str):
                with suppress(FileError):  # Typing is saved however it reads.
                    self._confine(before, read_source(self.path, content).data)
                content = before.snapshot.encoded(content)
            self.project.write(before.snapshot, content)
            return self.draft()

    def revert(self, revision: str, earlier: str) -> Draft:
        """Undo or redo."""
        if earlier == revision:
            return self.draft()
        return self.replace(revision, self.project.earlier(self.path, earlier))

    def _adopt(self, draft: Draft) -> Draft:
        self._draft = draft
        if draft.manager:
            self._working = draft
            self.inbox.measure(self.id, sizes(draft.manager.domain))
        return draft

    def _confine(self, before: Draft, data: object) -> None:
        strays = self.project.strays
        if new := strays(self.path, data) - strays(self.path, before.own):
            raise Refusal(f"'{min(new)}' is outside the project's folder. Copy it into the folder.")
