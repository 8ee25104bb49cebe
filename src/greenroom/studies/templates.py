"""A new study file, with the sample dialogues that it names."""

from __future__ import annotations

from pathlib import Path

from greenroom.errors import GreenroomError, suggest
from greenroom.files import replacing
from greenroom.loading import EXAMPLES

FOLDER = EXAMPLES / "studies"


def templates() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.yaml"))}


def write_study(path: Path, template: str) -> list[Path]:
    """The files that were written, the study first. Nothing that exists is written over."""
    if template not in templates():
        raise GreenroomError(f"There is no template '{template}'. {suggest(template, templates())}")
    if path.suffix.lower() not in (".yaml", ".yml"):
        path = Path(f"{path}.yaml")
    if path.exists():
        raise GreenroomError(f"{path} already exists. Choose another name.")
    copies = {path: templates()[template]}
    text = copies[path].read_text("utf-8")
    for sample in FOLDER.glob("*.jsonl"):
        if sample.name in text and not path.with_name(sample.name).exists():
            copies[path.with_name(sample.name)] = sample
    for target, source in copies.items():
        with replacing(target) as scratch:
            scratch.write_bytes(source.read_bytes())
    return list(copies)
