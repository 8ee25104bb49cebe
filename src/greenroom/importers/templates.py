"""A new character file, from the starter or an example."""

from __future__ import annotations

from pathlib import Path

from greenroom.errors import GreenroomError, suggest
from greenroom.files import replacing
from greenroom.loading import EXAMPLES


def templates() -> dict[str, Path]:
    files = [*sorted(EXAMPLES.glob("templates/*.yaml")), *sorted(EXAMPLES.glob("*.yaml"))]
    return {path.stem: path for path in files}


def write_template(path: Path, template: str) -> Path:
    """Copy a template to `path`, with .yaml added if it has no such ending."""
    if template not in templates():
        raise GreenroomError(f"There is no template '{template}'. {suggest(template, templates())}")
    if path.suffix.lower() not in (".yaml", ".yml"):
        path = Path(f"{path}.yaml")
    if path.exists():
        raise GreenroomError(f"{path} already exists. Choose another name.")
    with replacing(path) as scratch:
        scratch.write_bytes(templates()[template].read_bytes())
    return path
