"""The owner's login, characters with their links, and conversations."""

from __future__ import annotations

import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from greenroom.authored.character import AuthoredCharacter
from greenroom.hosting.sharing import choices, fault, usual_debrief
from greenroom.web.owner_api import Listing, stored
from greenroom.web.pages import page
from greenroom.web.site import CHALLENGE, same, site_of

LOGIN_SECONDS = 12 * 3600

router = APIRouter(include_in_schema=False)


@router.get("/login")
async def log_in(request: Request, token: str = "", next: str = "") -> Response:
    site = site_of(request)
    if not same(token, site.owner_token):
        message = "This login link is not valid. Use the one that `greenroom serve` printed last."
        raise HTTPException(401, message, CHALLENGE)
    response = RedirectResponse(next if re.fullmatch(r"/owner[\w/-]*", next) else "/owner", 303)
    secure = request.url.scheme == "https"
    response.set_cookie(
        site.cookie_name, site.cookie, LOGIN_SECONDS, path="/owner", secure=secure, httponly=True
    )
    return response


@router.post("/owner/logout")
async def log_out(request: Request) -> Response:
    response = RedirectResponse("/", 303)
    response.delete_cookie(site_of(request).cookie_name, path="/owner")
    return response


@router.get("/owner")
def home(request: Request) -> Response:
    site = site_of(request)
    host, links = site.host, site.store.links.all()
    characters = [
        {
            "id": id,
            "version": site.store.versions.get(publication.version),
            "published": publication.published,
            "links": [link for link in links if link.character == id],
        }
        for id, publication in site.store.versions.published().items()
    ]
    return page(
        "home.html",
        characters=sorted(characters, key=lambda each: each["id"] not in site.settings.characters),
        faults={link.id: fault(host, link) for link in links if not (link.closed or link.version)},
        by_link=site.store.conversations.counts("link"),
        by_character=site.store.conversations.counts("character"),
        origin=site.origin(request),
        private=site.settings.private,
        api_key=site.api_key,
    )


@router.get("/owner/characters/{id}/share")
def new_link(request: Request, id: str) -> Response:
    character = site_of(request).host.library.current(id).character
    return page(
        "share.html",
        id=id,
        character=character,
        variables=choices(character),
        debrief=usual_debrief(character),
        authored=isinstance(character, AuthoredCharacter),
    )


@router.get("/owner/conversations")
def conversations(request: Request, query: Annotated[Listing, Query()]) -> Response:
    store, filters = site_of(request).store, query.given()
    return page(
        "conversations.html",
        conversations=store.conversations.select(limit=query.limit, offset=query.offset, **filters),
        total=store.conversations.count(**filters),
        characters=store.versions.published(),
        links={link.id: link for link in store.links.all()},
        query=query,
        filters=urlencode(filters),
    )


@router.get("/owner/conversations/{id}")
def conversation(request: Request, id: str) -> Response:
    site, found = site_of(request), stored(request, id)
    return page(
        "conversation.html",
        conversation=found,
        version=site.store.versions.get(found.version),
        turns=site.store.conversations.turns(id),
        origin=site.origin(request),
    )
