"""What a study has gathered, as ratings, votes, orders and dialogues.

Every screen that was sent in counts, even if its participant never finished. Those who failed
the attention checks are left out, unless they are asked for.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from greenroom.corpus import Dialogue
from greenroom.errors import suggest
from greenroom.evaluation.judgements import Votes, Wording
from greenroom.hosting.export import dialogues as stored_dialogues
from greenroom.hosting.refusals import NotFound
from greenroom.store import StoredTurn
from greenroom.store.studies import Participant, StoredAnswer, StoredStudy
from greenroom.studies.forms import reply_asks
from greenroom.studies.plan import CHECKS, ORIGINAL, Ask, Screen, Task
from greenroom.studies.questions import SATISFACTION, Question
from greenroom.studies.ratings import Rating, grouped
from greenroom.studies.running import Runner, terms_of

SUM = "satisfaction"
"""The sum of the eight PARADISE questions."""


@dataclass(frozen=True, slots=True)
class Sent:
    participant: Participant
    screen: Screen
    answer: StoredAnswer


@dataclass(frozen=True, slots=True)
class Talked:
    """A talk in which something was said."""

    system: str
    player: str
    dialogue: Dialogue
    turns: list[StoredTurn]


class Results:
    def __init__(self, runner: Runner, study: StoredStudy, *, everyone: bool = False) -> None:
        self.runner, self.study, self.plan = runner, study, runner.plan(study)
        self.terms = terms_of(study)
        self.participants = runner.studies.participants(study.name)
        self.failed = {p.id for p in self.participants if p.misses > self.terms.allowed_misses}
        self.left_out = set() if everyone else self.failed
        self.tasks = [task for task in self.plan.tasks if task.kind != CHECKS]
        self._sent: dict[str, list[Sent]] = {task.name: [] for task in self.plan.tasks}
        answers = runner.studies.answers(study.name)
        for participant in self.participants:
            for answer in answers.get(participant.id, ()):
                if answer.done and participant.id not in self.left_out:
                    task, screen = self.plan.at(participant.steps[answer.step])
                    self._sent[task.name].append(Sent(participant, screen, answer))

    def only(self, name: str | None) -> list[Task]:
        """The task of this name, or all of them."""
        if chosen := [task for task in self.tasks if name in (None, task.name)]:
            return chosen
        fix = suggest(name or "", [task.name for task in self.tasks])
        raise NotFound(f"The study has no task called '{name}'. {fix}")

    def sent(self, task: Task) -> list[Sent]:
        return self._sent[task.name]

    def ratings(self, task: Task) -> list[Rating]:
        found: list[Rating] = []
        for sent in self.sent(task):
            if sent.screen.cast or task.kind == "questionnaire":
                found += self._own_ratings(task, sent)
            else:
                found += (r for ask in sent.screen.asks for r in _of_screen(task, sent, ask))
        return found

    def votes(self, task: Task) -> Votes:
        votes: Votes = {}
        for sent in self.sent(task) if task.kind == "selection" else ():
            place = task.dialogue(sent.screen).id, len(sent.screen.turns)
            chosen = (Wording.of(task.pool[at]) for at in sent.answer.given["replies"])
            votes.setdefault(place, {})[sent.participant.name] = list(dict.fromkeys(chosen))
        return votes

    def orders(self, task: Task) -> list[tuple[Sent, list[int]]]:
        """Each reordering, as the original positions of its turns."""
        return [
            (sent, [sent.screen.turns[at] for at in sent.answer.given["order"]])
            for sent in (self.sent(task) if task.kind == "reorder" else ())
        ]

    def talks(self, task: Task) -> list[Talked]:
        """Also those that have not ended."""
        return list(self._talks.get(task.name, {}).values())

    def corpus(self, task: Task) -> list[Dialogue]:
        """The task's dialogues with their ratings and labels. Those of other systems' replies,
        or of turns out of order, have no place in a dialogue."""
        if task.kind in ("side-by-side", "coherence"):
            return []
        rated = grouped(self.ratings(task), lambda r: (r.dialogue, r.system))
        if task.kind == "talk":
            return [
                _annotated(each.dialogue, rated.get((each.dialogue.id, each.system), []))
                for each in self.talks(task)
            ]
        found = []
        for screen in (screen for unit in task.units for screen in unit):
            if ratings := rated.get(((dialogue := task.dialogue(screen)).id, screen.system)):
                id = f"{screen.system}/{dialogue.id}" if len(task.units[0]) > 1 else dialogue.id
                found.append(replace(_annotated(dialogue, ratings), id=id))
        return found

    @cached_property
    def _talks(self) -> dict[str, dict[str, Talked]]:
        store, found = self.runner.host.store, dict[str, dict[str, Talked]]()
        for talk in self.runner.talks.of_study(self.study.name):
            task, screen = self.plan.at((talk.task, talk.unit, talk.variant))
            about = {"study": self.study.name, "system": screen.system}
            about["scenario"] = str(talk.variant + 1)
            if talk.player not in self.left_out:
                for dialogue in stored_dialogues(store, id=talk.conversation):
                    found.setdefault(task.name, {})[dialogue.id] = Talked(
                        screen.system,
                        talk.player,
                        replace(dialogue, meta=dialogue.meta | about),
                        store.conversations.turns(dialogue.id),
                    )
        return found

    def _own_ratings(self, task: Task, sent: Sent) -> Iterator[Rating]:
        """What somebody says of a talk that they took part in, or of themselves."""
        given, judge, id = sent.answer.given, sent.participant.name, sent.answer.conversation or ""
        talk = self._talks.get(task.name, {}).get(id)
        if id and talk is None:
            return
        partner = talk is not None and talk.player != sent.participant.id
        system = f"{sent.screen.system} (partner)" if partner else sent.screen.system
        about: dict[str, Any] = {"task": task.name, "judge": judge, "system": system}
        about |= {"dialogue": id, "item": judge, "unit": f"{id}:{judge}" if id else judge}
        for ask in sent.screen.asks:
            if ask.key in given:
                yield Rating(**about, **_answer(task.question(ask.question), given[ask.key]))
        if all(each in task.questions and each.name in given for each in SATISFACTION):
            total = sum(float(given[each.name]) for each in SATISFACTION)
            yield Rating(**about, question=SUM, value=total)
        if talk is None:
            return
        spoken = [
            (turn.number, by_player)
            for turn in talk.turns
            for by_player, text in ((True, turn.said), (False, turn.reply))
            if text is not None
        ]
        positions = {place: at for at, place in enumerate(spoken)}
        for ask in reply_asks(task, system, talk.turns, partner):
            if ask.key in given and (at := positions.get((ask.turn or 0, partner))) is not None:
                about["item"] = about["unit"] = f"{id}:{at + 1}"
                yield Rating(
                    **about,
                    **_answer(task.question(ask.question), given[ask.key]),
                    turn=at + 1,
                    reply=talk.dialogue.turns[at].text,
                    context=talk.dialogue.turns[at - 1].text if at else "",
                )


def _answer(question: Question, given: str) -> dict[str, Any]:
    if question.scale:
        return {"question": question.name, "value": float(given)}
    return {"question": question.name, "label" if question.choices else "comment": given}


def _of_screen(task: Task, sent: Sent, ask: Ask) -> Iterator[Rating]:
    if ask.key not in sent.answer.given:
        return
    dialogue, screen = task.dialogue(sent.screen), sent.screen
    about = _answer(task.question(ask.question), sent.answer.given[ask.key])
    about |= {"task": task.name, "judge": sent.participant.name, "dialogue": dialogue.id}
    about |= {"turn": None if ask.turn is None else ask.turn + 1, "measures": ask.measures}
    if task.kind == "coherence":
        item = f"{dialogue.id} in {screen.system}"
        yield Rating(
            **about, item=item, unit=item if ask.turn is None else f"{item}:{ask.turn + 1}"
        )
        return
    item, references = dialogue.id, tuple[str, ...]()
    if ask.turn is not None:
        item, turn = f"{dialogue.id}:{ask.turn + 1}", dialogue.turns[ask.turn]
        about["reply"] = turn.text if ask.reply is None else ask.reply
        if ask.turn and task.kind != "interaction-quality":
            about["context"] = dialogue.turns[ask.turn - 1].text
        # What was really said would be its own reference, and flatter every measure.
        if ORIGINAL not in ask.systems and task.kind in ("side-by-side", "replacement"):
            references = (turn.meta["original"] if ask.reply is None else turn.text,)
    unit = f"{item}:{'+'.join(ask.systems)}".rstrip(":")
    for system in ask.systems:
        yield Rating(**about, system=system, item=item, unit=unit, references=references)


def _annotated(dialogue: Dialogue, ratings: Sequence[Rating]) -> Dialogue:
    """A turn's `ratings` answer the first question with a scale, and its `act` is the commonest
    label, if one is. Every answer is also in `meta`."""
    by_turn, turns = grouped(ratings, lambda rating: rating.turn), list(dialogue.turns)
    for number, about in by_turn.items():
        if number is not None:
            turn, questions = turns[number - 1], grouped(about, lambda r: r.question)
            scaled = [[r.value for r in each if r.value is not None] for each in questions.values()]
            answers = {q: {r.judge: _given(r) for r in each} for q, each in questions.items()}
            turn = replace(turn, meta=turn.meta | {"answers": answers})
            if values := next(filter(None, scaled), None):
                turn = replace(turn, ratings=tuple(values))
            if labels := Counter(r.label for r in questions.get("act", ())).most_common(2):
                tied = len(labels) > 1 and labels[0][1] == labels[1][1]
                turn = replace(turn, act=None if tied else labels[0][0])
            turns[number - 1] = turn
    meta = dict(dialogue.meta)
    for question, about in grouped(by_turn.get(None, ()), lambda r: r.question).items():
        given = list(map(_given, about))
        meta[question] = given[0] if len(given) == 1 else given
    return Dialogue(dialogue.id, tuple(turns), meta)


def _given(rating: Rating) -> float | str:
    return rating.label or rating.comment if rating.value is None else rating.value
