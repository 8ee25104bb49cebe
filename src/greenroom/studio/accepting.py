"""Add reviewed drafts to a character's file, with its comments and layout kept."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from greenroom.domain.source import MAX_BYTES, read_source
from greenroom.drafting.variants import Draft
from greenroom.errors import GreenroomError
from greenroom.files import replacing
from greenroom.loading import load_manager
from greenroom.studio.edits import Edit, apply_edits
from greenroom.studio.patching import rewrite
from greenroom.text.decoding import read_text


def add_drafts(path: Path, drafts: Sequence[Draft]) -> None:
    """The file is written only if it still loads."""
    text = read_text(path, limit=MAX_BYTES)
    domain, own = load_manager(path, text).domain, read_source(path, text).data
    edits = []
    for draft in drafts:
        hears = draft.keys[-1] in ("hear", "accept")
        act = (domain.player_acts if hears else domain.character_acts).get(draft.act)
        if act is None:
            raise GreenroomError(f"{path} no longer has the act '{draft.act}'. Discard its drafts.")
        edits.append(Edit(do="add", keys=draft.keys, value=[draft.text]))
    changed = rewrite(text, own, apply_edits(own, domain, edits).data)
    load_manager(path, changed)
    if b"\r\n" in path.read_bytes():
        changed = changed.replace("\n", "\r\n")
    with replacing(path.resolve()) as scratch:
        scratch.write_bytes(changed.encode())
