"""The corpora, characters and questions that a task names, with mistakes traced to their lines."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from greenroom.character import Character
from greenroom.corpus import Corpus, Dialogue, read_corpus
from greenroom.domain.source import Keys, Source
from greenroom.errors import FileError, GreenroomError, suggest
from greenroom.hosting import Host
from greenroom.hosting.export import dialogues as stored_dialogues
from greenroom.loading import example_names, load
from greenroom.selection import Selector, train
from greenroom.store import Store
from greenroom.studies.plan import Screen, Task
from greenroom.studies.questions import READY, Question, read_questions
from greenroom.studies.schema import SystemEntry, TaskEntry

MAX_UNITS = 20_000
MAX_FOLDS = 10

T = TypeVar("T")


class Unusable(Exception):
    """A task cannot be built. Why has been reported to the source."""


@dataclass(frozen=True)
class Materials:
    """What one task is built from."""

    host: Host
    archive: Store
    """Where stored conversations are looked up."""
    study: str
    source: Source
    keys: Keys
    entry: TaskEntry
    name: str
    seed: int
    progress: Callable[[int, int], None]

    def refuse(self, key: str | Keys, message: str, fix: str) -> NoReturn:
        self.source.report(self._at(key), "task", message, fix)
        raise Unusable

    @contextmanager
    def blaming(self, key: str | Keys) -> Iterator[None]:
        """Report a user's mistake at this key. One in another file keeps its own place."""
        try:
            yield
        except FileError as error:
            self.source.problems += error.problems
            self.refuse(key, "This file cannot be used.", "Mend what is said about it.")
        except GreenroomError as error:
            self.refuse(key, str(error), "")

    def path(self, key: str | Keys, written: str) -> Path:
        path = self.source.path(self._at(key), str(Path(written).expanduser()))
        if not path.exists():
            fix = "Write its path from the folder of the study file."
            self.refuse(key, f"There is no file or folder called {path}.", fix)
        return path

    def character_name(self, system: str) -> str:
        """A system's character as `load` takes it: a path, or an example's name."""
        key, written = ("systems", system, "character"), self.entry.systems[system].character or ""
        if written in example_names() and not self.source.path(self._at(key), written).exists():
            return written
        return str(self.path(key, written))

    def character(self, system: str) -> Character:
        with self.blaming(("systems", system, "character")):
            return load(self.character_name(system))

    def systems(self, *ways: str, also: Sequence[str] = ()) -> dict[str, SystemEntry]:
        """The task's systems, each of which is given in exactly one of these ways."""
        systems = {}
        for name, entry in self.entry.systems.items():
            written = Path(entry.character or "")
            # After `name:` stands a character or a corpus, and its name tells which.
            if "corpus" in ways and entry.character and not entry.corpus:
                is_file = written.suffix.lower() not in ("", ".yaml", ".yml")
                if is_file or "character" not in ways:
                    entry = SystemEntry(corpus=entry.character)
            if extra := sorted(entry.model_fields_set - {*ways, *also}):
                message = f"A system of a {self.entry.kind} task takes no `{extra[0]}`."
                self.refuse(("systems", name, extra[0]), message, suggest("", [*ways, *also]))
            if ways and len(entry.model_fields_set & set(ways)) != 1:
                fix = f"Give it just one of: {', '.join(ways)}."
                self.refuse(("systems", name), f"It is not clear what '{name}' is.", fix)
            systems[name] = entry
        return systems

    def read(self, key: str | Keys, written: str) -> Corpus:
        with self.blaming(key):
            corpus = read_corpus(self.path(key, written))
        if not len(corpus):
            self.refuse(key, f"{written} has no dialogues.", "Name a file of transcripts.")
        return corpus

    def corpus(self) -> Corpus:
        """All of the task's dialogues, from its file or from the store."""
        entry = self.entry
        if entry.corpus and entry.conversations:
            self.refuse("conversations", "The task has a corpus already.", "Keep one of the two.")
        if entry.corpus:
            return self.read("corpus", entry.corpus)
        if not entry.conversations:
            fix = "Add a line such as `corpus: transcripts.jsonl`."
            self.refuse("kind", f"A {entry.kind} task needs dialogues.", fix)
        found: list[Dialogue] = []
        for index, id in enumerate(entry.conversations):
            if not (stored := list(stored_dialogues(self.archive, id=id))):
                fix = "`greenroom conversations --json` lists their ids."
                message = f"The database has no conversation '{id}' in which anything was said."
                self.refuse(("conversations", index), message, fix)
            found += stored
        return Corpus(tuple(found))

    def chosen(self, corpus: Sequence[Dialogue]) -> list[Dialogue]:
        """The dialogues that `dialogues` names, or else all."""
        by_id = {dialogue.id: dialogue for dialogue in corpus}
        for index, id in enumerate(self.entry.dialogues):
            if id not in by_id:
                message = f"The corpus has no dialogue '{id}'."
                self.refuse(("dialogues", index), message, suggest(id, by_id))
        return [by_id[id] for id in dict.fromkeys(self.entry.dialogues)] or list(corpus)

    def role(self, corpus: Sequence[Dialogue]) -> str:
        """The one speaker whose turns are under study."""
        roles = set(self.roles(corpus))
        if len(roles) > 1:
            fix = suggest("", sorted(roles))
            self.refuse("kind", "The dialogues have several characters: add a `role:` line.", fix)
        return roles.pop()

    def roles(self, corpus: Sequence[Dialogue]) -> list[str]:
        """For each dialogue, the speaker whose turns are under study."""
        whole = Corpus(tuple(corpus))
        if self.entry.role:
            with self.blaming("role"):
                return [whole.find_role(self.entry.role)] * len(corpus)
        roles = [_character_of(dialogue) for dialogue in corpus]
        if not all(roles):
            message = "The task does not say whose turns it is about: add a `role:` line."
            self.refuse("kind", message, suggest("", whole.speakers()))
        return roles

    def sample(self, things: Sequence[T], what: str) -> list[T]:
        """As many as `sample` asks for, drawn at random and kept in their order."""
        if not things:
            self.refuse("kind", f"The dialogues hold no {what}.", "Check `corpus` and `role`.")
        count = min(self.entry.sample or len(things), len(things))
        if count > MAX_UNITS:
            message = f"The task would have {count:,} screens, and the most is {MAX_UNITS:,}."
            self.refuse("kind", message, "Add a line such as `sample: 200`.")
        return [things[at] for at in sorted(self.draw().sample(range(len(things)), count))]

    def draw(self) -> random.Random:
        return random.Random(f"{self.seed}:{self.name}")

    def questions(self, *ready: str, key: str = "questions") -> list[Question]:
        """The task's own questions, or else these ready ones."""
        if not (entries := getattr(self.entry, key)):
            return [question for name in ready for question in READY[name]]
        return read_questions(self.source, self._at(key), entries)

    def held_out(
        self, key: str | Keys, corpus: Corpus, role: str, model: str, ids: Sequence[str]
    ) -> Iterator[tuple[set[str], Selector]]:
        """Groups of these dialogues, each with a model that was trained on all the others."""
        if len(corpus) < 2:
            message = "Replies are taken from the other dialogues, and the corpus has only one."
            self.refuse("corpus", message, "Add more dialogues.")
        folds = min(len(ids), MAX_FOLDS)
        for fold in range(folds):
            self.progress(fold, folds)
            group = set(ids[fold::folds])
            with self.blaming(key):
                rest = Corpus(tuple(each for each in corpus if each.id not in group))
                selector = train(rest, role, model, seed=self.seed)
            yield group, selector

    def task(
        self, units: list[list[Screen]], questions: list[Question], advice: str, **fields: Any
    ) -> Task:
        """The task, with `advice` as its instructions unless the file gives some."""
        entry = self.entry
        task = Task(
            name=self.name,
            kind=entry.kind,
            units=units,
            questions=questions,
            instructions=(entry.instructions or advice).strip(),
            each=entry.each,
            balanced=entry.order == "balanced",
            **fields,
        )
        return replace(task, names=_blind_names(task)) if task.roles else task

    def _at(self, key: str | Keys) -> Keys:
        return (*self.keys, key) if isinstance(key, str) else (*self.keys, *key)


def _character_of(dialogue: Dialogue) -> str:
    """Conversations from the store say who the character was."""
    roles = dialogue.meta.get("roles")
    return str(roles.get("character") or "") if isinstance(roles, dict) else ""


def _blind_names(task: Task) -> dict[str, str]:
    """Speakers' names that differ from one dialogue to the next could tell the systems apart."""
    if len({screen.system for unit in task.units for screen in unit}) < 2:
        return {}
    roles = set(task.roles)
    casts = {frozenset(turn.speaker for turn in each.turns) - roles for each in task.dialogues}
    names = dict.fromkeys(roles, "Character") if len(roles) > 1 else {}
    if len(casts) > 1:
        for dialogue in task.dialogues:
            others = [s for s in dict.fromkeys(t.speaker for t in dialogue.turns) if s not in roles]
            names |= {speaker: f"Speaker {place}" for place, speaker in enumerate(others, 1)}
    return names
