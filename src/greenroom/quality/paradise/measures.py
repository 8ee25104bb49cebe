"""A row of measures for each dialogue, from a table or from a corpus."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from greenroom.corpus import Dialogue
from greenroom.errors import FileError, GreenroomError, Problem, suggest
from greenroom.quality.labels import as_number, meta_value, version_of
from greenroom.quality.paradise.success import chance_agreement, task_kappa
from greenroom.quality.parameters import costs
from greenroom.quality.sides import Sides
from greenroom.text.sheets import SUFFIXES, Row, fold
from greenroom.text.tables import Table, read_table

# Numbers that name a row, and measure nothing.
_NAMES = frozenset(
    {"", "seed", "index", "row", "no", "unnamed0", "version", "system", "agent", "condition"}
    | {f"{name}{end}" for end in ("", "id") for name in ("dialogue", "dialog", "conversation")}
    | {f"{name}{end}" for end in ("", "id") for name in ("user", "participant", "subject")}
    | {"id", "session", "sessionid"}
)
_SUMMARIES = frozenset("total totals grandtotal sum mean average avg median sd stdev".split())
_GROUPS = ("system", "agent", "version", "condition")

Column = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Measures:
    """Columns of numbers, NaN where missing, and the system that each row belongs to."""

    satisfaction: str
    columns: dict[str, Column]
    systems: list[str] = field(default_factory=list)
    unused: dict[str, str] = field(default_factory=dict)
    """Why a column is not among `columns`."""
    warnings: list[str] = field(default_factory=list)

    def only(self, predictors: Sequence[str], ignore: Sequence[str]) -> Measures:
        """The named predictors, or else all, without those to ignore."""
        wanted = [find_name(name, self.columns) for name in predictors] or list(self.columns)
        unwanted = {find_name(name, [*self.columns, *self.unused]) for name in ignore}
        kept = [self.satisfaction, *(name for name in wanted if name not in unwanted)]
        columns = {name: self.columns[name] for name in kept}
        return replace(self, columns=columns, unused={} if predictors else self.unused)


def find_name(name: str, names: Iterable[str]) -> str:
    """A column's own spelling."""
    names = list(names)
    for known in sorted(names, key=lambda known: known != name):
        if fold(known) == fold(name):
            return known
    raise GreenroomError(f"There is no column of numbers called '{name}'. {suggest(name, names)}")


def measures_table(path: Path, satisfaction: str, by: str | None = None) -> Measures | None:
    """A table with a row for each dialogue. None if the file is not one, but may be a corpus."""
    if path.suffix.lower() not in SUFFIXES:
        return None
    try:
        table = read_table(path, {satisfaction: []})
    except FileError:
        if _is_transcript(read_table(path)):
            return None
        raise
    if _is_transcript(table):
        return None
    table, notes = _without_summaries(table)
    headings = [name for name in table.header if name]
    if twice := [name for name, count in Counter(map(fold, headings)).items() if count > 1]:
        raise GreenroomError(f"{path}: two columns are headed '{twice[0]}'. Rename one.")
    target = table.header[table.columns[satisfaction]]
    grouping = (name for group in _GROUPS for name in headings if fold(name) == group)
    group = find_name(by, headings) if by else next(grouping, None)
    columns, unused = {}, {}
    for name in headings:
        if name != target and (name == group or fold(name) in _NAMES):
            continue
        if (column := _numbers(table, name, required=name == target)) is not None:
            columns[name] = column
        else:
            unused[name] = "it is text"
    return Measures(target, columns, [row[group] for row in table] if group else [], unused, notes)


def _without_summaries(table: Table) -> tuple[Table, list[str]]:
    """People end a sheet with totals or means, which would pass for one more dialogue."""
    rows, notes = list(table.rows), []
    while rows and (_SUMMARIES.intersection(map(fold, rows[-1].cells)) or _adds_up(rows)):
        notes.append(f"Row {rows.pop().line} sums up the others, and is left out.")
    return replace(table, rows=rows), notes


def _adds_up(rows: Sequence[Row]) -> bool:
    """Whether each number in the last row is the total of its column."""
    totals = [
        math.isclose(last, sum(as_number(cell) or 0 for cell in cells[:-1]), rel_tol=1e-3)
        for cells in zip_longest(*(row.cells for row in rows))
        if (last := as_number(cells[-1]))
    ]
    return len(rows) > 3 and len(totals) > 1 and all(totals)


def _is_transcript(table: Table) -> bool:
    headings = set(map(fold, table.header))
    return bool(headings & {"speaker", "role"} and headings & {"text", "utterance", "content"})


def _numbers(table: Table, name: str, *, required: bool) -> Column | None:
    """A column that is mostly numbers must be all numbers: a slip is not a reason to drop it."""
    values: list[float | None] = []
    problems: list[Problem] = []
    for record in table:
        try:
            values.append(record.number(name))
        except FileError as error:
            if record[name].isalpha() and (truth := as_number(record[name])) is not None:
                values.append(truth)
            else:
                problems += error.problems
    ambiguous = any("could mean" in problem.message for problem in problems)
    if problems and (required or ambiguous or len(problems) <= len(values) - values.count(None)):
        raise FileError(problems[:20])
    return None if problems else np.array(values, dtype=float)


def measures_of(
    dialogues: Sequence[Dialogue],
    sides: Sides,
    satisfaction: str | None = None,
    by: str | None = None,
    *,
    guess: bool = False,
) -> Measures:
    """Each dialogue's costs, its kappa, and the numbers in its `meta`."""
    pairs = [(each.meta.get("key"), each.meta.get("outcome")) for each in dialogues]
    chance = chance_agreement(key for key, _ in pairs if isinstance(key, dict))
    rows: list[dict[str, Any]] = []
    for dialogue, (key, outcome) in zip(dialogues, pairs, strict=True):
        row = costs(dialogue, sides, guess=guess)
        if isinstance(key, dict) and isinstance(outcome, dict):
            row["kappa"] = task_kappa([(key, outcome)], chance)
        for name, value in dialogue.meta.items():
            named = fold(name) in _NAMES | {fold(by or "")} and name != satisfaction
            if not named and (number := as_number(value)) is not None:
                row[name] = number
        rows.append(row)
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: np.array([row.get(name, math.nan) for row in rows], float) for name in names}
    given = [meta_value(each, by) if by else version_of(each) for each in dialogues]
    if by and all(value is None for value in given):
        known = sorted({name for each in dialogues for name in each.meta})
        raise GreenroomError(f"No dialogue has '{by}' in its meta. {suggest(by, known)}")
    systems = ["" if value is None else str(value) for value in given]
    if satisfaction and fold(satisfaction) not in map(fold, columns):
        numbers = [name for name in columns if any(name in each.meta for each in dialogues)]
        fix = f"Name another with --satisfaction. {suggest(satisfaction, numbers)}"
        if not numbers:
            fix = "Add it to the sheet that `greenroom quality parameters -o` writes, and use it."
        raise GreenroomError(
            f"No dialogue has a number called '{satisfaction}' in its meta, so there is no "
            f"satisfaction to explain. {fix}"
        )
    return Measures(find_name(satisfaction, columns) if satisfaction else "", columns, systems)
