"""Tables of wizards' votes and judges' ratings for replies at given turns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from greenroom.corpus import Corpus, Dialogue
from greenroom.errors import FileError, Problem, suggest
from greenroom.text.tables import Record, read_tables
from greenroom.text.words import words

Place = tuple[str, int]
"""A dialogue's id, and a position in its `turns`."""

_WHERE = {
    "dialogue": ["dialogue id", "dialog", "dialog id", "conversation"],
    "turn": ["turn number", "turn no", "turn index", "turn id"],
}
_REPLY = {"reply": ["response", "utterance", "text"]}
VOTE_COLUMNS = _WHERE | {"wizard": ["wizard id", "voter"]} | _REPLY
RATING_COLUMNS = _WHERE | {"judge": ["judge id", "rater"]} | _REPLY | {"rating": ["score"]}
MAX_PROBLEMS = 20


@dataclass(frozen=True, slots=True)
class Wording:
    """A reply. Two are equal if they differ only in capitals, spaces and punctuation."""

    text: str = field(compare=False)
    key: str

    @classmethod
    def of(cls, text: str) -> Wording:
        return cls(text, " ".join(words(text)) or text.strip())


Votes = dict[Place, dict[str, list[Wording]]]
"""At each place, the different replies that each wizard found appropriate."""
Ratings = dict[Place, dict[Wording, dict[str, float]]]
"""At each place, each judge's rating of each reply."""


def read_votes(path: Path, corpus: Corpus, role: str) -> Votes:
    """A table of dialogue, turn, wizard and reply, with a row for each reply a wizard chose."""
    votes: Votes = {}
    for record, place in _placed(path, VOTE_COLUMNS, corpus, role):
        chosen = votes.setdefault(place, {}).setdefault(record["wizard"].casefold(), [])
        if (reply := Wording.of(record["reply"])) not in chosen:
            chosen.append(reply)
    return votes


def read_ratings(path: Path, corpus: Corpus, role: str) -> Ratings:
    """A table of dialogue, turn, judge, reply and rating. A judge's repeats are averaged."""
    given: dict[tuple[Place, Wording, str], list[float]] = {}
    for record, place in _placed(path, RATING_COLUMNS, corpus, role):
        if (rating := record.number("rating")) is not None:
            key = place, Wording.of(record["reply"]), record["judge"].casefold()
            given.setdefault(key, []).append(rating)
    if not given:
        message = "The column 'rating' is empty."
        raise FileError([Problem(str(path), None, "empty", message, "Fill in the ratings.")])
    ratings: Ratings = {}
    for (place, reply, judge), values in given.items():
        ratings.setdefault(place, {}).setdefault(reply, {})[judge] = sum(values) / len(values)
    return ratings


def _placed(
    path: Path, columns: dict[str, list[str]], corpus: Corpus, role: str
) -> list[tuple[Record, Place]]:
    """Each row with its place.

    Turns count from 1. Programs count from 0, so a table is read that way if it then names only
    turns of the role, and otherwise does not.
    """
    role = corpus.find_role(role)
    records = [record for table in read_tables(path, columns) for record in table]
    if not records:
        raise FileError([Problem(str(path), None, "empty", "There are no rows under the header.")])
    by_id = {one.id.casefold(): one for one in corpus} | {one.id: one for one in corpus}
    rows, problems = [], []
    for record in records:
        dialogue = by_id.get(record["dialogue"]) or by_id.get(record["dialogue"].casefold())
        if empty := [name for name in columns if name != "rating" and not record[name]]:
            problems.append(record.problem("empty", f"The {empty[0]} is missing.", "Fill it in."))
        elif dialogue is None:
            message = f"The transcripts under test have no dialogue '{record['dialogue']}'."
            fix = suggest(record["dialogue"], [one.id for one in corpus])
            problems.append(record.problem("no-dialogue", message, fix))
        elif (number := record.number("turn")) is None or not number.is_integer():
            message = f"'{record['turn']}' is not the number of a turn."
            problems.append(record.problem("bad-turn", message, "Write a whole number."))
        else:
            rows.append((record, dialogue, int(number)))
        if len(problems) == MAX_PROBLEMS:
            break
    if problems:
        raise FileError(problems)
    misfits = {first: _misfits(rows, role, first) for first in (1, 0)}
    first = min(misfits, key=lambda first: len(misfits[first]))
    if misfits[first]:
        raise FileError(misfits[first][:MAX_PROBLEMS])
    return [(record, (dialogue.id, number - first)) for record, dialogue, number in rows]


def _misfits(rows: Sequence[tuple[Record, Dialogue, int]], role: str, first: int) -> list[Problem]:
    problems = []
    for record, dialogue, number in rows:
        if not 0 <= number - first < len(dialogue.turns):
            message = (
                f"Dialogue '{dialogue.id}' has {len(dialogue.turns)} turns, and no turn {number}."
            )
        elif (speaker := dialogue.turns[number - first].speaker) != role:
            message = f"Turn {number} of dialogue '{dialogue.id}' is by '{speaker}', not '{role}'."
        else:
            continue
        fix = f"Give the turn that the reply would replace, counting all turns from {first}."
        problems.append(record.problem("bad-turn", message, fix))
    return problems
