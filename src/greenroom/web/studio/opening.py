"""A worker's studio, made on first use so that players never wait for it."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from fastapi import Request

from greenroom.web.site import site_of

if TYPE_CHECKING:
    from greenroom.studio.studio import Studio

API = "/owner/api/studio"

_opening = threading.Lock()


def studio_of(request: Request) -> Studio:
    from greenroom.studio.project import Project
    from greenroom.studio.studio import Studio

    state, site = request.app.state, site_of(request)
    with _opening:
        if not hasattr(state, "studio"):
            state.studio = Studio(site.host, Project(site.settings.project, site.settings.files))
    studio: Studio = state.studio
    return studio
