"""The pages that need no login."""

from __future__ import annotations

from fastapi import APIRouter, Request
from starlette.responses import Response

from greenroom.hosting.sharing import participant_in
from greenroom.hosting.speech import MAX_SECONDS
from greenroom.hosting.turns import MAX_CHARACTERS
from greenroom.web.pages import page
from greenroom.web.site import site_of

router = APIRouter(include_in_schema=False)


@router.get("/")
async def front() -> Response:
    message = (
        "To talk to a character, open the link that you were sent. If this is your server, open "
        "the login link that was printed when it started."
    )
    return page("message.html", title="This is a greenroom server", message=message)


@router.get("/play/{id}")
def play(request: Request, id: str) -> Response:
    """Opening the page starts nothing, so that a link's preview is not counted as a player."""
    site = site_of(request)
    link = site.host.link(id)
    return page(
        "play.html",
        embeddable=True,
        link=link,
        character=site.host.edition_for(link).character,
        participant=participant_in(request.query_params) or "",
        speech_seconds=MAX_SECONDS if site.recogniser else 0,
        max_characters=MAX_CHARACTERS,
    )
