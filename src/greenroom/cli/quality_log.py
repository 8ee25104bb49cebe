"""What the `quality` commands share: where their dialogues come from."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from greenroom.errors import GreenroomError

if TYPE_CHECKING:
    from greenroom.corpus import Dialogue
    from greenroom.quality.sides import Sides

SAMPLE = 200
"""How many of a stream's dialogues are read ahead to tell who is who."""

Count = Annotated[int, Parameter(validator=validators.Number(gte=1))]
Seed = Annotated[int, Parameter(validator=validators.Number(gte=0))]
Output = Annotated[Path, Parameter(name=["--output", "-o"])]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Log:
    """Which dialogues to read, and who is who in them.

    Parameters
    ----------
    character
        From a database, only the conversations with this character.
    system
        The speaker who is the system, if the names do not show it.
    user
        The speaker who is the user.
    """

    character: str | None = None
    system: str | None = None
    user: str | None = None

    def dialogues(self, source: str) -> Iterator[Dialogue]:
        if "://" not in source and not _is_sqlite(Path(source)):
            from greenroom.corpus import iter_dialogues

            if self.character:
                raise GreenroomError(f"--character is for a database, and {source} is not one.")
            yield from iter_dialogues(source)
            return
        from greenroom.hosting import export
        from greenroom.store import Store

        with Store(source, create=False) as store:
            found = export.dialogues(store, **export.filters(store, self.character))
            if (first := next(found, None)) is None:
                raise GreenroomError("The database has no conversations yet.")
            yield from chain([first], found)

    def stream(self, source: str) -> tuple[Iterator[Dialogue], Sides]:
        from greenroom.quality.sides import find_sides

        first = list(islice(rest := self.dialogues(source), SAMPLE))
        return chain(first, rest), find_sides(first, self.system, self.user)

    def whole(self, source: str) -> tuple[list[Dialogue], Sides]:
        from greenroom.quality.sides import find_sides

        dialogues = list(self.dialogues(source))
        return dialogues, find_sides(dialogues, self.system, self.user)


WHOLE = Log()


def _is_sqlite(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"
