"""A participant's way through a study: consent, one page at a time, and the completion code."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from greenroom.hosting.refusals import Refusal
from greenroom.hosting.sharing import participant_in
from greenroom.studies.browsing import Sorting, browse
from greenroom.studies.forms import MAX_CHOSEN, form_of, next_step, save, talk_has_ended
from greenroom.studies.questions import MAX_COMMENT
from greenroom.studies.running import terms_of
from greenroom.web.bodies import MAX_NAME, read_body, read_key
from greenroom.web.pages import page
from greenroom.web.site import address_of, site_of
from greenroom.web.studies.services import runner_of
from greenroom.web.studies.talks import STEP, talk_page

# Whoever repeats the key gets the same participant, so it must be hard to guess.
_SHORTEST_KEY = 16
_PAGES = {"reorder": "studies/reorder.html", "selection": "studies/selection.html"}

router = APIRouter()


class Joining(BaseModel):
    model_config = ConfigDict(extra="forbid")

    consent: Literal[True]
    participant: str | None = Field(None, max_length=MAX_NAME)


class Saving(BaseModel):
    model_config = ConfigDict(extra="forbid")

    given: dict[str, Any]
    done: bool = False


class Browsing(BaseModel):
    sort: Sorting = "model"
    q: str = ""
    chosen: list[int] = Field([], max_length=MAX_CHOSEN)
    count: int = Field(50, ge=1, le=100_000)


@router.get("/study/{link}")
def consent(request: Request, link: str) -> Response:
    """Opening the page stores nothing."""
    study = runner_of(request).study("link", link)
    participant = participant_in(request.query_params) or ""
    return page("studies/consent.html", study=study, terms=terms_of(study), participant=participant)


@router.post("/api/studies/{link}/participants", status_code=201)
async def join(request: Request, link: str) -> dict[str, str]:
    body, key = await read_body(request, Joining), read_key(request, _SHORTEST_KEY)
    if key is None:
        raise Refusal("Send an Idempotency-Key header, such as a UUID.")
    if not request.scope["local"]:
        site_of(request).start_rate.spend(address_of(request))
    participant = await run_in_threadpool(runner_of(request).join, link, body.participant, key)
    return {"id": participant.id, "page": f"/study/page/{participant.id}"}


@router.get("/study/page/{participant}")
def current_page(request: Request, participant: str) -> Response:
    runner = runner_of(request)
    if (step := next_step(runner, participant)) is None:
        study, person = runner.participant(participant)
        code, onward = runner.completion(study, person)
        return page("studies/thanks.html", terms=terms_of(study), code=code, onward=onward)
    context: dict[str, Any] = {
        "terms": terms_of(step.study),
        "api": STEP.format(participant=participant, number=step.number),
        "number": step.number + 1,
        "total": len(step.participant.steps),
        "instructions": step.task.instructions,
        "given": step.answer.given if step.answer else {},
    }
    if step.screen.cast and not talk_has_ended(runner, step):
        return talk_page(request, step, context)
    chosen = context["given"].get("replies", ()) if step.task.pool else ()
    if step.screen.cast:
        context["instructions"] = "Now tell us about the conversation that you have just had."
    return page(
        _PAGES.get(step.task.kind, "studies/form.html"),
        form=form_of(runner, step),
        stepwise=step.task.stepwise,
        chosen=[(place, step.task.pool[place]) for place in chosen],
        max_comment=MAX_COMMENT,
        **context,
    )


@router.post(STEP)
async def save_answer(request: Request, participant: str, number: int) -> dict[str, bool]:
    runner, body = runner_of(request), await read_body(request, Saving)
    await run_in_threadpool(
        lambda: save(runner, runner.step(participant, number), body.given, done=body.done)
    )
    return {"saved": True}


@router.get(f"{STEP}/replies")
def list_replies(
    request: Request, participant: str, number: int, query: Annotated[Browsing, Query()]
) -> dict[str, Any]:
    step = runner_of(request).step(participant, number)
    return {"replies": browse(step, query.sort, query.q, query.chosen, query.count)}
