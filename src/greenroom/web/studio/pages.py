"""The list of characters, the ways to start one, and the editor."""

from __future__ import annotations

import json
from typing import Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.responses import Response

from greenroom.domain.schema import MAX_TEXT
from greenroom.errors import Problem
from greenroom.studio.uploads import Upload, read_transcripts
from greenroom.web.bodies import MAX_NAME
from greenroom.web.pages import page
from greenroom.web.site import site_of
from greenroom.web.studio import assets
from greenroom.web.studio.opening import API, studio_of

router = APIRouter()


class Start(BaseModel):
    source: Literal["blank", "template", "copy", "files", "transcripts", "description"] = "blank"
    name: str = Field("", max_length=MAX_NAME)
    player: str = Field("", max_length=MAX_NAME)
    scene: str = Field("", max_length=MAX_TEXT)
    template: str = ""
    files: list[Upload] = []
    role: str = ""
    fallback: bool = False


@router.get("/owner/studio")
def list_drafts(request: Request) -> Response:
    from greenroom.studio.suggesting import endpoint_in_words

    studio = studio_of(request)
    return page(
        "studio/home.html",
        characters=studio.characters(),
        outside=studio.outside(),
        templates=studio.templates(),
        folder=studio.project.folder,
        endpoint=endpoint_in_words(),
    )


@router.get("/owner/studio/{id}")
def open_editor(request: Request, id: str) -> Response:
    from greenroom.studio.suggesting import endpoint_in_words

    site = site_of(request)
    setup = {
        "origin": site.origin(request),
        "private": site.settings.private,
        "endpoint": endpoint_in_words(),
    }
    # The template's own JSON would sort the keys, and with them the facts.
    text = json.dumps(studio_of(request).view(id))
    return page(
        "studio/editor.html",
        id=id,
        text=text,
        setup=setup,
        static=assets.address(),
        modules=assets.modules(),
    )


@router.post(API, status_code=201)
def start_character(request: Request, body: Start) -> dict[str, Any]:
    starter = studio_of(request).starter()
    notes: list[Problem] = []
    match body.source:
        case "blank":
            path = starter.blank(body.name, body.player, body.scene)
        case "template":
            path = starter.template(body.template, body.name)
        case "copy":
            path = starter.copy(body.template)
        case "files":
            path, notes = starter.imported(body.files, body.name)
        case "transcripts":
            path, notes = starter.transcripts(
                body.files, body.role, body.name, fallback=body.fallback
            )
        case "description":
            path, notes = starter.described(body.scene, body.name)
    return {"id": path.stem, "url": f"/owner/studio/{quote(path.stem)}", "notes": notes}


@router.post(f"{API}-speakers")
def list_speakers(body: Start) -> dict[str, Any]:
    return {"speakers": read_transcripts(body.files).speakers().most_common(50)}
