"""A participant's talk, on the ordinary player's page.

Every system is reached by the same addresses, and the conversation's own id is never given out,
so that nothing here tells a character from a wizard.
"""

from __future__ import annotations

import time
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from greenroom.hosting.refusals import Conflict
from greenroom.hosting.speech import MAX_SECONDS
from greenroom.hosting.turns import MAX_CHARACTERS, Answer, receive
from greenroom.store import Link
from greenroom.studies.running import Step
from greenroom.studies.seats import Moment, Seat, holding_line
from greenroom.web import player_api
from greenroom.web.bodies import read_body, read_key
from greenroom.web.pages import page
from greenroom.web.site import site_of
from greenroom.web.studies.services import live_of

STEP = "/api/participants/{participant}/steps/{number}"
TALK = f"{STEP}/talk"

After = Annotated[int, Query(ge=0, le=10**9)]

router = APIRouter()


def talk_page(request: Request, step: Step, context: dict[str, Any]) -> Response:
    """The clock starts with the talk, so a page before it waits for the participant."""
    if not (step.answer and step.answer.conversation):
        return page("studies/begin.html", **context)
    seat = live_of(request).participant_seat(step.participant.id, step.number)
    turns = None if seat.answering else step.task.turns
    return page(
        "studies/talk.html",
        link=Link(id=context["api"], character="", max_seconds=step.task.seconds, max_turns=turns),
        character=seat.part,
        participant=step.participant.id,
        speech_seconds=MAX_SECONDS if site_of(request).recogniser else 0,
        max_characters=MAX_CHARACTERS,
        rate=list(map(step.task.question, step.task.rate)),
        **context,
    )


@router.post(TALK)
def begin_talk(request: Request, participant: str, number: int) -> dict[str, bool]:
    live = live_of(request)
    live.begin(live.runner.step(participant, number))
    return {"begun": True}


@router.get(TALK)
async def follow_talk(
    request: Request, participant: str, number: int, after: After = 0, revision: int | None = None
) -> dict[str, Any]:
    """With `revision`, the answer waits a few seconds for a later one."""
    seat = await _seat(request, participant, number)
    moment = await live_of(request).follow(seat, revision)
    return await run_in_threadpool(_shown, request, moment, after)


@router.post(f"{TALK}/turns")
async def take_turn(request: Request, participant: str, number: int) -> dict[str, Any]:
    seat, body = await _seat(request, participant, number), await read_body(request, player_api.Say)
    site_of(request).turn_rate.spend(participant)
    said = receive(body.text, body.alternatives, read_key(request))
    return _turn(request, seat, await live_of(request).say(seat, said))


@router.post(f"{TALK}/finish")
async def finish_talk(request: Request, participant: str, number: int) -> dict[str, Any]:
    live, seat = live_of(request), await _seat(request, participant, number)
    if not (await live.follow(seat, None)).turns:
        raise Conflict("Say something first.")
    await live.end(seat)
    return await follow_talk(request, participant, number)


@router.post(f"{TALK}/speech")
async def transcribe(request: Request, participant: str, number: int) -> player_api.Heard:
    return await player_api.transcribe(request, (await _seat(request, participant, number)).id)


async def _seat(request: Request, participant: str, number: int) -> Seat:
    return await run_in_threadpool(live_of(request).participant_seat, participant, number)


def _turn(request: Request, seat: Seat, answer: Answer) -> dict[str, Any]:
    shown, holding = player_api.shown_turn(request, answer), holding_line(answer.turn)
    if seat.answering:
        said = answer.turn.said
        lines = [{"id": "", "text": said, "media": None, "bml": ""}] if said else []
        shown |= {"said": answer.turn.reply, "text": said, "lines": lines}
    return shown | {"text": holding or shown["text"], "passing": bool(holding)}


def _shown(request: Request, moment: Moment, after: int) -> dict[str, Any]:
    seat, conversation, turns = moment.seat, moment.conversation, moment.turns
    deadline, ending = conversation.deadline, conversation.ending
    if seat.answering and ending in ("player", "character"):
        ending = "player" if ending == "character" else "character"
    return {
        **seat.part,
        "revision": conversation.revision,
        "turns": [_turn(request, seat, Answer(conversation, turn)) for turn in turns[after:]],
        "turns_left": moment.turns_left,
        "seconds_left": deadline and round(max(deadline - time.time(), 0), 1),
        "ending": ending,
        "may_finish": bool(turns),
        "notice": "" if ending else live_of(request).notice(seat),
    }
