"""Sheets of questions and answers, in the shapes that people make and that QnA Maker exports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from greenroom.errors import FileError, closest
from greenroom.importers.draft import Answers, Draft, Place, excerpt, listing
from greenroom.importers.secrets import Secret
from greenroom.text.sheets import TITLE_ROWS, Sheet, fold
from greenroom.text.tables import Record, Table, find_table, no_header

COLUMNS = {
    "question": [
        *("questions", "q", "question text", "question 1", "q1", "user question", "prompt"),
        *("student question", "query", "utterance", "input", "user", "player", "student", "hear"),
        *("frage", "pregunta", "pergunta", "domanda", "vraag", "text"),
    ],
    "answer": [
        *("answers", "a", "answer text", "answer 1", "a1", "response", "responses", "reply"),
        *("patient answer", "patient response", "output", "completion", "bot", "patient", "say"),
        *("antwort", "respuesta", "resposta", "risposta", "antwoord", "réponse", "text"),
    ],
    "topic": ["topics", "category", "section", "theme"],
    "unlocked by": [
        *("unlock", "unlocks", "unlocked when", "unlocked after", "unlock with", "only after"),
        *("revealed by", "revealed after", "reveal after", "told after", "tell after"),
    ],
    "lie": ["lies", "cover story", "false answer"],
    "hint": ["hints"],
    "when unlocked": ["on unlocking", "reaction"],
    "points": ["worth", "marks"],
    "fact": ["fact name", "checklist item"],
    "secret": ["is secret"],
}
_OPTIONAL = COLUMNS.keys() - {"question", "answer"}
_NOT_SECRET = ("", "no", "n", "false", "0", "-")
_MORE_QUESTIONS = re.compile(
    r"([pq]\d+|(alt|alternat(e|ive)|other|similar|more)?"
    r"(question|paraphrase|phrasing|wording|variant|variation|alternative|example|utterance)s?\d*)"
)
_MORE_ANSWERS = re.compile(r"a\d+|(alt|alternat(e|ive)|other)?(answer|response|reply)s?\d*")
_BETWEEN_QUESTIONS = re.compile(r"\||(?<=[.?!])\s*\n|(?<=\?)\s*;")
_BETWEEN_PARAPHRASES = re.compile(r"[|;\n]")


class _Row(NamedTuple):
    questions: list[str]
    lines: list[str]
    place: Place
    topic: str
    name: str
    worth: float | None
    secret: Secret | None

    @property
    def answer(self) -> str:
        return " ".join(self.lines[0].split())


def read_question_sheets(path: Path, sheets: list[Sheet]) -> Draft:
    """A character from every sheet that has questions and answers."""
    sheets = [sheet for sheet in sheets if sheet.rows]
    answers = Answers()
    tables = [find_table(sheet, COLUMNS, optional=_OPTIONAL) for sheet in sheets]
    if sheets and all(table is None for table in tables):
        tables = [_without_header(sheet, answers) for sheet in sheets]
    if all(table is None for table in tables):
        raise no_header(path, sheets, COLUMNS, _OPTIONAL)
    kind = "a question and answer sheet"
    rows: list[_Row] = []
    for sheet, table in zip(sheets, tables, strict=True):
        if table is None or (sheet.hidden and not sheets[0].hidden):
            why = "is hidden" if sheet.hidden else "has no columns headed question and answer"
            answers.notes.append(sheet.warning(None, "left-out", f"It {why}, so it is left out."))
            continue
        qna_maker = {"source", "metadata"} <= set(map(fold, table.header))
        kind = "a QnA Maker export" if qna_maker else kind
        rows += _read(table, answers, qna_maker=qna_maker)
    _add(rows, answers)
    return answers.draft(kind)


def _add(rows: list[_Row], answers: Answers) -> None:
    """A secret typed beside one row of an answer holds for the rest, or they would give it away."""
    secret_rows = {row.answer: row for row in reversed(rows) if row.secret}
    for row in rows:
        secret = row.secret
        if secret_rows and not secret and (first := secret_rows.get(row.answer)):
            secret = first.secret
            message = f"This has the answer of the secret {excerpt(' '.join(first.questions[:1]))}"
            fix = "If it should not be, word its answer differently."
            answers.notes.append(row.place.note("secret", f"{message}, so it is secret too.", fix))
        answers.add(
            row.questions,
            row.lines,
            row.place,
            name=row.name,
            worth=row.worth,
            topic=row.topic,
            secret=secret,
        )


def _without_header(sheet: Sheet, answers: Answers) -> Table | None:
    """Two columns of sentences with no headings are questions and answers."""
    headings = {fold(name) for key in ("question", "answer") for name in (key, *COLUMNS[key][:10])}
    top = [row for row in sheet.rows[:TITLE_ROWS] if sum(map(bool, row.cells)) > 1]
    if not top or not headings.isdisjoint(map(fold, top[0].cells)):
        return None
    used = sorted({at for row in top for at, cell in enumerate(row.cells) if cell.strip()})
    if len(used) != 2:
        return None
    for line, cells in sheet.rows:
        if any(cell.strip() for at, cell in enumerate(cells) if at not in used):
            message = "This row has more than a question and an answer."
            fix = "Put text with commas in quotation marks, or add a row of headings."
            raise FileError([sheet.problem(line, "extra-cells", message, fix)])
    used.sort(key=lambda at: -sum("".join(row.cells[at : at + 1]).endswith("?") for row in top))
    first = excerpt("".join(top[0].cells[used[0] : used[0] + 1]))
    message = f"There are no headings, so {first} is taken as the first question."
    fix = "If it is a heading, call the columns question and answer."
    answers.notes.append(sheet.warning(top[0].line, "no-header", message, fix))
    return Table(sheet, [], {"question": used[0], "answer": used[1]}, sheet.rows)


def _read(table: Table, answers: Answers, *, qna_maker: bool) -> Iterator[_Row]:
    known = {table.columns[name] for name in COLUMNS if name in table.columns}
    if "unlocked by" not in table.columns:  # A quiz's hints are another thing.
        known -= {table.columns.get(name) for name in ("hint", "when unlocked")}
    others = {at: fold(name) for at, name in enumerate(table.header) if at not in known}
    paraphrases = [at for at, name in others.items() if _MORE_QUESTIONS.fullmatch(name)]
    variants = [at for at, name in others.items() if _MORE_ANSWERS.fullmatch(name)]
    sheet = table.sheet
    for record in table:
        place = Place(sheet.file, record.line, sheet.name)
        questions = _BETWEEN_QUESTIONS.split(record["question"])
        for at in paraphrases:
            several = _BETWEEN_PARAPHRASES if others[at].endswith("s") else _BETWEEN_QUESTIONS
            questions += several.split(record[at])
        questions = [question for question in questions if question.strip()]
        lines = [line for line in (record["answer"], *(record[at] for at in variants)) if line]
        if qna_maker:
            lines = [line.replace("\\n", "\n") for line in lines if line.replace("\\n", "").strip()]
            _note_context(record, answers, place)
        if lines:
            topic = record["topic"].partition(",")[0]
            about = record["fact"], _points(record, answers), _secret(record, answers)
            yield _Row(questions, lines, place, topic, *about)
        if questions and not lines:
            message = f"{excerpt(questions[0])} has no answer, so it is left out."
            answers.notes.append(place.note("no-answer", message, "Give every row its answer."))
        elif lines and not questions:
            message = f"The answer {excerpt(lines[0])} has no question."
            answers.notes.append(place.note("no-question", message, "Give its fact a `hear`."))
    if several_topics := [record for record in table if "," in record["topic"].rstrip(",")]:
        message = "Here and in any other row with several topics, only the first is kept."
        answers.notes.append(sheet.warning(several_topics[0].line, "left-out", message))
    unused = [
        table.header[at] or f"column {at + 1}"
        for at in others
        if at not in (*paraphrases, *variants) and any(r[at] not in ("", "[]") for r in table)
    ]
    for heading in unused:
        if "unlocked by" not in table.columns and closest(heading, ["unlocked by"]):
            message = f"The column '{heading}' is not known, so its secrets would be told freely."
            fix = "Head it 'unlocked by'."
            answers.notes.append(sheet.problem(None, "unknown-key", message, fix))
    if unused:
        message = f"These columns are left out: {listing(unused)}."
        if "Prompts" in unused:
            message += " Follow-up prompts are not offered; players ask in their own words."
        answers.notes.append(sheet.warning(None, "left-out", message))


def _points(record: Record, answers: Answers) -> float | None:
    points = record.number("points")
    if points is not None and points < 0:
        fix = "Write 0 for an answer that does not count."
        answers.notes.append(record.problem("bad-number", "Points cannot be negative.", fix))
        return None
    return points


def _secret(record: Record, answers: Answers) -> Secret | None:
    keys = [" ".join(key.split()) for key in re.split(r"[|\n]", record["unlocked by"]) if fold(key)]
    lie, hint = record["lie"], record["hint"] if "unlocked by" in record.table.columns else ""
    lie, hint = (text if text != "-" else "" for text in (lie, hint))
    if not keys:
        if lie or hint or record["secret"].casefold() not in _NOT_SECRET:
            fix = (
                "In a column headed 'unlocked by', write what the player must say first, "
                "such as: This stays between us."
            )
            answers.notes.append(record.problem("missing-key", "Nothing unlocks this secret.", fix))
        return None
    if lie and hint:
        message = "A character who lies does not hint, so the hint is left out."
        answers.notes.append(record.table.sheet.warning(record.line, "left-out", message))
    return Secret(tuple(keys), lie, hint, record["when unlocked"])


def _note_context(record: Record, answers: Answers, place: Place) -> None:
    if record["IsContextOnly"].casefold() == "true":
        message = f"{excerpt(record['question'])} was only a follow-up; now it is always answered."
        answers.notes.append(place.note("context", message))
