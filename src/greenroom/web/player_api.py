"""The REST API of players and game engines. It gives out text, and nothing of how it was chosen."""

from __future__ import annotations

import mimetypes
import time
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import FileResponse, JSONResponse, Response

from greenroom.hosting.refusals import Ended, NotFound, Refusal
from greenroom.hosting.sharing import completion_url
from greenroom.hosting.turns import MAX_CHARACTERS, Answer, receive
from greenroom.store import StoredConversation
from greenroom.store.records import Ending
from greenroom.web.bodies import MAX_NAME, documented, read_body, read_key
from greenroom.web.site import address_of, site_of

# Whoever repeats a start's key gets its conversation, so that key must be hard to guess.
_SHORTEST_START_KEY = 16
_BINARY = {"schema": {"type": "string", "format": "binary"}}

router = APIRouter(tags=["Conversations"])


class Start(BaseModel):
    """Give a share link's id. Without one, the API key is needed, except on plain loopback."""

    model_config = ConfigDict(extra="forbid")

    link: str | None = Field(None, max_length=MAX_NAME)
    participant: str | None = Field(None, max_length=MAX_NAME)
    character: str | None = Field(None, max_length=MAX_NAME, description="If several are served.")
    seed: int | None = Field(None, ge=0, lt=2**53, description="Not with a link.")


class Say(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(json_schema_extra={"maxLength": MAX_CHARACTERS})
    alternatives: list[str] = Field(
        [], max_length=9, description="A speech recogniser's other guesses, best first."
    )


class Line(BaseModel):
    id: str = Field(description="Opaque, and the same whenever the character says this line.")
    text: str
    media: str | None = Field(description="The address of its recording.")
    bml: str = Field(description="A BML 1.0 block for an animated body.")


class Turn(BaseModel):
    number: int
    said: str | None = Field(description="The player's words.")
    text: str | None = Field(description="The character's reply.")
    lines: list[Line]
    closed: bool = Field(description="Goodbyes were said. The player may finish or go on.")
    ended: bool = Field(description="This was the last turn.")


class Conversation(BaseModel):
    id: str = Field(description="Whoever knows it can read and continue the conversation.")
    name: str
    player: str
    scene: str
    turns: list[Turn]
    turns_left: int | None
    seconds_left: float | None
    ending: Ending | None = Field(description="Null while the conversation goes on.")
    completion_url: str | None = Field(description="Given once it has ended.")


class Heard(BaseModel):
    text: str


@router.post(
    "/api/conversations",
    status_code=201,
    response_model=Conversation,
    openapi_extra=documented(Start, shortest_key=_SHORTEST_START_KEY),
)
async def start_conversation(request: Request) -> Response:
    site, key = site_of(request), read_key(request, _SHORTEST_START_KEY)
    body = await read_body(request, Start) if await request.body() else Start.model_validate({})
    if not request.scope["local"]:
        site.start_rate.spend(address_of(request))

    def start() -> StoredConversation:
        if body.link is None:
            site.require_key(request)
            return site.host.start(
                site.clients.choose(body.character),
                variables=site.settings.variables,
                seed=body.seed,
                key=key,
                participant=body.participant,
            )
        if body.character is not None or body.seed is not None:
            raise Refusal("A link fixes the character and the seed. Leave them out.")
        return site.host.enter(body.link, body.participant, key)

    return await run_in_threadpool(lambda: _shown(request, start(), status=201))


@router.post(
    "/api/conversations/{id}/turns",
    response_model=Turn,
    openapi_extra=documented(Say, shortest_key=1),
)
async def take_turn(request: Request, id: str) -> Response:
    """The turn is on disk before it is answered."""
    site, body = site_of(request), await read_body(request, Say)
    site.turn_rate.spend(id[:MAX_NAME])
    answer = await site.host.say(id, receive(body.text, body.alternatives, read_key(request)))
    return JSONResponse(shown_turn(request, answer))


@router.get("/api/conversations/{id}", response_model=Conversation)
def get_conversation(
    request: Request, id: str, after: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> Response:
    """`after` leaves out the turns up to that number."""
    return _shown(request, site_of(request).host.conversation(id), after)


@router.post("/api/conversations/{id}/finish", response_model=Conversation)
def finish_conversation(request: Request, id: str) -> Response:
    """End the conversation for good. Doing so again changes nothing."""
    return _shown(request, site_of(request).host.finish(id))


@router.post(
    "/api/conversations/{id}/speech",
    openapi_extra={"requestBody": {"required": True, "content": {"audio/wav": _BINARY}}},
)
async def transcribe(request: Request, id: str) -> Heard:
    """The words in a recording: WAV, WebM, Ogg, MP4, MP3 or FLAC. This does not take a turn."""
    site = site_of(request)
    if site.recogniser is None:
        raise NotFound("This server was started without --speech.")
    site.turn_rate.spend(id[:MAX_NAME])
    conversation = await run_in_threadpool(site.host.conversation, id)
    if conversation.ending:
        raise Ended("This conversation has ended.")
    edition = await run_in_threadpool(site.host.library.edition, conversation.version)
    return Heard(text=await site.recogniser.hear(await request.body(), edition.character))


@router.get("/media/{version}/{name}", response_class=FileResponse)
def get_recording(request: Request, version: str, name: str) -> Response:
    """A line's audio or video, at the address that the line gave."""
    host = site_of(request).host
    edition = host.library.edition(version)
    path = host.library.file(edition, host.veil.recording(edition, name))
    kind = mimetypes.guess_type(path.name)[0] or ""
    playable = kind.startswith(("audio/", "video/"))
    return FileResponse(path, media_type=kind if playable else "application/octet-stream")


def shown_turn(request: Request, answer: Answer) -> dict[str, Any]:
    conversation, turn = answer
    return {
        "number": turn.number,
        "said": turn.said,
        "text": turn.reply,
        "lines": site_of(request).lines(request, answer),
        "closed": turn.closed,
        "ended": conversation.ending is not None and turn.number == conversation.turns,
    }


def _shown(
    request: Request, conversation: StoredConversation, after: int = 0, status: int = 200
) -> Response:
    host = site_of(request).host
    character = host.library.edition(conversation.version).character
    turns = host.store.conversations.turns(conversation.id, after) if conversation.turns else []
    link = host.link(conversation.link) if conversation.link and conversation.ending else None
    limit, deadline = conversation.max_turns, conversation.deadline
    shown = {
        "id": conversation.id,
        "name": character.name,
        "player": character.player,
        "scene": character.scene,
        "turns": [shown_turn(request, Answer(conversation, turn)) for turn in turns],
        "turns_left": limit and limit - conversation.turns,
        "seconds_left": deadline and round(max(deadline - time.time(), 0), 1),
        "ending": conversation.ending,
        "completion_url": link and completion_url(link, conversation),
    }
    return JSONResponse(shown, status)
