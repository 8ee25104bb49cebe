"""The study file, key by key. `docs/studies.md` says what each key does."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from greenroom.domain.schema import Entry, Text, Texts

Kind = Literal[
    "talk",
    "questionnaire",
    "transcripts",
    "side-by-side",
    "selection",
    "reorder",
    "coherence",
    "replacement",
    "interaction-quality",
    "acts",
]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _name(value: Any) -> Any:
    """Ids and choices are often numbers, or yes and no, which YAML does not read as text."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return str(value) if isinstance(value, int | float) else value


def _questions(value: Any) -> Any:
    return [{"ready": each} if isinstance(each, str) else each for each in _listed(value)]


def _systems(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {
        name: {"character": each} if isinstance(each, str) else each for name, each in value.items()
    }


Name = Annotated[Text, BeforeValidator(_name)]
Names = Annotated[list[Name], BeforeValidator(_listed)]
Count = Annotated[int, Field(ge=1, le=100_000)]


class QuestionEntry(Entry):
    ready: Text | None = None
    name: Name | None = None
    text: Text | None = None
    scale: Any = None
    low: Name | None = None
    high: Name | None = None
    choices: Names = Field(default_factory=list)
    optional: bool = False
    expect: Name | None = None


Questions = Annotated[list[QuestionEntry], BeforeValidator(_questions)]


class SystemEntry(Entry):
    character: Text | None = None
    variables: dict[str, Any] = Field(default_factory=dict)
    corpus: Text | None = None
    model: Text | None = None
    wizard: Literal["words", "meaning"] | None = None
    partner: Text | None = None
    brief: Text | None = None
    lines: Texts = Field(default_factory=list)
    holding: Texts | None = None
    holding_after: Annotated[float, Field(ge=0.1, le=3600)] = 8


class TaskEntry(Entry):
    kind: Kind
    name: Name | None = None
    instructions: Text | None = None
    questions: Questions | None = None
    each: Count | None = None
    order: Literal["balanced", "fixed"] = "balanced"
    systems: Annotated[dict[str, SystemEntry], BeforeValidator(_systems)] = Field(
        default_factory=dict
    )
    corpus: Text | None = None
    conversations: Names = Field(default_factory=list)
    dialogues: Names = Field(default_factory=list)
    role: Name | None = None
    player: Name | None = None
    sample: Count | None = None
    per: Literal["turn", "dialogue"] | None = None
    scenario: Texts = Field(default_factory=list)
    turns: Annotated[int, Field(ge=1, le=500)] | None = None
    minutes: Annotated[float, Field(gt=0, le=24 * 60)] | None = None
    rate: Questions = Field(default_factory=list)
    original: bool = False
    votes: Text | None = None
    model: Text = "nearest-context"
    sets: Annotated[int, Field(ge=1, le=20)] = 3
    labels: Names = Field(default_factory=list)


class Terms(Entry):
    """What may still be changed once people have begun."""

    title: Name = ""
    consent: Text | None = None
    thanks: Text | None = None
    participants: Count | None = None
    ask_participant: bool = False
    completion_code: Name | None = None
    completion_url: Text | None = None
    allowed_misses: Annotated[int, Field(ge=0)] = 0


class StudyFile(Terms):
    seed: Annotated[int, Field(ge=0)] = 0
    checks: Questions = Field(default_factory=list)
    tasks: list[TaskEntry] = Field(default_factory=list)
