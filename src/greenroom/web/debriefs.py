"""A trainee's debrief, and the teacher's view of a class."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from greenroom.debrief.classes import write_grades
from greenroom.hosting.refusals import Conflict
from greenroom.hosting.sharing import debrief_setting
from greenroom.reports import plain
from greenroom.web.downloads import download
from greenroom.web.owner_api import Filters, stored
from greenroom.web.pages import page
from greenroom.web.site import site_of

MAX_ROWS = 200
"""The most participants in the page's grid. The grade sheet has them all."""

router = APIRouter()


class Grades(Filters):
    format: Literal["xlsx", "csv"] = "xlsx"


@router.get("/api/conversations/{id}/debrief", tags=["Conversations"])
def get_debrief(request: Request, id: str) -> dict[str, Any]:
    """The trainee's debrief: 409 until the conversation has ended and the debrief is released."""
    site = site_of(request)
    return site.debriefs.for_trainee(site.host.conversation(id)).as_json()


@router.get("/debrief/{id}", include_in_schema=False)
def trainee_page(request: Request, id: str) -> Response:
    site = site_of(request)
    try:
        debrief = site.debriefs.for_trainee(site.host.conversation(id))
    except Conflict as wait:
        return page("message.html", embeddable=True, title="Not yet", message=str(wait))
    return page("debrief/trainee.html", embeddable=True, debrief=debrief)


@router.get("/owner/api/conversations/{id}/debrief", tags=["Owner"])
def read_debrief(request: Request, id: str) -> dict[str, Any]:
    """The teacher's debrief, with the secrets that were missed."""
    return site_of(request).debriefs.for_teacher(stored(request, id)).as_json()


@router.get("/owner/conversations/{id}/debrief", include_in_schema=False)
def teacher_page(request: Request, id: str) -> Response:
    conversation = stored(request, id)
    debrief = site_of(request).debriefs.for_teacher(conversation)
    return page("debrief/teacher.html", debrief=debrief, conversation=conversation)


@router.get("/owner/api/debriefs", tags=["Owner"])
def read_class(request: Request, query: Annotated[Filters, Query()]) -> dict[str, Any]:
    """Who found what."""
    return dict(plain(site_of(request).debriefs.of_class(**query.given()).as_json()))


@router.get("/owner/api/grades", tags=["Owner"], response_class=Response)
def export_grades(request: Request, query: Annotated[Grades, Query()]) -> Response:
    view = site_of(request).debriefs.of_class(**query.given())
    return download(f"grades.{query.format}", partial(write_grades, view))


@router.post("/owner/api/conversations/end", tags=["Owner"])
def end_conversations(request: Request, query: Annotated[Filters, Query()]) -> dict[str, int]:
    """End those that have begun and are still open, so that they can be graded."""
    return {"ended": site_of(request).store.conversations.end_all(**query.given())}


@router.get("/owner/debriefs", include_in_schema=False)
def class_page(request: Request, query: Annotated[Filters, Query()]) -> Response:
    site = site_of(request)
    query.character = site.debriefs.character_of(**query.given())
    links = [link for link in site.store.links.all() if link.character == query.character]
    held = [link for link in links if debrief_setting(link) == "held"]
    return page(
        "debrief/class.html",
        view=site.debriefs.of_class(**query.given()),
        name=site.host.library.current(query.character).character.name,
        query=query,
        links=links,
        held=[link for link in held if query.link in (None, "", link.id)],
        most=MAX_ROWS,
    )
