"""Test scripts: dialogues with what the character should do at each turn."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from greenroom.character import Reply, Value
from greenroom.domain.schema import Entry, Scalar, Text, Texts
from greenroom.domain.source import MAX_BYTES, Source, read_source
from greenroom.domain.validation import check_shape
from greenroom.domain.writing import quoted, to_yaml, yaml_writer
from greenroom.errors import FileError, GreenroomError, Problem
from greenroom.files import replacing
from greenroom.loading import locate
from greenroom.text.decoding import read_text
from greenroom.text.words import words

SUFFIX = ".tests.yaml"

Talk = Sequence[tuple[str, Reply]]
"""What the player said at each turn, with the reply."""
Items = Annotated[Texts, Field(default_factory=list)]


class TurnEntry(Entry):
    player: Text | None = None
    act: Text | None = None
    quality: int | None = Field(None, ge=1, le=5)
    heard: Items
    acts: Items
    says: Items
    never: Items


class DialogueEntry(Entry):
    seed: int = 0
    set: dict[str, Scalar] = Field(default_factory=dict)
    never: Items
    turns: list[TurnEntry] = Field(min_length=1)


class ScriptFile(Entry):
    tests: dict[str, DialogueEntry] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Script:
    source: Source
    tests: Mapping[str, DialogueEntry]


def scripts_beside(character: Path) -> Path:
    """Where a character's tests are looked for: `guard.tests.yaml` for `guard.yaml`."""
    character = character.resolve() if character.name in ("", "..") else character
    return character.with_name((character.name if character.is_dir() else character.stem) + SUFFIX)


def find_scripts(character: str, given: Sequence[Path]) -> list[Path]:
    """The files that a user means: those given, those in the folders given, or the usual one."""
    found: list[Path] = []
    for path in given or [scripts_beside(Path(character))]:
        files = sorted(path.rglob(f"*{SUFFIX}")) if path.is_dir() else [path]
        if not files or not files[0].is_file():
            locate(character)
            missing = f"file in {path} whose name ends in {SUFFIX}" if path.is_dir() else path
            fix = f"Save a talk as a test with `greenroom chat {character} --save FILE`."
            raise GreenroomError(f"There is no {missing}. {fix}")
        found += files
    return list(dict.fromkeys(found))


def read_script(path: Path, text: str | None = None) -> Script:
    """Raises FileError with every mistake. `text` stands in for the file's contents."""
    source = read_source(path, text)
    if not isinstance(source.data, dict) or "topics" in source.data:
        fix = "A test script starts with a line `tests:`. `greenroom chat --save` writes one."
        raise FileError([Problem(str(path), 1, "wrong-type", "This is not a test script.", fix)])
    _refuse_unlisted_turns(source)
    tests = check_shape(source, ScriptFile).tests
    for name, dialogue in tests.items():
        for index, turn in enumerate(dialogue.turns):
            if (turn.player is None) == (turn.act is None):
                message = "A turn takes either the player's words or the player's act."
                fix = "Give it one of `player` and `act`."
                source.report(("tests", name, "turns", index), "missing-key", message, fix)
    source.raise_errors()
    return Script(source, tests)


def _refuse_unlisted_turns(source: Source) -> None:
    tests = source.data.get("tests")
    for name, dialogue in tests.items() if isinstance(tests, dict) else ():
        turns = dialogue.get("turns") if isinstance(dialogue, dict) else None
        if not (turns and isinstance(turns, list) and all(isinstance(t, dict) for t in turns)):
            fix = "Under `turns:`, begin each turn with a dash, as in `- player: Hello.`"
            message = f"The test '{name}' has no list of turns."
            source.report(("tests", name, "turns"), "wrong-type", message, fix)
    source.raise_errors()


def script_text(
    talk: Talk,
    *,
    seed: int = 0,
    variables: Mapping[str, Value] | None = None,
    name: str | None = None,
) -> str:
    """A script that holds this talk as its one test."""
    return to_yaml({"tests": {name or _name_for(talk): _dialogue(talk, seed, variables)}})


def save_script(
    path: Path,
    talk: Talk,
    *,
    seed: int = 0,
    variables: Mapping[str, Value] | None = None,
    name: str | None = None,
) -> str:
    """Add a talk to a script, which is made if need be. Returns the name that the test got."""
    text = read_text(path, limit=MAX_BYTES) if path.exists() else ""
    taken = read_script(path, text).tests if read_source(path, text).data is not None else {}
    wanted = name or _name_for(talk)
    name = next(n for i in count(1) if (n := wanted if i == 1 else f"{wanted}-{i}") not in taken)
    if taken:
        yaml, stream = yaml_writer(), io.StringIO()
        document = yaml.load(text)
        document["tests"][name] = quoted(_dialogue(talk, seed, variables))
        yaml.dump(document, stream)
        text = stream.getvalue()
    else:
        comments = [line + "\n" for line in text.splitlines() if line.lstrip().startswith("#")]
        text = "".join(comments) + script_text(talk, seed=seed, variables=variables, name=name)
    with replacing(path) as scratch:
        scratch.write_text(text, "utf-8")
    return name


def _name_for(talk: Talk) -> str:
    longest = max((words(said) for said, _ in talk), key=len, default=[])
    return "-".join(longest[:6]).replace("'", "")[:60] or "talk"


def _dialogue(talk: Talk, seed: int, variables: Mapping[str, Value] | None) -> dict[str, Any]:
    if not talk:
        raise GreenroomError("Nothing was said, so there is nothing to save as a test.")
    settings = {"seed": seed, "set": dict(variables or {})}
    turns = [_turn(said, reply) for said, reply in talk]
    return {key: value for key, value in settings.items() if value} | {"turns": turns}


def _turn(said: str, reply: Reply) -> dict[str, Any]:
    """Acts outlast a rewording, so words are expected only where the acts say too little."""
    turn: dict[str, Any] = {"player": said if said.strip() else "…"}
    for key, acts in (("heard", reply.heard), ("acts", reply.acts)):
        if acts:
            turn[key] = acts[0] if len(acts) == 1 else list(acts)
    if (not reply.heard or "fallback" in reply.acts) and reply.text.strip():
        turn["says"] = reply.text
    return turn
