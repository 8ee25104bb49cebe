"""Files and reports that are written for one request, and gone after it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from starlette.responses import HTMLResponse, Response, StreamingResponse

if TYPE_CHECKING:
    from greenroom.reports import Report

TYPES = {
    ".jsonl": "application/jsonl",
    ".csv": "text/csv",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)


def report_page(report: Report) -> Response:
    from greenroom.reports import render_html

    return HTMLResponse(render_html(report), headers={"Content-Security-Policy": _REPORT_POLICY})


def download(name: str, write: Callable[[Path], object]) -> Response:
    """Send the file that `write` makes. The name is ours, never a user's."""
    scratch = TemporaryDirectory()
    write(path := Path(scratch.name, name))

    def chunks() -> Iterator[bytes]:
        with scratch, path.open("rb") as file:
            yield from iter(lambda: file.read(2**20), b"")

    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chunks(), headers=headers, media_type=TYPES[path.suffix])
