"""A study's results as files: tidy tables for R and SPSS, and corpora.

Headings have no spaces, a missing value is an empty cell, and no column mixes numbers with text.
`votes` and `ratings` are the tables that `greenroom evaluate selection` reads, and `talks` is one
for `greenroom paradise`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from greenroom.corpus import write_corpus
from greenroom.errors import GreenroomError, suggest
from greenroom.evaluation.ordering import order_measures
from greenroom.hosting.export import timestamp
from greenroom.studies.overview import people
from greenroom.studies.plan import Task
from greenroom.studies.ratings import counted_once, grouped
from greenroom.studies.results import Results, Talked
from greenroom.text.spreadsheets import Cell, write_table

Rows = Iterator[dict[str, Cell]]
MEASURE = "measure_"


def export(results: Results, path: Path, table: str = "answers", task: str | None = None) -> int:
    """Write a corpus if the name ends in .jsonl, and otherwise a table. Gives its length."""
    tasks, name = results.only(task), results.study.name
    if table not in TABLES:
        raise GreenroomError(f"There is no table '{table}'. {suggest(table, TABLES)}")
    if path.suffix.lower() == ".jsonl":
        corpora = {each.name: found for each in tasks if (found := results.corpus(each))}
        dialogues = [dialogue for corpus in corpora.values() for dialogue in corpus]
        if not dialogues:
            raise GreenroomError(f"'{name}' has no talks or rated dialogues yet.")
        if len({dialogue.id for dialogue in dialogues}) < len(dialogues):
            fix = suggest("", corpora)
            raise GreenroomError(f"Several tasks have the same dialogues: add --task. {fix}")
        write_corpus(dialogues, path)
        return len(dialogues)
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise GreenroomError(f"{path}: the name must end in .csv, .tsv, .xlsx or .jsonl.")
    if not (rows := list(TABLES[table](results, tasks))):
        raise GreenroomError(f"'{name}' has no {table} yet.")
    header = list({heading: None for row in rows for heading in row})
    write_table(path, header, ([row.get(heading) for heading in header] for row in rows))
    return len(rows)


def offered(task: Task) -> list[str]:
    """The tables, and perhaps the corpus, that a task can give."""
    own = {"selection": ["votes"], "reorder": ["orders"], "coherence": ["answers"]}
    own |= {"questionnaire": ["answers"], "side-by-side": ["answers", "ratings"]}
    own["talk"] = [*(["answers"] if task.questions else []), "talks", "corpus"]
    return own.get(task.kind, ["answers", "corpus"])


def talk_costs(talk: Talked) -> dict[str, float | None]:
    """What a talk cost its participant. A repair is a turn that was not understood."""
    said = [turn for turn in talk.turns if turn.said is not None]
    waits, since = [], None
    for turn in talk.turns:
        since = since or (turn.received if turn.said is not None else None)
        if since and turn.reply is not None:
            waits.append(turn.answered - since)
            since = None
    return {
        "turns": len(said),
        "words": sum(len((turn.said or "").split()) for turn in said),
        "repairs": sum(not turn.understood for turn in said),
        "seconds": round(talk.turns[-1].answered - talk.turns[0].received, 1),
        "wait": round(fmean(waits), 2) if waits else None,
    }


def _number(value: float | None) -> Cell:
    return int(value) if value is not None and float(value).is_integer() else value


def _answers(results: Results, tasks: Sequence[Task]) -> Rows:
    for rating in (rating for task in tasks for rating in results.ratings(task)):
        names = ("task", "question", "judge", "system", "dialogue", "turn", "item", "unit")
        row = {name: getattr(rating, name) for name in names} | {"rating": _number(rating.value)}
        row |= {name: getattr(rating, name) for name in ("label", "comment", "reply", "context")}
        row["reference"] = next(iter(rating.references), None)
        yield row | {MEASURE + k.replace("-", "_"): v for k, v in rating.measures.items()}


def _ratings(results: Results, tasks: Sequence[Task]) -> Rows:
    for task in (task for task in tasks if task.kind == "side-by-side"):
        first = next((question.name for question in task.questions if question.scale), None)
        for each in counted_once(results.ratings(task)):
            if each.question == first:
                row = {name: getattr(each, name) for name in ("dialogue", "turn", "judge", "reply")}
                yield row | {"rating": _number(each.value)}


def _votes(results: Results, tasks: Sequence[Task]) -> Rows:
    for task in tasks:
        for (dialogue, at), ballots in results.votes(task).items():
            for wizard, reply in ((name, each) for name in ballots for each in ballots[name]):
                yield {"dialogue": dialogue, "turn": at + 1, "wizard": wizard, "reply": reply.text}


def _orders(results: Results, tasks: Sequence[Task]) -> Rows:
    for task in tasks:
        for sent, order in results.orders(task):
            yield {
                "task": task.name,
                "judge": sent.participant.name,
                "excerpt": task.dialogue(sent.screen).id,
                "shown": " ".join(str(at + 1) for at in sent.screen.turns),
                "chosen": " ".join(str(at + 1) for at in order),
                **order_measures(order),
            }


def _talks(results: Results, tasks: Sequence[Task]) -> Rows:
    for task in tasks:
        after = grouped(results.ratings(task), lambda r: (r.dialogue, r.system, r.turn))
        for talk in results.talks(task):
            row: dict[str, Cell] = {"task": task.name, "dialogue": talk.dialogue.id}
            row |= {name: talk.dialogue.meta[name] for name in ("participant", "system", "ending")}
            row |= {"scenario": f"scenario {talk.dialogue.meta['scenario']}", **talk_costs(talk)}
            for each in after.get((talk.dialogue.id, talk.system, None), ()):
                yes_or_no = (
                    {"Yes": 1, "No": 0}.get(each.label) if _binary(task, each.question) else None
                )
                given = (_number(each.value), yes_or_no, each.label or each.comment)
                heading = each.question.replace("-", "_").replace(" ", "_")
                heading = f"answer_{heading}" if heading in row else heading
                row[heading] = next(value for value in given if value is not None)
            yield row


def _binary(task: Task, name: str) -> bool:
    return any(each.name == name and {*each.choices} == {"Yes", "No"} for each in task.questions)


def _participants(results: Results, _: Sequence[Task]) -> Rows:
    for person in people(results.runner, results.study):
        each = person.participant
        yield {
            "participant": each.name,
            "status": person.status,
            "slot": each.slot + 1,
            "screens": len(each.steps),
            "done": person.done,
            "missed_checks": each.misses,
            "consented": timestamp(each.started),
            "finished": timestamp(each.finished),
            "minutes": each.finished and round((each.finished - each.started) / 60, 1),
            "code": person.code,
        }


TABLES: dict[str, Callable[[Results, Sequence[Task]], Rows]] = {
    "answers": _answers,
    "ratings": _ratings,
    "votes": _votes,
    "orders": _orders,
    "talks": _talks,
    "participants": _participants,
}
