"""Files that are written for one request, and gone after it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response, StreamingResponse

TYPES = {
    ".jsonl": "application/jsonl",
    ".csv": "text/csv",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(name: str, write: Callable[[Path], object]) -> Response:
    """Send the file that `write` makes. The name is ours, never a user's."""
    scratch = TemporaryDirectory()
    write(path := Path(scratch.name, name))

    def chunks() -> Iterator[bytes]:
        with scratch, path.open("rb") as file:
            yield from iter(lambda: file.read(2**20), b"")

    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chunks(), headers=headers, media_type=TYPES[path.suffix])
