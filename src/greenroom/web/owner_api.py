"""The owner's API, which the owner's pages use too. The guard asks for the login."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, ConfigDict, Field
from starlette.responses import Response

from greenroom.character import Value
from greenroom.hosting import export
from greenroom.hosting.host import MAX_TURNS
from greenroom.hosting.refusals import NotFound
from greenroom.hosting.sharing import DebriefSetting, set_debrief, share
from greenroom.store import Link, StoredConversation
from greenroom.store.records import as_row
from greenroom.web.downloads import TYPES, download
from greenroom.web.site import site_of

router = APIRouter(prefix="/owner/api", tags=["Owner"])


class NewLink(BaseModel):
    model_config = ConfigDict(extra="forbid")

    character: str = Field(max_length=200)
    label: str = Field("", max_length=200, description="Players do not see it.")
    conditions: list[dict[str, Value]] = Field(
        [{}], min_length=1, max_length=256, description="Sets of variables, given out evenly."
    )
    keep_version: bool = Field(False, description="Stay on today's version after later edits.")
    max_turns: int | None = Field(None, ge=1, le=MAX_TURNS)
    max_seconds: int | None = Field(None, ge=1, le=366 * 86_400)
    completion_url: str | None = Field(
        None, max_length=2000, description="{participant} and {conversation} are filled in."
    )
    ask_participant: bool = Field(False, description="Ask for an id if the address has none.")
    one_attempt: bool = Field(False, description="One conversation for each participant id.")
    debrief: DebriefSetting | None = Field(None, description="Left out: as the character says.")


class LinkChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    closed: bool | None = Field(None, description="It starts no conversations. Begun ones go on.")
    debrief: DebriefSetting | None = Field(None, description="`released` shows held debriefs.")


class Filters(BaseModel):
    character: str | None = None
    link: str | None = None
    participant: str | None = None

    def given(self) -> dict[str, Any]:
        """A form sends an empty field for "any"."""
        return {name: value for name in Filters.model_fields if (value := getattr(self, name))}


class Listing(Filters):
    limit: int = Field(50, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=10**9)


class Export(Filters):
    format: Literal["jsonl", "csv", "xlsx"] = "jsonl"


@router.get("/characters")
def list_characters(request: Request) -> list[dict[str, Any]]:
    """Each character's published version."""
    return [as_row(each) for each in site_of(request).store.versions.published().values()]


@router.get("/links")
def list_links(request: Request) -> list[dict[str, Any]]:
    return [_link(request, link) for link in site_of(request).store.links.all()]


@router.post("/links", status_code=201)
def make_link(request: Request, body: NewLink) -> dict[str, Any]:
    host = site_of(request).host
    version = host.library.current(body.character).version.id if body.keep_version else None
    link = Link(version=version, **body.model_dump(exclude={"keep_version", "debrief"}))
    return _link(request, share(host, link, body.debrief))


@router.patch("/links/{id}")
def change_link(request: Request, id: str, body: LinkChange) -> dict[str, Any]:
    host = site_of(request).host
    if body.closed is not None:
        host.store.links.update(id, closed=body.closed)
    if body.debrief:
        set_debrief(host.store, id, body.debrief)
    return _link(request, host.link(id))


@router.get("/conversations")
def list_conversations(
    request: Request, query: Annotated[Listing, Query()]
) -> list[dict[str, Any]]:
    """Newest first."""
    conversations = site_of(request).store.conversations
    found = conversations.select(limit=query.limit, offset=query.offset, **query.given())
    return [export.summary(each) for each in found]


@router.get("/conversations/{id}")
def read_conversation(request: Request, id: str) -> dict[str, Any]:
    """With every turn's acts, confidence, reasons and times."""
    turns = site_of(request).store.conversations.turns(id)
    return export.summary(stored(request, id)) | {"turns": [as_row(turn) for turn in turns]}


@router.delete("/conversations/{id}")
def delete_conversation(request: Request, id: str) -> dict[str, int]:
    return {"deleted": site_of(request).store.conversations.delete("id", stored(request, id).id)}


@router.delete("/participants")
def delete_participant(request: Request, participant: str) -> dict[str, int]:
    """Erase all of a participant's conversations and study answers."""
    deleted, studies = site_of(request).store.delete_participant(participant)
    return {"deleted": deleted, "studies": studies}


@router.get(
    "/export",
    response_class=Response,
    responses={200: {"content": {kind: {} for kind in TYPES.values()}}},
)
def export_conversations(request: Request, query: Annotated[Export, Query()]) -> Response:
    found = export.dialogues(site_of(request).store, **query.given())
    return download(f"conversations.{query.format}", partial(export.write, found))


def stored(request: Request, id: str) -> StoredConversation:
    if (conversation := site_of(request).store.conversations.get(id)) is None:
        raise NotFound("There is no such conversation. It may have been deleted.")
    return conversation


def _link(request: Request, link: Link) -> dict[str, Any]:
    return as_row(link) | {"url": f"{site_of(request).origin(request)}/play/{link.id}"}
