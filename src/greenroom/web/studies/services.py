"""What the study routes of one worker share. It is made when the first of them is called."""

from __future__ import annotations

import threading

from starlette.requests import HTTPConnection

from greenroom.studies.live import Live
from greenroom.studies.running import Runner
from greenroom.web.site import site_of

_making = threading.Lock()


def live_of(request: HTTPConnection) -> Live:
    with _making:
        if not hasattr(request.app.state, "studies"):
            request.app.state.studies = Live(Runner(site_of(request).host))
    live: Live = request.app.state.studies
    return live


def runner_of(request: HTTPConnection) -> Runner:
    return live_of(request).runner
