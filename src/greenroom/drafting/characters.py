"""A character file from a case description, checked and repaired until it loads."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from greenroom.corpus.plain import word_lines
from greenroom.domain.schema import FORMAT
from greenroom.domain.source import Keys, read_source
from greenroom.domain.writing import to_yaml
from greenroom.drafting.endpoint import Endpoint, Message
from greenroom.errors import FileError, GreenroomError, Problem
from greenroom.loading import EXAMPLES, load_manager
from greenroom.text.decoding import MB, read_text

ROUNDS = 4
TOKENS = 6000
MAX_DESCRIPTION = 100_000
MAX_TOLD = 20

_FILE = Path("draft.yaml")
# Keys that name files or models stay with the author: a model must not make greenroom open any.
_AUTHORS_OWN = ("include", "charts", "fallback", "encoder", "draft", "format")
_FENCED = re.compile(r"^```[a-z]*[ \t]*\n(.*?)(?:^```|\Z)", re.DOTALL | re.MULTILINE)
_TASK = """You turn a case description into a character file for a role-play. Reply with YAML alone.
Use only the facts of the description, and only the keys of this example. Give every fact three to
five questions under `hear`, and lines in the character's own voice under `say`. Whatever the
character hides is a `secret`, and stays out of the `scene`. Names are lower-case words joined by
hyphens. Put a sentence in double quotes if it holds a colon.

"""


@dataclass(frozen=True, slots=True)
class DraftedCharacter:
    text: str
    """A character file that loads, marked as a draft."""
    rounds: int
    """How many times the model was asked."""
    dropped: tuple[str, ...]
    """The entries that were left out because the model could not mend them, each with its fault."""


def draft_character(
    endpoint: Endpoint,
    description: str,
    *,
    rounds: int = ROUNDS,
    progress: Callable[[int, int], None] | None = None,
) -> DraftedCharacter:
    """Ask for a file and send its mistakes back. What is wrong after `rounds` is left out."""
    if not description.strip():
        raise GreenroomError(
            "The description is empty. Say who the character is and what it knows."
        )
    if len(description) > MAX_DESCRIPTION:
        raise GreenroomError(f"The description is longer than {MAX_DESCRIPTION:,} characters.")
    if rounds < 1:
        raise GreenroomError("Allow at least one round.")
    example = (EXAMPLES / "templates" / "starter.yaml").read_text(encoding="utf-8")
    opening: list[Message] = [("system", _TASK + example), ("user", description)]
    messages, readable = opening, []
    for done in range(1, rounds + 1):
        reply = endpoint.ask(messages, tokens=TOKENS)
        text = match[1] if (match := _FENCED.search(reply)) else reply
        try:
            document = _document(text)
            text = to_yaml(document)
            if not (problems := _mistakes(text)):
                return DraftedCharacter(_marked(document, endpoint), done, ())
            readable.append(document)
        except FileError as error:
            problems = list(error.problems)
        told = "\n".join(f"Line {p.line or 1}: {p.message} {p.fix}" for p in problems[:MAX_TOLD])
        mend = f"The file has mistakes. Reply with the whole file, mended.\n{told}"
        messages = [*opening, ("assistant", text or "(nothing)"), ("user", mend)]
        if progress:
            progress(done, rounds)
    for document in reversed(readable):
        if dropped := _prune(document):
            return DraftedCharacter(_marked(document, endpoint), rounds, dropped)
    raise GreenroomError(
        f"{endpoint.model} wrote no usable character in {rounds} tries. The last mistake was: "
        f"{problems[0].message} Try a larger model, or start from `greenroom new`."
    )


def read_description(path: Path) -> str:
    """The text of a plain or Word file."""
    if path.suffix.lower() in (".doc", ".pdf", ".rtf", ".odt"):
        raise GreenroomError(f"{path} cannot be read. Save the description as .docx or .txt.")
    if path.suffix.lower() == ".docx":
        return "\n".join(word_lines(path))
    return read_text(path, limit=MB)


def _document(text: str) -> dict[str, Any]:
    source = read_source(_FILE, text)
    if not isinstance(source.data, dict):
        source.report((), "yaml", "This is not a character file.", "Begin with `name:`.")
    source.raise_errors()
    kept = {key: item for key, item in source.data.items() if key not in _AUTHORS_OWN}
    return dict(_without_media(kept))


def _without_media(data: Any) -> Any:
    if isinstance(data, dict):
        line = "text" in data
        return {k: _without_media(v) for k, v in data.items() if not (line and k == "media")}
    return list(map(_without_media, data)) if isinstance(data, list) else data


def _mistakes(text: str) -> list[Problem]:
    try:
        domain = load_manager(_FILE, text).domain
        if not domain.facts:
            domain.source.report((), "empty", "There are no facts.", "Add `topics` with `facts`.")
        domain.source.raise_errors()
    except FileError as error:
        return [problem for problem in error.problems if problem.severity == "error"]
    return []


def _prune(document: dict[str, Any]) -> tuple[str, ...]:
    """Remove faulty entries until the rest loads, and name them. Nothing if it never does."""
    dropped: list[str] = []
    while problems := _mistakes(text := to_yaml(document)):
        places = read_source(_FILE, text).places
        by_line = {
            line: keys for keys, (_, line) in sorted(places.items(), key=lambda p: len(p[0]))
        }
        before = len(dropped)
        for problem in problems:
            *path, last = _entry(by_line.get(problem.line or 1, ())) or ("",)
            holder: Any = document
            for key in path:
                holder = holder.get(key) if isinstance(holder, dict) else None
            if isinstance(holder, dict) and last in holder:
                del holder[last]
                dropped.append(f"{'.'.join(map(str, [*path, last]))}: {problem.message}")
        if len(dropped) == before:
            return ()
    return tuple(dropped)


def _entry(keys: Keys) -> Keys:
    """What goes with a mistake: the whole fact or topic, since one without its secret is told."""
    keys = keys[:4] if keys[:1] == ("topics",) and keys[2:3] == ("facts",) else keys[:2]
    return tuple(key for key in keys if isinstance(key, str))


def _marked(document: dict[str, Any], endpoint: Endpoint) -> str:
    notice = "# A language model wrote this file. Review it, then delete the line `draft`.\n"
    return notice + to_yaml({"format": FORMAT, "draft": endpoint.model} | document)
