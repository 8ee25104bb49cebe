"""OpenAI's chat completions. Only the user's messages count; all others are ignored."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse, Response

from greenroom.store.records import new_id
from greenroom.web.bodies import MAX_NAME, documented, read_body
from greenroom.web.site import site_of

router = APIRouter(prefix="/v1", tags=["OpenAI clients"])


class Part(BaseModel):
    type: str = "text"
    text: str | None = None


class Message(BaseModel):
    role: str
    content: str | list[Part] | None = None

    def words(self) -> str:
        if isinstance(self.content, list):
            return " ".join(part.text for part in self.content if part.text)
        return self.content or ""


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class Completion(BaseModel):
    model: str | None = Field(None, max_length=MAX_NAME, description="A character's id.")
    messages: list[Message]
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    user: str | None = Field(None, max_length=MAX_NAME, description="Kept as the participant id.")
    safety_identifier: str | None = Field(None, max_length=MAX_NAME, description="As `user`.")
    n: int | None = Field(None, ge=1, le=1, description="A character gives one reply.")
    seed: int | None = Field(None, ge=-(2**63), lt=2**63)


@router.get("/models")
async def list_models(request: Request) -> dict[str, Any]:
    site = site_of(request)
    site.require_key(request)
    return {"object": "list", "data": [_model(id) for id in site.clients.characters]}


@router.get("/models/{id}")
async def get_model(request: Request, id: str) -> dict[str, Any]:
    site = site_of(request)
    site.require_key(request)
    return _model(site.clients.choose(id))


@router.post(
    "/chat/completions",
    openapi_extra=documented(Completion),
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def complete_chat(request: Request) -> Response:
    """Usage is counted in words. `greenroom` holds the lines, and whether the talk is over."""
    site = site_of(request)
    site.require_key(request)
    body = await read_body(request, Completion)
    character = site.clients.choose(body.model)
    texts = [message.words() for message in body.messages if message.role == "user"]
    participant = body.user or body.safety_identifier
    answer = await site.clients.say_after(character, texts, participant, body.seed or 0)
    conversation, turn = answer
    text = turn.reply or ""
    head = {"id": f"chatcmpl-{new_id()}", "created": int(turn.answered), "model": character}
    heard, said = len(texts[-1].split()), len(text.split())
    usage = {"prompt_tokens": heard, "completion_tokens": said, "total_tokens": heard + said}
    lines, ended = site.lines(request, answer), conversation.ending is not None
    extra = {"greenroom": {"lines": lines, "closed": turn.closed, "ended": ended}}
    if not body.stream:
        choice = _choice("stop", message={"role": "assistant", "content": text, "refusal": None})
        return JSONResponse(head | {"object": "chat.completion", "usage": usage} | choice | extra)
    chunks = list(_chunks(text, extra))
    if body.stream_options and body.stream_options.include_usage:
        chunks = [*(chunk | {"usage": None} for chunk in chunks), {"choices": [], "usage": usage}]
    events = [json.dumps(head | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks]
    stream = "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"])
    return Response(stream, media_type="text/event-stream")


def _model(id: str) -> dict[str, Any]:
    return {"id": id, "object": "model", "created": 0, "owned_by": "greenroom"}


def _choice(finish: str | None, **content: Any) -> dict[str, Any]:
    return {"choices": [{"index": 0, **content, "logprobs": None, "finish_reason": finish}]}


def _chunks(text: str, extra: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield _choice(None, delta={"role": "assistant", "content": ""})
    for sentence in re.split(r"(?<=[.!?] )", text):
        yield _choice(None, delta={"content": sentence})
    yield _choice("stop", delta={}) | extra
