"""Rasa's REST channel."""

from __future__ import annotations

import json
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse, Response

from greenroom.hosting.turns import receive
from greenroom.web.bodies import MAX_NAME, documented, read_body, read_key
from greenroom.web.site import site_of

router = APIRouter(tags=["Rasa clients"])

_RESTARTS = ("/restart", "/session_start")


class Incoming(BaseModel):
    sender: (
        Annotated[str, Field(max_length=MAX_NAME)]
        | Annotated[int, Field(ge=-(2**63), lt=2**64)]
        | None
    ) = Field(None, description="Left out, it is `default`.")
    message: str = Field(description="/restart and /session_start end the sender's conversation.")
    metadata: dict[str, Any] | None = Field(None, description='{"lines": true} asks for `custom`.')


class Outgoing(BaseModel):
    recipient_id: str
    text: str
    custom: dict[str, Any] = Field(
        {}, description="lines, closed and ended: on request, or if a line has media or BML."
    )


_ROUTE: dict[str, Any] = {
    "response_model": list[Outgoing],
    "openapi_extra": documented(Incoming, shortest_key=1),
    "responses": {200: {"content": {"text/event-stream": {}}}},
}


@router.post("/webhooks/rest/webhook", **_ROUTE)
async def send_message(request: Request) -> Response:
    """A sender has one conversation with a character, which outlasts the server.

    With `?stream=true`, each message is a line of JSON.
    """
    return await _answer(request, None)


@router.post("/characters/{character}/webhooks/rest/webhook", **_ROUTE)
async def send_message_to(request: Request, character: str) -> Response:
    """The same, for one of several characters."""
    return await _answer(request, character)


@router.get("/webhooks/rest/")
@router.get("/webhooks/rest", include_in_schema=False)
@router.get("/characters/{character}/webhooks/rest/", include_in_schema=False)
async def check_channel() -> dict[str, str]:
    return {"status": "ok"}


async def _answer(request: Request, name: str | None) -> Response:
    messages = await _messages(request, name)
    if request.query_params.get("stream", "").lower() != "true":
        return JSONResponse(messages)
    # Rasa calls this an event stream, though its lines have no `data:` before them.
    lines = "".join(f"{json.dumps(message)}\n" for message in messages)
    return Response(lines, media_type="text/event-stream")


async def _messages(request: Request, name: str | None) -> list[dict[str, Any]]:
    site = site_of(request)
    site.require_key(request)
    body = await read_body(request, Incoming)
    character, sender = (
        site.clients.choose(name),
        "default" if body.sender is None else str(body.sender),
    )
    if body.message.strip() in _RESTARTS:
        await run_in_threadpool(site.clients.restart, character, sender)
        return []
    said = receive(body.message, key=read_key(request))
    conversation, turn = answer = await site.clients.say_as(character, sender, said)
    message: dict[str, Any] = {"recipient_id": sender, "text": turn.reply}
    wanted = (body.metadata or {}).get("lines")
    if wanted or any("media" in line or "bml" in line for line in turn.lines):
        lines, ended = site.lines(request, answer), conversation.ending is not None
        message["custom"] = {"lines": lines, "closed": turn.closed, "ended": ended}
    return [message]
