"""The character file, key by key. The descriptions appear in editors through the JSON Schema."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

FORMAT = 1
MAX_TEXT = 20_000

Text = Annotated[str, Field(pattern=r"\S", max_length=MAX_TEXT)]
Scalar = Annotated[Any, Field(json_schema_extra={"type": ["integer", "boolean", "string"]})]
Compliance = Literal["compliant", "reticent", "adversarial"]


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _as_lines(value: Any) -> Any:
    return [
        line if isinstance(line, dict) else {"text": "" if line is None else line}
        for line in _listed(value)
    ]


def _key(description: str, default: Any = None, **constraints: Any) -> Any:
    if callable(default):
        return Field(default_factory=default, description=description, **constraints)
    return Field(default, description=description, **constraints)


class Entry(BaseModel):
    """An entry of the file. A key with nothing after it counts as left out."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_keys(cls, data: Any) -> Any:
        if isinstance(data, dict):
            known = cls.model_fields
            return {key: item for key, item in data.items() if item is not None or key not in known}
        return {} if data is None else data


class LineEntry(Entry):
    """One way for the character to say something."""

    text: Text = _key("The words.", ...)
    when: Text | None = _key("A condition. While it holds, this line beats those without one.")
    media: Text | None = _key("A recording of the line: an audio or video file.")
    bml: Text | None = _key("BML elements for an animated body, such as gestures and gaze.")


Texts = Annotated[list[Text], BeforeValidator(_listed, json_schema_input_type=Text | list[Text])]
Lines = Annotated[
    list[LineEntry],
    BeforeValidator(_as_lines, json_schema_input_type=Text | LineEntry | list[Text | LineEntry]),
]
Hear = Annotated[Texts, _key("Things that the player might say.", list)]
Say = Annotated[Lines, _key("The character's own lines.", list)]
Effect = Annotated[
    dict[str, Scalar], _key("A number is added to its variable; anything else sets it.", dict)
]


class VariableEntry(Entry):
    """A whole number, one of several choices, or true or false."""

    start: Scalar = _key("The first value. Left out: the first choice, or 0.")
    min: int | None = _key("The lowest that a number goes. Left out: 100 below the start.")
    max: int | None = _key("The highest that a number goes. Left out: 100 above the start.")
    choices: Texts = _key("The names that the variable can take.", list)


class ValueEntry(Entry):
    """One possible answer to a fact."""

    hear: Texts = _key("Yes/no questions that ask whether this value is the case.", list)
    say: Say
    truthful: bool = _key("False makes it a lie if it has lines, and else only ever denied.", True)
    confess: Lines = _key("Lines in place of `say` once the character has lied about it.", list)


class OtherwiseEntry(Entry):
    """What the character does when it neither tells nor lies."""

    elicit: Text = _key("The offer or threat that the character angles for.", ...)


class ConfrontEntry(Entry):
    """Lets the player overturn a lie with a fact learned earlier."""

    evidence: Text = _key("The fact, as topic.fact, that the player must have been told.", ...)
    hear: Hear
    say: Lines = _key("What the character says when caught, before the truth.", list)
    effect: Effect


class SecretEntry(Entry):
    """When the character tells the truth, lies or holds back."""

    tell_when: Text = _key("The condition for telling the truth.", ...)
    lie_when: Text = _key("The condition for lying until then.", "never")
    otherwise: OtherwiseEntry | None = _key("Left out: the character refuses to answer.")
    confront: ConfrontEntry | None = _key("Lets the player overturn the lie. Only on a fact.")


class FactEntry(Entry):
    """Something that the character knows and can be asked about."""

    called: Text | None = _key("Its name in reports. Left out: made from its key.")
    hear: Hear
    say: Lines = _key("The answer, for a fact with no `values`.", list)
    confess: Lines = _key("Lines in place of a true value's `say` after a lie.", list)
    values: dict[str, ValueEntry] = _key("The true and untrue answers, by name.", dict)
    secret: SecretEntry | None = _key("Makes this fact a secret.")
    volunteer: bool = _key("False keeps it out of answers to open questions.", True)
    worth: float = _key("Points in the debrief.", 1, ge=0, allow_inf_nan=False)
    effect: Effect


class TopicEntry(Entry):
    """A person, place or matter, and the facts about it."""

    called: Text | None = _key("What the character calls it. Left out: made from its key.")
    hear: Texts = _key("Open questions about the topic.", list)
    facts: dict[str, FactEntry] = _key("The facts, in the order that they are volunteered.", dict)
    secret: SecretEntry | None = _key("Makes the topic and all of its facts secret.")
    mention: bool = _key("False keeps its name out of grounding and repair.", True)


class ExchangeEntry(Entry):
    """Something that the player says, the character's response, and its effect."""

    hear: Hear
    say: Say
    effect: Effect


class InducementEntry(ExchangeEntry):
    """An offer or a threat that the player can make."""

    elicit: Lines = _key("Lines with which the character angles for it.", list)


class ProposalEntry(Entry):
    """An offer of the character's own, which the player accepts or rejects."""

    hear: Texts = _key("Ways in which the player asks for it.", list)
    say: Say
    when: Text = _key("The condition on which the character is willing to propose it.", "always")
    accept: Texts = _key("Ways of accepting it by name. A plain yes always works.", list)
    accepted: Lines = _key("Lines for when the player accepts.", list)
    rejected: Lines = _key("Lines for when the player rejects.", list)
    declined: Lines = _key("Lines for when the player asks and `when` does not hold.", list)
    effect: Effect


class SpeechEntry(Entry):
    """Lines alone: a goal or a remark."""

    say: Say


class QuestionEntry(Entry):
    """A question that the character asks the player."""

    say: Say
    answers: dict[str, ExchangeEntry] = _key("By name. `yes` and `no` need no `hear`.", dict)


class InitiativeEntry(Entry):
    """Something that the character does unasked, once, when a condition holds."""

    when: Text = _key("The condition.", ...)
    say: Lines = _key("A remark, spoken first.", list)
    volunteer: Text | None = _key("A fact to tell, as topic.fact. A secret waits for tell_when.")
    goal: Text | None = _key("A goal to raise.")
    propose: Text | None = _key("A proposal to make.")
    ask: Text | None = _key("A question to ask the player.")
    end: bool = _key("True ends the conversation for good.", False)
    effect: Effect


class EverydayEntry(Entry):
    """Changes to an everyday act."""

    hear: Texts = _key("Examples to add to the built-in ones.", list)
    say: Lines = _key("Lines to replace the built-in ones.", list)
    replace: bool = _key("True drops the built-in examples too.", False)


class GroundingEntry(Entry):
    """How the character shows what it has understood."""

    repeat_back: Literal["always", "unsure", "never"] = _key(
        "When to name a new topic before answering.", "unsure"
    )
    repeat_self: bool = _key("Whether to point out that an answer was given before.", True)
    clarify: bool = _key("Whether to ask which of two close questions was meant.", True)


class DebriefEntry(Entry):
    """What a trainee is shown after the conversation. The teacher always sees it all."""

    trainee: bool = _key("Whether links show trainees their debrief.", False)
    secrets: bool = _key("Whether a trainee may read the secrets that they missed.", False)
    rapport: Text | None = _key("The variable to plot. Left out: the first number that changes.")


class CharacterFile(Entry):
    """A greenroom character: what it knows, hides and says."""

    format: Literal[1] = _key("The version of this format.", FORMAT)
    name: Text | None = _key("The character's name. Only an included file may leave it out.")
    player: Text = _key("What the player is called.", "You")
    scene: str = _key("What the player reads before the conversation.", "", max_length=MAX_TEXT)
    include: Texts = _key("Files whose contents this character shares.", list)
    variables: dict[str, VariableEntry] = _key("What the character keeps track of.", dict)
    compliance: dict[Compliance, Text] = _key("The first that holds; else compliant.", dict)
    topics: dict[str, TopicEntry] = _key("What the character knows.", dict)
    offers: dict[str, InducementEntry] = _key("What the player can promise.", dict)
    threats: dict[str, InducementEntry] = _key("What the player can threaten.", dict)
    compliments: dict[str, ExchangeEntry] = _key("Kind words. Each counts once.", dict)
    insults: dict[str, ExchangeEntry] = _key("Unkind words. Each counts every time.", dict)
    proposals: dict[str, ProposalEntry] = _key("The character's own offers.", dict)
    claims: dict[str, ExchangeEntry] = _key("What the player can tell the character.", dict)
    goals: dict[str, SpeechEntry] = _key("What the character wants.", dict)
    questions: dict[str, QuestionEntry] = _key("What the character can ask the player.", dict)
    initiative: dict[str, InitiativeEntry] = _key("What the character does unasked.", dict)
    remarks: dict[str, SpeechEntry] = _key("Lines for a chart of your own to speak.", dict)
    everyday: dict[str, EverydayEntry] = _key("Greetings, thanks, repairs and the like.", dict)
    grounding: GroundingEntry = _key("How the character shows what it understood.", GroundingEntry)
    debrief: DebriefEntry = _key("What a trainee is shown afterwards.", DebriefEntry)
    behaviours: dict[str, bool] = _key("Built-in behaviours to turn off, with false.", dict)
    charts: Texts = _key("SCXML files with behaviours of your own.", list)
    language: Text = _key("A language tag. Any but English drops the built-in examples.", "en")
    negations: Texts = _key("Words that negate, for a language other than English.", list)
    encoder: Text | None = _key("An ONNX sentence encoder's hub name or folder, or `none`.")
    strictness: float = _key("From 0, always guess, to 1, ask again readily.", 0.5, ge=0, le=1)
    generate: bool = _key("False turns off generated questions and lines.", True)
    draft: Text | None = _key("The model that wrote this file. Delete the line after your review.")
    fallback: Text | None = _key("A trained character's folder, for what is not understood.")


def json_schema() -> dict[str, Any]:
    """The JSON Schema of the character file, for editors."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | CharacterFile.model_json_schema()
