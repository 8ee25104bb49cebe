"""Keep a draft ready to talk."""

from __future__ import annotations

import threading

from greenroom.authored.character import AuthoredCharacter
from greenroom.loading import complete
from greenroom.manager import Manager


class Learner:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._character: AuthoredCharacter | None = None

    def character(self, manager: Manager) -> AuthoredCharacter:
        with self._lock:
            if self._character is None or self._character.manager is not manager:
                self._character = complete(manager)  # type: ignore[assignment]
            return self._character  # type: ignore[return-value]
