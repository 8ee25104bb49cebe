"""A reply's lines as a player may see them.

A line's own id (`assert-lie:van.driver=stranger/lines/0`) and its recording's name (`lie.mp3`)
would give the game away. Players get keyed digests of them.
"""

from __future__ import annotations

import json
from hashlib import blake2b
from typing import Any

from greenroom.hosting.library import Edition
from greenroom.hosting.refusals import NotFound
from greenroom.store import StoredConversation, StoredTurn
from greenroom.text.markup import xml_text

_BML = "http://www.bml-initiative.org/bml/bml-1.0"


class Veil:
    def __init__(self, key: str) -> None:
        self._key = key.encode()

    def digest(self, *parts: object) -> str:
        """A name for these JSON values that says nothing to anybody without the key."""
        return blake2b(json.dumps(parts).encode(), key=self._key, digest_size=16).hexdigest()

    def lines(
        self, conversation: StoredConversation, turn: StoredTurn, media_root: str
    ) -> list[dict[str, Any]]:
        """Each line's id, text, address of its recording, and BML."""
        shown = []
        for line in turn.lines:
            id, media = self.digest(conversation.character, line["id"], line["text"]), None
            if "media" in line:
                version = conversation.version
                media = f"{media_root}/{version}/{self.digest(version, line['media'])}"
            shown.append({"id": id, "text": line["text"], "media": media, "bml": _bml(id, line)})
        return shown

    def recording(self, edition: Edition, name: str) -> str:
        """The path within a version that `lines` gave this name."""
        for path in edition.version.files:
            if self.digest(edition.version.id, path) == name:
                return path
        raise NotFound("There is no such recording.")


def _bml(id: str, line: dict[str, Any]) -> str:
    """A BML 1.0 block: the line as speech, and then the author's elements."""
    written: str = line.get("bml", "").strip()
    if written.startswith("<bml"):
        return written
    speech = f'<speech id="speech"><text>{xml_text(line["text"])}</text></speech>'
    return (
        f'<bml xmlns="{_BML}" id="bml-{id}">{"" if "<speech" in written else speech}{written}</bml>'
    )
