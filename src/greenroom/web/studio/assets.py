"""The editor's scripts and styles, under an address that changes whenever one of them does.

A browser can then keep them, and need not ask about some thirty files each time a page opens.
"""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

from fastapi import APIRouter
from starlette.exceptions import HTTPException
from starlette.responses import Response

_FOLDER = Path(__file__).parent.parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_KEEP = {"Cache-Control": "private, max-age=31536000, immutable"}

router = APIRouter()


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}


@cache
def address() -> str:
    """What stands in place of /static."""
    digest = hashlib.sha256(b"".join(_files().values())).hexdigest()[:12]
    return f"/owner/studio-files/{digest}"


def modules() -> list[str]:
    """The editor's modules, for the browser to fetch all at once."""
    own = [name for name in _files() if name.startswith("studio/") and name.endswith(".js")]
    return ["api.js", "owner.js", *(name for name in own if name != "studio/home.js")]


@router.get("/owner/studio-files/{digest}/{name:path}")
async def read_asset(name: str) -> Response:
    if name not in _files():
        raise HTTPException(404, "There is no such file.")
    return Response(_files()[name], 200, _KEEP, _TYPES[Path(name).suffix])
