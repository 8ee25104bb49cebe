"""What a participant is shown of a screen, and which answers to it are accepted.

Nothing that is made here holds a system's name, a dialogue's id or a turn's real place.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from greenroom.hosting.refusals import Conflict, Refusal
from greenroom.store import StoredTurn
from greenroom.store.tables import storable
from greenroom.studies.plan import Ask, Task, ask_about
from greenroom.studies.questions import Question
from greenroom.studies.running import Runner, Step

MAX_CHOSEN = 100

Field = tuple[str, Question]
"""A question, and the key of its answer."""


@dataclass(frozen=True, slots=True)
class Row:
    """A turn, and the questions about it."""

    speaker: str
    text: str
    other: bool
    """It is not by the speaker under study."""
    fields: list[Field]


@dataclass(frozen=True, slots=True)
class Form:
    rows: list[Row] = field(default_factory=list)
    replies: list[Row] = field(default_factory=list)
    """What might be said next, in an order of this participant's own."""
    closing: list[Field] = field(default_factory=list)

    @property
    def fields(self) -> dict[str, Question]:
        within = [each for row in (*self.rows, *self.replies) for each in row.fields]
        return dict([*within, *self.closing])


def form_of(runner: Runner, step: Step) -> Form:
    task, screen = step.task, step.screen
    about: dict[tuple[int | None, str | None], list[Field]] = defaultdict(list)
    for ask in screen.asks:
        about[ask.turn, ask.reply].append((ask.key, task.question(ask.question)))
    if screen.cast:
        return Form(_talk_rows(runner, step), [], about[None, None])
    turns = task.shown(screen)
    role = task.roles[screen.source] if task.roles and screen.source is not None else ""
    left = role or (turns[0].speaker if turns else "")
    rows = [
        Row(task.names.get(t.speaker, t.speaker), t.text, t.speaker != left, about[at, None])
        for at, t in zip(screen.turns, turns, strict=True)
        if t.text.strip()
    ]
    replies = [
        Row(role, text, False, each) for (_, text), each in about.items() if text is not None
    ]
    own = f"{step.participant.id}:{step.number}:"
    replies.sort(key=lambda row: sha256((own + row.fields[0][0]).encode()).digest())
    return Form(rows, replies, about[None, None])


def reply_asks(task: Task, system: str, turns: Sequence[StoredTurn], partner: bool) -> list[Ask]:
    """The questions about each thing that the other side of a talk said, by its stored number."""
    questions = list(map(task.question, task.rate))
    heard = (turn.number for turn in turns if (turn.said if partner else turn.reply))
    return [ask for number in heard for ask in ask_about(number, questions, system)]


def is_partner(runner: Runner, step: Step) -> bool:
    """Whether the participant has the character's side of this step's talk."""
    if not (step.screen.cast and step.screen.cast.mode == "partner"):
        return False
    talk = step.answer and step.answer.conversation and runner.talks.get(step.answer.conversation)
    return bool(talk and talk.player != step.participant.id)


def talk_has_ended(runner: Runner, step: Step) -> bool:
    id = step.answer and step.answer.conversation
    conversation = runner.host.store.conversations.get(id) if id else None
    return bool(conversation and conversation.ending)


def next_step(runner: Runner, participant: str) -> Step | None:
    """The participant's screen now. A talk that has ended and has no questions is passed."""
    while (step := runner.current(participant)) and step.screen.cast:
        if not talk_has_ended(runner, step) or form_of(runner, step).fields:
            break
        save(runner, step, {}, done=True)
    return step


def save(runner: Runner, step: Step, given: dict[str, Any], *, done: bool) -> None:
    """Keep a draft, or with `done` the answer. Sending an answer again changes nothing."""
    if step.answer and step.answer.done:
        return
    misses = 0
    if step.task.kind == "reorder":
        given = {"order": _order(given.get("order"), len(step.screen.turns))}
    elif step.task.kind == "selection":
        given = {"replies": _chosen(step, given.get("replies"), done)}
    else:
        if done and step.screen.cast and not talk_has_ended(runner, step):
            raise Conflict("The conversation has not ended yet. Reload this page.")
        fields = form_of(runner, step).fields
        given = _filled(fields, given, done)
        misses = sum(
            question.expect.casefold() != given.get(key, "").strip().casefold()
            for key, question in fields.items()
            if done and question.expect is not None
        )
    runner.studies.save(step.participant, step.number, given, done=done, misses=misses)


def _talk_rows(runner: Runner, step: Step) -> list[Row]:
    cast, task = step.screen.cast, step.task
    if not (cast and task.rate and step.answer and step.answer.conversation):
        return []
    turns = runner.host.store.conversations.turns(step.answer.conversation)
    partner = is_partner(runner, step)
    about = defaultdict(list)
    for ask in reply_asks(task, "", turns, partner):
        about[ask.turn].append((ask.key, task.question(ask.question)))
    other = cast.player if partner else cast.name
    return [
        Row("You", text, True, []) if own else Row(other, text, False, about[turn.number])
        for turn in turns
        for text, own in ((turn.said, not partner), (turn.reply, partner))
        if text
    ]


def _filled(fields: dict[str, Question], given: dict[str, Any], done: bool) -> dict[str, str]:
    for key, value in given.items():
        if key not in fields or not (value == "" or fields[key].takes(value)):
            raise Refusal("One of the answers does not fit its question. Reload this page.")
    kept = {key: storable(value) for key, value in given.items() if value.strip()}
    if done and any(key not in kept and not each.optional for key, each in fields.items()):
        raise Refusal("Please answer every question first.")
    return kept


def _numbers(given: object) -> list[int]:
    if not isinstance(given, list) or any(type(each) is not int for each in given):
        raise Refusal("The answer is not a list of numbers. Reload this page.")
    return given


def _order(given: object, length: int) -> list[int]:
    order = _numbers(given)
    if sorted(order) != list(range(length)) or any((a - b) % 2 for a, b in enumerate(order)):
        raise Refusal("The order must hold every turn once, with the speakers taking turns.")
    return order


def _chosen(step: Step, given: object, done: bool) -> list[int]:
    task, chosen = step.task, list(dict.fromkeys(_numbers(given)))
    barred = set(task.barred[task.dialogue(step.screen).id])
    if any(not 0 <= place < len(task.pool) or place in barred for place in chosen):
        raise Refusal("One of those replies is not in the list. Reload this page.")
    if len(chosen) > MAX_CHOSEN or (done and not chosen):
        raise Refusal(f"Choose at least one reply, and at most {MAX_CHOSEN}.")
    return chosen
