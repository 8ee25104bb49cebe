"""A corpus from a file or a folder of files, and back."""

from __future__ import annotations

import dataclasses
import gc
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path

from greenroom.corpus.dialogue import MAX_PROBLEMS, Corpus, Dialogue
from greenroom.errors import FileError, GreenroomError, Problem

Reader = Callable[[Path, list[Problem]], Iterable[Dialogue]]
"""Yields a file's dialogues, with an empty id where it has none, and adds to the problems."""

MAX_WARNINGS = 5
_LOG = logging.getLogger("greenroom.corpus")
# A format's libraries load only when a file needs them.
_READERS = {
    ".jsonl": "jsonl:read_jsonl",
    ".ndjson": "jsonl:read_jsonl",
    ".json": "jsonl:read_json",
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"), "tabular:read_rows"),
    ".txt": "plain:read_plain",
    ".docx": "plain:read_docx",
    ".vtt": "captions:read_captions",
    ".srt": "captions:read_captions",
    ".trs": "transcriber:read_trs",
}
_FORMATS = f"Transcripts can be {', '.join(_READERS)}."
_NOT_TRANSCRIPTS = ("readme", "license", "licence")
_UNREADABLE_TRANSCRIPTS = (".doc", ".rtf", ".odt", ".pages", ".numbers")


def read_corpus(path: str | os.PathLike[str]) -> Corpus:
    """The dialogues of a file, or of every transcript in a folder and the folders inside it."""
    # Turns form no cycles, and looking for them would take a third of the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return Corpus(tuple(iter_dialogues(path)))
    finally:
        if collecting:
            gc.enable()


def iter_dialogues(path: str | os.PathLike[str]) -> Iterator[Dialogue]:
    """The dialogues one by one, each with an id of its own. Mistakes are raised at the end."""
    root = Path(path)
    problems: list[Problem] = []
    taken: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for file in _transcripts(root, problems):
        stem = file.relative_to(root).with_suffix("").as_posix() if file != root else file.stem
        for dialogue in _read(file, problems, spellings):
            name = wanted = dialogue.id or stem
            if name in taken and file != root and dialogue.id:
                name = wanted = f"{stem}/{name}"
            while name in taken:
                taken[wanted] += 1
                name = f"{wanted}-{taken[wanted]}"
            taken[name] = 1
            yield dialogue if name == dialogue.id else dataclasses.replace(dialogue, id=name)
        if len(problems) > MAX_PROBLEMS:
            break
    if len(problems) > MAX_PROBLEMS:
        more = Problem(str(root), None, "more", "There are more mistakes.", "Mend these first.")
        problems[MAX_PROBLEMS:] = [more]
    if not problems and not taken:
        problems.append(Problem(str(root), None, "empty", "There are no dialogues here.", _FORMATS))
    if problems:
        raise FileError(problems)


def _read(file: Path, errors: list[Problem], spellings: dict[str, str]) -> Iterator[Dialogue]:
    module, function = _READERS[file.suffix.lower()].split(":")
    reader: Reader = getattr(import_module(f"greenroom.corpus.{module}"), function)
    found: list[Problem] = []
    try:
        for dialogue in reader(file, found):
            yield dialogue if module == "jsonl" else _respelt(dialogue, spellings)
    except FileError as error:
        found.extend(error.problems)
    errors.extend(problem for problem in found if problem.severity == "error")
    warnings = [problem for problem in found if problem.severity == "warning"]
    for warning in warnings[:MAX_WARNINGS]:
        _LOG.warning("%s", warning)
    if len(warnings) > MAX_WARNINGS:
        _LOG.warning("%s: %d more warnings.", file, len(warnings) - MAX_WARNINGS)


def _respelt(dialogue: Dialogue, spellings: dict[str, str]) -> Dialogue:
    """Typists write both Doctor and DOCTOR; the first spelling stands for them all."""
    turns = []
    for turn in dialogue.turns:
        speaker = spellings.setdefault(turn.speaker.casefold(), turn.speaker)
        same = speaker == turn.speaker
        turns.append(turn if same else dataclasses.replace(turn, speaker=speaker))
    return dataclasses.replace(dialogue, turns=tuple(turns))


def _transcripts(root: Path, problems: list[Problem]) -> Iterator[Path]:
    if not root.exists():
        message = "There is no such file or folder."
        problems.append(Problem(str(root), None, "missing", message, "Check its name."))
        return
    for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
        suffix = file.suffix.lower()
        if file != root and (
            not file.is_file()
            or file.stem.lower() in _NOT_TRANSCRIPTS
            or any(p.startswith((".", "~$", "__MACOSX")) for p in file.relative_to(root).parts)
        ):
            continue
        if suffix in _READERS:
            yield file
        elif file == root or suffix in _UNREADABLE_TRANSCRIPTS:
            message = "This kind of file cannot be read."
            problems.append(Problem(str(file), None, "unknown-format", message, _FORMATS))


def write_corpus(corpus: Iterable[Dialogue], path: str | os.PathLike[str]) -> None:
    """Write dialogues as .jsonl, .csv, .tsv or .xlsx, whole or not at all."""
    path = Path(path)
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        from greenroom.corpus.jsonl import write_jsonl

        write_jsonl(corpus, path)
    elif path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        from greenroom.corpus.tabular import write_rows

        write_rows(list(corpus), path)
    else:
        raise GreenroomError(f"{path}: the name must end in .jsonl, .csv, .tsv or .xlsx.")
