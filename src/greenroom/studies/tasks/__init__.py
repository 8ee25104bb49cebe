"""Each kind of task: the keys that it takes, and the function that makes its screens."""

from __future__ import annotations

from collections.abc import Callable

from greenroom.studies.materials import Materials
from greenroom.studies.plan import Task
from greenroom.studies.tasks import orders, static, talks, transcripts

_ANY = ("kind", "name", "instructions")
_DEALT = (*_ANY, "each", "order")
_READ = (*_DEALT, "corpus", "conversations", "dialogues", "sample")

KINDS: dict[str, tuple[Callable[[Materials], Task], tuple[str, ...]]] = {
    "talk": (
        talks.talk,
        (*_DEALT, "systems", "scenario", "role", "player", "turns", "minutes", "rate", "questions"),
    ),
    "questionnaire": (talks.questionnaire, (*_ANY, "questions")),
    "transcripts": (transcripts.transcripts, (*_READ, "role", "systems", "per", "questions")),
    "replacement": (transcripts.replacement, (*_READ, "role", "systems", "questions")),
    "interaction-quality": (transcripts.interaction_quality, (*_READ, "role", "questions")),
    "acts": (transcripts.acts, (*_READ, "role", "labels")),
    "side-by-side": (
        static.side_by_side,
        (*_READ, "role", "systems", "original", "votes", "questions"),
    ),
    "selection": (static.selection, (*_READ, "role", "model")),
    "reorder": (orders.reorder, (*_READ, "role", "sets")),
    "coherence": (orders.coherence, (*_READ, "role", "sets", "per", "questions")),
}
