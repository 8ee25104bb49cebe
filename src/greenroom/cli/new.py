"""`greenroom new`."""

from __future__ import annotations

import shlex
from pathlib import Path


def new(file: Path = Path("character.yaml"), *, template: str = "starter") -> None:
    """Start a character file from a template.

    Parameters
    ----------
    file
        The file to write. An existing one is left alone.
    template
        starter, a small one with comments; or patient, witness or negotiator.
    """
    from greenroom.importers.templates import write_template

    written = write_template(file, template)
    print(f"Wrote {written}. Edit it, and talk to it with:")
    print(f"  greenroom chat {shlex.quote(str(written))}")
