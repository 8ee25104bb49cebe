"""Open a character of either kind, from a path or an example's name."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from greenroom.character import Character
from greenroom.errors import GreenroomError, closest

if TYPE_CHECKING:
    from greenroom.manager import Manager

EXAMPLES = Path(__file__).with_name("examples")


def example_names() -> list[str]:
    return sorted(path.stem for path in EXAMPLES.glob("*.yaml"))


def locate(name: str | Path) -> Path:
    """The file or folder that a user means: their own if it exists, or else an example."""
    path = Path(name)
    # A folder that merely shares an example's name must not hide the example.
    if str(name) in example_names() and not path.is_file() and not any(path.glob("*.json")):
        return EXAMPLES / f"{name}.yaml"
    if path.exists():
        return path
    nearby = [str(other) for other in path.parent.glob("*.y*ml")]
    meant = closest(str(name), nearby + example_names())
    fix = f"Did you mean '{meant}'?" if meant else f"The examples are {', '.join(example_names())}."
    raise GreenroomError(f"There is no character file or folder called '{name}'. {fix}")


def load_manager(name: str | Path, text: str | None = None) -> Manager:
    """An authored character's knowledge and charts, without the encoder.

    `text` stands in for the file's contents. Raises FileError with every mistake.
    """
    from greenroom.domain import inspect_domain
    from greenroom.manager import Manager

    path = locate(name) if text is None else Path(name)
    if path.is_dir():
        raise GreenroomError(f"'{name}' is a folder. This needs an authored character's YAML file.")
    domain = inspect_domain(path, text)
    if fallback := domain.spec.fallback:
        folder = domain.source.path(("fallback",), fallback)
        if not folder.is_dir():
            fix = "Give the folder that `greenroom train` wrote, from the folder of this file."
            domain.source.report(("fallback",), "missing-file", f"There is no {folder}.", fix)
    return Manager(domain)


def load(name: str | Path) -> Character:
    """A character from its YAML file, a folder that `train` wrote, or an example's name."""
    path = locate(name)
    if path.is_dir():
        from greenroom import selection

        return selection.load(path)
    return complete(load_manager(path))


def complete(manager: Manager) -> Character:
    """Add understanding, and the fallback if there is one."""
    from greenroom.authored.character import AuthoredCharacter

    source, fallback = manager.domain.source, manager.domain.spec.fallback
    trained = load(source.path(("fallback",), fallback)) if fallback else None
    return AuthoredCharacter(manager, trained)
