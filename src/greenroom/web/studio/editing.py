"""Reading, changing and publishing a draft."""

from __future__ import annotations

from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse, Response

from greenroom.store.inbox import TurnKey
from greenroom.studio.edits import Edit
from greenroom.web.bodies import MAX_NAME
from greenroom.web.studio.opening import API, studio_of

router = APIRouter(prefix=API + "/{id}")


class Review(BaseModel):
    turns: list[TurnKey] = Field(max_length=5000)
    decision: Literal["linked", "fact", "offtopic", "dismissed"]


class Edits(BaseModel):
    edits: list[Edit] = Field([], max_length=1000)
    review: Review | None = None
    """The players' turns that these edits deal with."""


class Change(BaseModel):
    revision: str
    """The one that the page has seen."""
    text: str = ""
    version: str = ""
    note: str = Field("", max_length=MAX_NAME)


class Revert(BaseModel):
    revision: str
    earlier: str
    review: Review | None = None
    redo: bool = False


@router.get("")
def read_draft(request: Request, id: str) -> Response:
    return JSONResponse(studio_of(request).view(id))


@router.get("/state")
def read_state(request: Request, id: str) -> dict[str, Any]:
    studio = studio_of(request)
    return studio.state(id, studio.bench(id).draft())


@router.post("/edits")
def edit_draft(request: Request, id: str, body: Edits) -> Response:
    studio = studio_of(request)
    before, draft, place = studio.bench(id).edit(body.edits)
    if body.review:
        studio.inbox.decide(body.review.turns, body.review.decision)
    return JSONResponse(studio.view(id, draft) | {"before": before, "place": place})


@router.post("/revert")
def revert_draft(request: Request, id: str, body: Revert) -> Response:
    studio = studio_of(request)
    draft = studio.bench(id).revert(body.revision, body.earlier)
    if body.review and body.redo:
        studio.inbox.decide(body.review.turns, body.review.decision)
    elif body.review:
        studio.inbox.reopen(body.review.turns)
    return JSONResponse(studio.view(id, draft))


@router.get("/text")
def read_draft_text(request: Request, id: str) -> dict[str, str]:
    snapshot = studio_of(request).bench(id).draft().snapshot
    return {"text": snapshot.text, "revision": snapshot.revision}


@router.post("/text")
def write_draft_text(request: Request, id: str, body: Change) -> Response:
    studio = studio_of(request)
    draft = studio.bench(id).replace(body.revision, body.text)
    return JSONResponse(studio.view(id, draft) | {"before": body.revision})


@router.post("/publish")
def publish_draft(request: Request, id: str, body: Change) -> dict[str, Any]:
    from greenroom.studio import publishing

    studio = studio_of(request)
    return publishing.publish(studio.host, studio.bench(id), body.revision, body.note)


@router.get("/versions")
def list_versions(request: Request, id: str) -> dict[str, Any]:
    from greenroom.studio import publishing

    studio = studio_of(request)
    return {"versions": publishing.history(studio.host, studio.bench(id))}


@router.post("/restore")
def restore_version(request: Request, id: str, body: Change) -> Response:
    from greenroom.studio import publishing

    studio = studio_of(request)
    draft = publishing.restore(studio.host, studio.bench(id), body.revision, body.version)
    return JSONResponse(studio.view(id, draft) | {"before": body.revision})


@router.post("/republish")
def republish_version(request: Request, id: str, body: Change) -> Response:
    from greenroom.studio import publishing

    studio = studio_of(request)
    publishing.republish(studio.host, studio.bench(id), body.version)
    return JSONResponse(studio.view(id))
