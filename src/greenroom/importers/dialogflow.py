"""A Dialogflow ES agent, as its exported zip or that zip unpacked."""

from __future__ import annotations

import json
import re
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from greenroom.importers.draft import Answers, Draft, Place, excerpt, joined_variants, listing
from greenroom.text.containers import open_zip
from greenroom.text.decoding import MB, check_size, decode, refusal

MAX_BYTES = 200 * MB
MAX_PART = 10 * MB

T = TypeVar("T")
_PARAMETER = re.compile(r"\$[A-Za-z_][\w-]*|#[A-Za-z_][\w-]*\.[A-Za-z_]")
_AGAIN = "Export the agent again, from its settings in the Dialogflow ES console."


class _Agent(BaseModel):
    displayName: str = ""
    language: str = "en"
    supportedLanguages: list[str] = []


class _Message(BaseModel):
    type: int | str = 0
    lang: str | None = None
    platform: str | None = None
    speech: str | list[str] = []


class _Response(BaseModel):
    messages: list[_Message] = []
    parameters: list[dict[str, Any]] = []


class _Part(BaseModel):
    text: str = ""


class _Example(BaseModel):
    data: list[_Part] = []


class _Intent(BaseModel):
    name: str
    contexts: list[Any] = []
    responses: list[_Response] = []
    events: list[dict[str, Any]] = []
    examples: list[_Example] = Field([], alias="userSays")
    priority: int = 0
    fallbackIntent: bool = False
    webhookUsed: bool = False


class _Export:
    """The JSON files of an agent, by their names beside agent.json."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.is_dir():
            found = [file for file in sorted(path.rglob("*.json")) if file.is_file()]
            check_size(path, sum(file.stat().st_size for file in found), MAX_BYTES)
            files = {file.relative_to(path).as_posix(): file.read_bytes() for file in found}
        else:
            with open_zip(path, limit=MAX_BYTES) as archive:
                names = sorted(name for name in archive.namelist() if name.endswith(".json"))
                files = {name: archive.read(name) for name in names}
        agents = [name for name in files if PurePosixPath(name).name == "agent.json"]
        if not agents:
            message = "The archive has no agent.json, so it is not a Dialogflow agent."
            fix = "If it holds something else, unpack it and import that."
            raise refusal(path, None, "unknown-format", message, fix)
        top = min(agents, key=len).removesuffix("agent.json")
        self.files = {n.removeprefix(top): data for n, data in files.items() if n.startswith(top)}
        if any(name.startswith("flows/") for name in self.files):
            message = "This agent is from Dialogflow CX; only Dialogflow ES can be imported."
            raise refusal(path, None, "unknown-format", message, "Put its answers in a sheet.")

    def read(self, name: str, shape: TypeAdapter[T]) -> T:
        file = f"{self.path}/{name}"
        check_size(file, len(self.files[name]), MAX_PART)
        try:
            return shape.validate_python(json.loads(decode(self.files[name], file)))
        except ValidationError as error:
            at = ".".join(map(str, error.errors()[0]["loc"])) or "the top"
            message = f"This is not as Dialogflow writes it, at {at}."
            raise refusal(file, None, "bad-json", message, _AGAIN) from None
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None)
            raise refusal(file, line, "bad-json", "This is not valid JSON.", _AGAIN) from None


def read_dialogflow(path: Path) -> Draft:
    """Each intent becomes a fact, with its text responses as lines."""
    export, answers, whole = _Export(path), Answers(), Place(str(path))
    agent = export.read("agent.json", TypeAdapter(_Agent))
    intents, examples = TypeAdapter(_Intent), TypeAdapter(list[_Example])
    for name in export.files:
        if name.startswith("intents/") and "_usersays_" not in name:
            intent = export.read(name, intents)
            says = f"{name.removesuffix('.json')}_usersays_{agent.language.lower()}.json"
            if says in export.files:
                intent.examples += export.read(says, examples)
            _add(intent, agent.language, answers, Place(f"{path}/{name}"))
    entities = [name for name in export.files if name.startswith("entities/")]
    for what, names in (
        ("entities", [PurePosixPath(name).stem for name in entities if "_entries_" not in name]),
        ("other languages", agent.supportedLanguages),
    ):
        if names:
            message = f"These {what} are left out: {listing(names)}."
            answers.notes.append(whole.note("left-out", message))
    return answers.draft("a Dialogflow ES agent", agent.displayName, agent.language)


def _add(intent: _Intent, language: str, answers: Answers, place: Place) -> None:
    def note(message: str) -> None:
        answers.notes.append(place.note("left-out", f"'{intent.name}' {message}"))

    if intent.priority < 0:
        return note("is switched off, so it is left out.")
    if intent.contexts:
        return note("is a follow-up that needs an earlier intent's context, so it is left out.")
    messages = [
        message
        for response in intent.responses
        for message in response.messages
        if (message.lang or language).lower() == language.lower()
    ]
    texts = [m for m in messages if m.type in (0, "0", "message") and not m.platform]
    lost = {
        "its webhook": intent.webhookUsed,
        "its parameters": any(response.parameters for response in intent.responses),
        "its cards, chips or platform responses": len(texts) < len(messages),
    }
    if any(lost.values()):
        note(f"comes without {listing(what for what, had in lost.items() if had)}.")
    # Dialogflow sends one variant of each message, one after another.
    bubbles = []
    for message in texts:
        variants = [message.speech] if isinstance(message.speech, str) else message.speech
        for variant in filter(_PARAMETER.search, variants):
            note(f"has a line with a parameter, which is left out: {excerpt(variant)}.")
        if fixed := [text for text in variants if text.strip() and not _PARAMETER.search(text)]:
            bubbles.append(fixed)
    lines = joined_variants(bubbles)
    examples = ["".join(part.text for part in example.data) for example in intent.examples]
    if intent.fallbackIntent:  # Its examples are ones that the agent must not answer.
        answers.add_everyday("request-repair", [], lines, place)
        answers.add_everyday("offtopic", examples, lines if examples else [], place)
    elif any(event.get("name") == "WELCOME" for event in intent.events):
        answers.add_everyday("greeting", examples, lines, place)
    else:
        answers.add_intent(intent.name, examples, lines, place)
    return None
