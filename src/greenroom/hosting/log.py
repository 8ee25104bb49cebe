"""A log of one JSON object a line, with no player's words, participant id or key in it."""

from __future__ import annotations

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from greenroom.store import StoredConversation, StoredTurn

LOG = logging.getLogger("greenroom.serve")


def log(event: str, conversation: StoredConversation, turn: StoredTurn | None = None) -> None:
    """Note a step of a conversation. Turns are noted only when debugging."""
    level = logging.DEBUG if turn else logging.INFO
    if LOG.isEnabledFor(level):
        # The whole id would let a reader of the log into the conversation.
        fields: dict[str, Any] = {
            "conversation": conversation.id[:8],
            "character": conversation.character,
            "channel": conversation.channel,
        }
        if turn:
            fields |= {"turn": turn.number, "ms": round(1000 * (turn.answered - turn.received), 1)}
        LOG.log(level, event, extra={"fields": fields})


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage().strip(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message may quote what the player said. Its kind and place cannot.
            frames = traceback.extract_tb(error.__traceback__)[-8:]
            entry["error"] = type(error).__name__
            entry["at"] = [f"{Path(each.filename).name}:{each.lineno}" for each in frames]
        return json.dumps(entry)
