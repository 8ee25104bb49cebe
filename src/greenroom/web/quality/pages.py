"""The owner's view of which conversations went wrong. The models load on the first visit."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from greenroom.errors import GreenroomError
from greenroom.hosting import export
from greenroom.hosting.refusals import NotFound
from greenroom.web.owner_api import stored
from greenroom.web.pages import page
from greenroom.web.quality.curves import curve
from greenroom.web.site import site_of
from greenroom.web.studio.opening import studio_of

if TYPE_CHECKING:
    from greenroom.quality.assessment import Assessor
    from greenroom.quality.findings import Findings

NEWEST = (500, 5000, 50_000)
WORST = 20

router = APIRouter(prefix="/owner/quality", include_in_schema=False)


def _assessor(request: Request) -> Assessor:
    from greenroom.quality.assessment import Assessor
    from greenroom.quality.storage import load

    if not hasattr(state := request.app.state, "assessor"):
        folder = site_of(request).settings.quality
        state.assessor = Assessor.of(load(folder) if folder else None)
    assessor: Assessor = state.assessor
    return assessor


def _findings(request: Request, character: str, newest: int) -> Findings:
    from greenroom.quality.findings import find

    if not 1 <= newest <= NEWEST[-1]:
        raise GreenroomError(f"This page takes from 1 to {NEWEST[-1]:,} conversations.")
    dialogues = export.dialogues(site_of(request).store, newest, character=character or None)
    return find(dialogues, _assessor(request), worst=WORST)


@router.get("")
def overview(request: Request, character: str = "", newest: int = NEWEST[0]) -> Response:
    found = _findings(request, character, newest)
    troubled = {each.dialogue.meta["character"] for each in found.worst}
    return page(
        "quality/overview.html",
        editable=sorted(troubled & studio_of(request).project.characters().keys()),
        found=found,
        curve=curve,
        character=character,
        characters=list(dict.fromkeys([*site_of(request).store.versions.published(), character])),
        newest=newest,
        choices=sorted({*NEWEST, newest}),
        query=urlencode({"character": character, "newest": newest}),
    )


@router.get("/report")
def report(request: Request, character: str = "", newest: int = NEWEST[0]) -> Response:
    from greenroom.quality.report import findings_report
    from greenroom.reports import render_html

    text = render_html(findings_report(_findings(request, character, newest)))
    headers = {"Content-Disposition": 'attachment; filename="quality.html"'}
    return Response(text, headers=headers, media_type="text/html")


@router.get("/conversations/{id}")
def conversation(request: Request, id: str) -> Response:
    assessor, found = _assessor(request), stored(request, id)
    assessed = next(assessor.assess(export.dialogues(site_of(request).store, id=found.id)), None)
    if assessed is None:
        raise NotFound("Nothing has been said in this conversation yet.")
    return page("quality/conversation.html", each=assessed, assessor=assessor, curve=curve)


@router.post("/study")
def study(request: Request, character: str = "", newest: int = NEWEST[0]) -> Response:
    from greenroom.quality.rating_study import study_text
    from greenroom.studies.opening import open_study
    from greenroom.text.array_cache import digest

    ids = [dialogue.id for dialogue in _findings(request, character, newest).to_rate]
    if not ids:
        raise GreenroomError("There are no conversations to rate yet.")
    # Named after its conversations, so that a second click opens the same study.
    path = Path(f"quality-{digest(ids)[:6]}.yaml")
    opened = open_study(site_of(request).host, path, study_text(conversations=ids))
    return RedirectResponse(f"/owner/studies/{opened.name}", 303)
