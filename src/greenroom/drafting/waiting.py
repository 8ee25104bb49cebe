"""Drafts that wait for review, in a file beside the character that nothing else reads."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from greenroom.drafting.variants import Draft
from greenroom.errors import GreenroomError
from greenroom.files import replacing
from greenroom.text.decoding import MB, read_text, refusal


def drafts_file(character: Path) -> Path:
    return character.with_suffix(".drafts.json")


def waiting(character: Path) -> list[Draft]:
    """The character's unreviewed drafts, oldest first."""
    path = drafts_file(character)
    if not path.exists():
        return []
    try:
        return TypeAdapter(list[Draft]).validate_json(read_text(path, limit=20 * MB))
    except ValidationError:
        fix = "Delete it to discard the drafts. The character is not affected."
        raise refusal(path, None, "damaged", "This is not a list of drafts.", fix) from None


def hold(character: Path, drafts: Iterable[Draft]) -> None:
    """Add drafts to those that wait."""
    _write(character, list(dict.fromkeys([*waiting(character), *drafts])))


def release(character: Path, drafts: Iterable[Draft]) -> None:
    """Forget drafts that have been reviewed."""
    done = set(drafts)
    _write(character, [draft for draft in waiting(character) if draft not in done])


def _write(character: Path, drafts: list[Draft]) -> None:
    if not drafts:
        drafts_file(character).unlink(missing_ok=True)
        return
    with replacing(drafts_file(character)) as scratch:
        text = json.dumps(list(map(asdict, drafts)), indent=2, ensure_ascii=False)
        scratch.write_text(text + "\n", encoding="utf-8")


def numbered(drafts: Sequence[Draft], numbers: Iterable[int]) -> list[Draft]:
    """The drafts with these numbers, counted from 1."""
    numbers = list(dict.fromkeys(numbers))
    if wrong := [number for number in numbers if not 1 <= number <= len(drafts)]:
        raise GreenroomError(f"There is no draft {wrong[0]}. Drafts waiting: {len(drafts)}.")
    return [drafts[number - 1] for number in numbers]
