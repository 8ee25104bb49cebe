"""Rehearsal, checks, the inbox and suggestions: all that tells an author what to change."""

from __future__ import annotations

from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel
from starlette.responses import JSONResponse, Response

from greenroom.studio.rehearsal import Talk
from greenroom.web.downloads import report_page
from greenroom.web.studio.opening import API, studio_of

router = APIRouter(prefix=API + "/{id}")


class Asking(BaseModel):
    act: str
    player: bool = True
    secrets: bool = False
    """The author agrees that a secret's words go to the model."""
    text: str = ""


@router.post("/rehearsal")
def rehearse_draft(request: Request, id: str, talk: Talk) -> Response:
    return JSONResponse(studio_of(request).rehearse(id, talk))


@router.get("/checkup")
def check_draft(request: Request, id: str) -> Response:
    return JSONResponse(studio_of(request).checkup(id))


@router.get("/picture.svg")
def draw_draft(request: Request, id: str, chart: str = "") -> Response:
    headers = {"Content-Security-Policy": "default-src 'none'"}
    return Response(studio_of(request).picture(id, chart), 200, headers, "image/svg+xml")


@router.get("/tests")
def run_tests(request: Request, id: str) -> dict[str, Any]:
    return {"tests": studio_of(request).run_tests(id)}


@router.post("/tests", status_code=201)
def save_test(request: Request, id: str, talk: Talk) -> dict[str, str]:
    return studio_of(request).save_test(id, talk)


@router.get("/inbox")
def read_inbox(request: Request, id: str) -> Response:
    return JSONResponse(studio_of(request).utterances(id))


@router.get("/progress")
def read_progress(request: Request, id: str) -> Response:
    return JSONResponse(studio_of(request).progress(id))


@router.get("/gain")
def show_gain(request: Request, id: str) -> Response:
    return report_page(studio_of(request).gain(id))


@router.post("/questions")
def generate_questions(request: Request, id: str, body: Asking) -> dict[str, Any]:
    from greenroom.studio import suggesting

    return {"texts": suggesting.generated_questions(studio_of(request).bench(id), body.act)}


@router.get("/drafts")
def list_model_drafts(request: Request, id: str) -> dict[str, Any]:
    from greenroom.studio import suggesting

    return {"drafts": suggesting.unreviewed(studio_of(request).bench(id))}


@router.post("/drafts")
def ask_model(request: Request, id: str, body: Asking) -> dict[str, Any]:
    from greenroom.studio import suggesting

    bench = studio_of(request).bench(id)
    suggesting.ask_model(bench, body.act, player=body.player, secrets=body.secrets)
    return list_model_drafts(request, id)


@router.post("/drafts/release")
def release_model_draft(request: Request, id: str, body: Asking) -> dict[str, Any]:
    from greenroom.studio import suggesting

    suggesting.release(studio_of(request).bench(id), body.act, body.text)
    return list_model_drafts(request, id)
