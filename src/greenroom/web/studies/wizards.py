"""The wizard's lobby and console. Their link is a key of its own, so a wizard needs no login."""

from __future__ import annotations

import time
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from greenroom.hosting.turns import MAX_CHARACTERS, receive
from greenroom.studies.running import terms_of
from greenroom.studies.seats import Seat, holding_line
from greenroom.web.bodies import MAX_NAME, read_body, read_key
from greenroom.web.pages import page
from greenroom.web.studies.services import live_of, runner_of
from greenroom.web.studies.talks import After

TALK = "/api/wizards/{key}/talks/{id}"

router = APIRouter()


class Taking(BaseModel):
    wizard: str = Field(pattern=r"\S", max_length=MAX_NAME)


class Replying(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = ""
    act: str | None = Field(None, max_length=1000)


@router.get("/wizard/{key}")
def lobby(request: Request, key: str) -> Response:
    terms = terms_of(runner_of(request).study("wizard_key", key))
    return page("studies/lobby.html", key=key, terms=terms)


@router.get("/wizard/{key}/{id}")
def console(request: Request, key: str, id: str) -> Response:
    return page(
        "studies/console.html",
        key=key,
        api=TALK.format(key=key, id=id),
        cast=live_of(request).wizard_seat(key, id).cast,
        max_characters=MAX_CHARACTERS,
    )


@router.get("/api/wizards/{key}/talks")
def list_talks(request: Request, key: str) -> dict[str, Any]:
    return {"talks": live_of(request).lobby(key)}


@router.post(f"{TALK}/take")
async def take_talk(request: Request, key: str, id: str) -> dict[str, bool]:
    seat, body = await _seat(request, key, id), await read_body(request, Taking)
    await run_in_threadpool(live_of(request).take, seat, body.wizard.strip())
    return {"taken": True}


@router.get(TALK)
async def follow_talk(
    request: Request, key: str, id: str, after: After = 0, revision: int | None = None
) -> dict[str, Any]:
    seat = await _seat(request, key, id)
    moment = await live_of(request).follow(seat, revision)
    conversation, waiting = moment.conversation, moment.unanswered()
    shown = [
        {"number": t.number, "said": t.said, "reply": t.reply, "holding": holding_line(t)}
        for t in moment.turns[after:]
    ]
    return {
        "revision": conversation.revision,
        "ending": conversation.ending,
        "turns": shown,
        "turns_left": moment.turns_left,
        "waited": time.time() - waiting[0].received if waiting else None,
    }


@router.get(f"{TALK}/suggestions")
def suggestions(request: Request, key: str, id: str, q: str = "") -> dict[str, Any]:
    live = live_of(request)
    return {"suggestions": live.suggest(live.wizard_seat(key, id), q)}


@router.post(f"{TALK}/replies")
async def reply(request: Request, key: str, id: str) -> dict[str, int]:
    seat, body = await _seat(request, key, id), await read_body(request, Replying)
    said = receive(body.text.strip(), key=read_key(request))
    return {"number": (await live_of(request).say(seat, said, body.act)).turn.number}


@router.post(f"{TALK}/end")
async def end_talk(request: Request, key: str, id: str) -> dict[str, bool]:
    await live_of(request).end(await _seat(request, key, id))
    return {"ended": True}


async def _seat(request: Request, key: str, id: str) -> Seat:
    return await run_in_threadpool(live_of(request).wizard_seat, key, id)
