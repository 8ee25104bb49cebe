"""Tell what kind of file was brought, and write the character that it gives."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from greenroom.domain import Domain
from greenroom.domain.source import read_source
from greenroom.domain.writing import to_yaml
from greenroom.errors import FileError, GreenroomError, Problem
from greenroom.files import replacing
from greenroom.importers.dialogflow import read_dialogflow
from greenroom.importers.domain_xml import read_domain_xml
from greenroom.importers.draft import Draft
from greenroom.importers.npceditor import read_npceditor
from greenroom.importers.question_sheets import COLUMNS, read_question_sheets
from greenroom.importers.rasa import read_rasa
from greenroom.importers.workbook import is_character_workbook, read_workbook
from greenroom.loading import load_manager
from greenroom.text.containers import read_xml
from greenroom.text.decoding import MB, refusal
from greenroom.text.sheets import SUFFIXES, read_sheets
from greenroom.text.tables import all_names

MAX_XML_BYTES = 100 * MB

_FORMATS = (
    "greenroom imports sheets (.csv, .tsv, .xlsx), NPCEditor (.plist, .csxml), domain XML, "
    "a Dialogflow ES .zip and a Rasa project's folder."
)


@dataclass(frozen=True, slots=True)
class Imported:
    """What an import made, and what it could not carry over."""

    kind: str
    domain: Domain
    notes: tuple[Problem, ...]

    def counts(self) -> dict[str, int]:
        """How many topics, facts, secrets and example questions the character has."""
        topics = self.domain.spec.topics.values()
        secrets = [t.secret for t in topics] + [f.secret for t in topics for f in t.facts.values()]
        return {
            "topics": len(self.domain.topics),
            "facts": len(self.domain.facts),
            "secrets": sum(map(bool, secrets)),
            "examples": sum(len(act.examples) for act in self.domain.player_acts.values()),
        }


def import_character(
    source: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    name: str | None = None,
    scene: str | None = None,
    character: str | None = None,
    overwrite: bool = False,
) -> Imported:
    """Write the character file that `source` gives, once it is known to load."""
    source, output = Path(source), Path(output)
    check_output(output, (".yaml", ".yml"), overwrite=overwrite)
    draft = read_draft(source, folder=output.parent, character=character)
    stem = re.sub(r"[-_\s]+", " ", source.absolute().name.partition(".")[0]).strip()
    name = name or draft.document.pop("name", None) or stem[:1].upper() + stem[1:] or "Character"
    given = {"name": name} | ({"scene": scene} if scene else {})
    draft.document = {"format": 1, **given} | draft.document | given
    text = to_yaml(draft.document)
    errors = [note for note in draft.notes if note.severity == "error"]
    try:
        domain = load_manager(output, text).domain
    except FileError as error:
        raise FileError([*errors, *_traced(error, draft, source, output, text)]) from None
    if errors:
        raise FileError(errors)
    with replacing(output) as scratch:
        scratch.write_text(text, encoding="utf-8")
    return Imported(draft.kind, domain, tuple(draft.notes))


def check_output(output: Path, suffixes: tuple[str, ...], *, overwrite: bool) -> None:
    """Refuse a name of the wrong kind, or one that would replace a file unasked."""
    if output.suffix.lower() not in suffixes or output.is_dir():
        raise GreenroomError(f"{output}: give -o a file name that ends in {suffixes[0]}.")
    if output.exists() and not overwrite:
        raise GreenroomError(
            f"{output} already exists. Choose another name with -o, or add --force to replace it."
        )


def read_draft(path: Path, *, folder: Path = Path(), character: str | None = None) -> Draft:
    """The character in a file or folder, as plain data for a file that will stand in `folder`."""
    suffix = path.suffix.lower()
    if not path.exists():
        raise refusal(path, None, "missing", "There is no such file or folder.", "Check its name.")
    if suffix == ".zip" or (path / "agent.json").is_file():
        draft = read_dialogflow(path)
    elif path.is_dir() or suffix in (".yml", ".yaml"):
        draft = read_rasa(path)
    elif suffix in (".xml", ".plist", ".csxml"):
        root = read_xml(path, limit=MAX_XML_BYTES)
        if root.tag == "domain":
            return read_domain_xml(path, root, character)
        if root.tag not in ("plist", "database"):
            message = f"XML that begins with <{root.tag}> cannot be imported."
            raise refusal(path, None, "unknown-format", message, _FORMATS)
        draft = read_npceditor(path, root)
    elif suffix in (*SUFFIXES, ".txt"):
        sheets = read_sheets(path, all_names(COLUMNS))
        if is_character_workbook(sheets):
            return read_workbook(path, sheets, folder)
        draft = read_question_sheets(path, sheets)
    else:
        raise refusal(path, None, "unknown-format", "This file cannot be imported.", _FORMATS)
    if not draft.document.keys() & {"topics", "everyday"}:
        empty = Problem(str(path), None, "empty", "No question in it has an answer.")
        raise FileError([*draft.notes[:10], empty])
    return draft


def _traced(error: FileError, draft: Draft, source: Path, output: Path, text: str) -> list[Problem]:
    """Mistakes in the file that was not written, at the rows that they came from."""
    entries = {line: keys for keys, (_, line) in read_source(output, text).places.items()}
    traced = []
    for problem in error.problems:
        if problem.file != str(output):
            traced.append(problem)
            continue
        keys = entries.get(problem.line or 0, ())
        while keys and keys not in draft.rows:
            keys = keys[:-1]
        if keys in draft.rows:
            sheet, row = draft.rows[keys]
            placed = sheet.problem(row, problem.code, problem.message)
            problem = replace(placed, fix=problem.fix, severity=problem.severity)
            if problem.code == "missing-key":
                problem = replace(problem, fix="Fill in that column.")
            traced.append(problem)
        else:
            traced.append(replace(problem, file=str(source), line=None))
    return traced
