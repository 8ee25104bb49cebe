"""What `evaluate understanding` reads: a character or a table of examples, and real utterances."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from greenroom.authored.examples import examples_of, untrained_understander
from greenroom.authored.hearing import Hearing
from greenroom.corpus import read_corpus
from greenroom.errors import FileError, GreenroomError, Problem, suggest
from greenroom.evaluation.understanding import Example, Lessons
from greenroom.evaluation.understanding_coverage import OUTSIDE, Hear, Said
from greenroom.loading import load_manager
from greenroom.text.decoding import read_lines
from greenroom.text.encoder import Progress
from greenroom.text.tables import Record, read_table
from greenroom.understanding import UNKNOWN, Understander
from greenroom.understanding.examples import plain

TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
MAX_PROBLEMS = 20
# Acts that a character does well without, as a plain yes or an open question does their work.
_OPTIONAL = {"ynq", "answer", "response-offer", "set-topic", "whq:goal", *OUTSIDE}
_TEXT = ("utterance", "question", "example", "sentence", "query", "said")
_ACT = ("label", "intent", "category", "class")
_ANSWER = ("reply", "response")


@dataclass(frozen=True, slots=True)
class Subject:
    """Whatever is evaluated."""

    name: str
    lessons: Lessons
    untrained: Callable[[], Understander]
    hear: Hear
    acts: frozenset[str]
    answered_by: Mapping[str, frozenset[str]]
    """For each of the character's lines, in plain form, the acts that it answers."""


def open_subject(name: str, progress: Progress | None = None) -> Subject:
    """An authored character, or a table with a text and its act in each row."""
    if Path(name).suffix.lower() in TABLES:
        return _table(Path(name), progress)
    manager = load_manager(name)
    domain, given = manager.domain, examples_of(manager)
    acts = {id: act for id, act in domain.player_acts.items() if manager.handles(act)}
    examples = [
        Example(text, id, _place(*domain.source.place((*act.keys, "hear", index))))
        for id, act in acts.items()
        for index, text in enumerate(act.examples)
    ]
    bare = [
        id
        for id, act in acts.items()
        if not (act.examples or act.builtin or {id, act.type} & _OPTIONAL)
    ]
    asking: dict[str, set[str]] = defaultdict(set)
    answered_by: dict[str, set[str]] = defaultdict(set)
    for id, act in acts.items():
        asking[act.fact.id if act.fact else act.response or id].add(id)
    for id, act in domain.character_acts.items():
        for line in act.lines + act.confess:
            answered_by[plain(line.text)] |= asking[act.fact.id if act.fact else id]
    model = untrained_understander(domain).fit(
        given.texts, given.labels, hints=given.hints, builtin=given.builtin, progress=progress
    )
    hearing, start = Hearing(domain, model), manager.begin()
    return Subject(
        domain.spec.name or name,
        Lessons(examples, given.hints, given.builtin, bare),
        partial(untrained_understander, domain, cache=False),
        lambda text: [heard.act for heard in hearing.hear(text, start, [])],
        frozenset(acts),
        {line: frozenset(ids) for line, ids in answered_by.items()},
    )


def read_utterances(path: Path, subject: Subject, role: str | None = None) -> list[Said]:
    """The rows of a table, the lines of a text file, or with `role` the turns of transcripts."""
    if role is not None:
        corpus = read_corpus(path)
        role = corpus.find_role(role)
        found = [Said(t.text, d.id) for d in corpus for t in d.turns if t.speaker == role]
    elif path.suffix.lower() in TABLES:
        found = _rows(path, subject)
    elif path.suffix.lower() == ".txt":
        found = [Said(line.strip(), str(n)) for n, line in enumerate(read_lines(path))]
    else:
        raise GreenroomError(_which_role(path))
    if not (found := [said for said in found if said.text.strip()]):
        fix = "Put one on each row, under the heading 'text'."
        raise FileError([Problem(str(path), None, "empty", "There are no utterances here.", fix)])
    return found


def _which_role(path: Path) -> str:
    speakers = ", ".join(name for name, _ in read_corpus(path).speakers().most_common(10))
    return f"{path} holds transcripts. Name the player with --role. The speakers are {speakers}."


def _rows(path: Path, subject: Subject) -> list[Said]:
    columns = {"text": _TEXT, "act": _ACT, "answer": _ANSWER, "dialogue": ("conversation",)}
    table = read_table(path, columns | {"speaker": ()}, optional=[*columns, "speaker"][1:])
    if len({record["speaker"].casefold() for record in table} - {""}) > 1:
        raise GreenroomError(_which_role(path))
    spelt = {act.casefold(): act for act in (*subject.acts, *OUTSIDE)}
    found, problems = [], []
    for record in table:
        meant = None
        if (act := spelt.get(record["act"].casefold())) is not None:
            meant = frozenset({act}) - OUTSIDE
        elif record["act"]:
            message = f"'{subject.name}' has no act '{record['act']}'."
            fix = f"{suggest(record['act'], sorted(subject.acts))} Write 'unknown' if none fits."
            problems.append(record.problem("unknown-act", message, fix))
            if len(problems) == MAX_PROBLEMS:
                break
        elif record["answer"]:
            meant = subject.answered_by.get(plain(record["answer"]), frozenset())
        found.append(Said(record["text"], record["dialogue"] or f"row {record.line}", meant))
    if problems:
        raise FileError(problems)
    return found


def _table(path: Path, progress: Progress | None) -> Subject:
    records = list(read_table(path, {"text": _TEXT, "act": (*_ACT, "answer", *_ANSWER)}))
    if problems := [_no_act(record) for record in records if record["text"] and not record["act"]]:
        raise FileError(problems[:MAX_PROBLEMS])
    spelt = {UNKNOWN: UNKNOWN}
    examples = [
        Example(r["text"], spelt.setdefault(r["act"].casefold(), r["act"]), _place(path, r.line))
        for r in records
        if r["text"]
    ]
    texts, acts = [each.text for each in examples], [each.act for each in examples]
    model = Understander(cache=True).fit(texts, acts, progress=progress)
    return Subject(
        path.name,
        Lessons(examples),
        Understander,
        lambda text: model.predict([text]),
        frozenset(acts),
        {plain(act): frozenset({act}) for act in acts},
    )


def _no_act(record: Record) -> Problem:
    fix = "Give it one, or 'unknown' if it is out of scope."
    return record.problem("no-act", "This example has no act.", fix)


def _place(file: str | Path, line: int) -> str:
    return f"{Path(file).name}:{line}"
