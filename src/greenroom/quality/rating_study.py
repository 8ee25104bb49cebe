"""The study file that has people rate chosen dialogues for Interaction Quality."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from greenroom.corpus import Dialogue, write_corpus
from greenroom.errors import GreenroomError
from greenroom.files import replacing
from greenroom.quality.sides import Sides


def study_text(**task: object) -> str:
    """A study of one rating task with these entries."""
    entries = "".join(
        f"    {key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in task.items()
    )
    return f"title: Rate these conversations\ntasks:\n  - kind: interaction-quality\n{entries}"


def check_study_name(path: Path) -> None:
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise GreenroomError(f"{path}: a study's name must end in .yaml.")
    for file in (path, path.with_suffix(".jsonl")):
        if file.exists():
            raise GreenroomError(f"{file} already exists. Give the study another name.")


def write_study(dialogues: Sequence[Dialogue], sides: Sides, path: Path) -> None:
    """Write the study, and beside it the dialogues, each saying whose turns are to be rated."""
    check_study_name(path)
    if not dialogues:
        raise GreenroomError("Every dialogue has ratings already, so no study was written.")
    marked = []
    for each in dialogues:
        names = dict(zip(sides.of(each), (turn.speaker for turn in each.turns), strict=True))
        roles = {"player": names.get(False, ""), "character": names[True]}
        marked.append(replace(each, meta=each.meta | {"roles": roles}))
    write_corpus(marked, corpus := path.with_suffix(".jsonl"))
    with replacing(path) as scratch:
        scratch.write_text(study_text(corpus=corpus.name), "utf-8")
