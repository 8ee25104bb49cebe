"""Questions: the ready ones from the papers, and those of a study file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from greenroom.domain.source import Keys, Source
from greenroom.errors import suggest
from greenroom.studies.schema import QuestionEntry

MAX_POINTS = 11
MAX_COMMENT = 5000

# [1, 5], 1-5 or 1 to 5.
_ENDS = re.compile(r"\[?'?(-?\d{1,6}) *(?:,|-|–|to) *(-?\d{1,6})'?\]?")


@dataclass(frozen=True, slots=True)
class Question:
    """Answered on a `scale`, by one of the `choices`, or else in the participant's own words."""

    name: str
    text: str
    scale: tuple[int, int] | None = None
    low: str = ""
    high: str = ""
    choices: tuple[str, ...] = ()
    optional: bool = False
    expect: str | None = None
    """The right answer, which makes this an attention check."""

    @property
    def options(self) -> tuple[str, ...]:
        if self.scale:
            return tuple(map(str, range(self.scale[0], self.scale[1] + 1)))
        return self.choices

    def takes(self, value: object) -> bool:
        if not isinstance(value, str):
            return False
        return value in self.options if self.options else len(value) <= MAX_COMMENT


def _agreement(name: str, text: str) -> Question:
    return Question(name, text, (1, 5), "Strongly disagree", "Strongly agree")


SATISFACTION = (
    _agreement("clarity", "The replies were easy for me to follow."),
    _agreement("understanding", "What I said was understood."),
    _agreement("ease", "Getting what I needed took little effort."),
    _agreement("pace", "The conversation moved at a speed that suited me."),
    _agreement("expertise", "At every point, I knew what I could say."),
    _agreement("promptness", "Replies came without much waiting."),
    _agreement("expectation", "The conversation went the way I thought it would."),
    _agreement("future_use", "I would be glad to use this again."),
)
"""The eight matters that PARADISE asks about. Their sum, from 8 to 40, is user satisfaction."""
COMPLETED = Question("completed", "Did you get your task done?", choices=("Yes", "No"))

_SINGLE = (
    Question(
        "appropriateness",
        "How well does this reply fit?",
        (1, 5),
        "Makes no sense here",
        "Fits completely",
    ),
    Question("coherence", "How coherent is this conversation?", (1, 7), "Not at all", "Perfectly"),
    Question(
        "turn-coherence",
        "How well does this turn follow from what came before?",
        (1, 5),
        "Not at all",
        "Perfectly",
    ),
    Question("understandability", "How clear is what is meant?", (0, 5), "Not at all", "Fully"),
    Question("naturalness", "How natural is the wording?", (0, 5), "Not at all", "Fully"),
    Question(
        "quality",
        "In the other speaker's place, how satisfied would you be with the conversation so far?",
        (1, 5),
        "Extremely unsatisfied",
        "Satisfied",
    ),
    Question("comments", "Is there anything else that you would like to tell us?", optional=True),
)
READY: dict[str, tuple[Question, ...]] = {question.name: (question,) for question in _SINGLE} | {
    "paradise": (*SATISFACTION, COMPLETED),
    "character": tuple(
        Question(name, text, (1, 7), "Not at all", "Very")
        for name, text in (
            ("responsiveness", "How well did the character's answers fit what you said?"),
            ("believability", "How convincing was the character in its part?"),
        )
    ),
}


def read_questions(source: Source, keys: Keys, entries: Sequence[QuestionEntry]) -> list[Question]:
    """The questions at `keys`. Mistakes are reported to the source."""
    questions: list[Question] = []
    for index, entry in enumerate(entries):
        for question in _read(source, (*keys, index), entry, f"question_{index + 1}"):
            if any(question.name == other.name for other in questions):
                message = f"Two questions are called '{question.name}'."
                source.report((*keys, index), "duplicate", message, "Give one another `name:`.")
            questions.append(question)
    return questions


def _read(source: Source, keys: Keys, entry: QuestionEntry, unnamed: str) -> Sequence[Question]:
    def refuse(key: str, message: str, fix: str) -> Sequence[Question]:
        source.report((*keys, key), "question", message, fix)
        return ()

    if entry.ready:
        if entry.ready not in READY:
            own = "For a question of your own, write `- text:` before its words."
            fix = own if " " in entry.ready else suggest(entry.ready, READY)
            return refuse("ready", f"There is no ready question called '{entry.ready}'.", fix)
        if extra := sorted(entry.model_fields_set - {"ready"}):
            fix = "Remove it, or write the question out in full without `ready`."
            return refuse(extra[0], f"A ready question takes no `{extra[0]}`.", fix)
        return READY[entry.ready]
    if not entry.text:
        return refuse("text", "This question has no words.", "Add a `text:` line.")
    scale = None
    if entry.scale is not None:
        if entry.choices:
            return refuse("scale", "This question has a scale and choices.", "Keep one of them.")
        ends = _ENDS.fullmatch(str(entry.scale))
        scale = (int(ends[1]), int(ends[2])) if ends else None
        if not scale or not 0 < scale[1] - scale[0] < MAX_POINTS:
            message = f"A scale is its lowest and highest number, with 2 to {MAX_POINTS} points."
            return refuse("scale", message, "Write it like scale: [1, 5].")
    elif entry.low or entry.high:
        message = "`low` and `high` name the ends of a scale, and this question has none."
        return refuse("low" if entry.low else "high", message, "Add scale: [1, 5].")
    if entry.choices and len(set(entry.choices)) < max(2, len(entry.choices)):
        fix = "Write each on a line of its own, after a dash."
        return refuse("choices", "A question needs two or more choices, all different.", fix)
    question = Question(
        entry.name or unnamed,
        entry.text,
        scale,
        entry.low or "",
        entry.high or "",
        tuple(entry.choices),
        entry.optional,
        entry.expect,
    )
    if entry.expect is not None and question.options:
        folded = {option.casefold(): option for option in question.options}
        if entry.expect.casefold() not in folded:
            fix = suggest(entry.expect, question.options)
            return refuse("expect", f"Nobody can answer '{entry.expect}' to this question.", fix)
        question = replace(question, expect=folded[entry.expect.casefold()])
    return (question,)
