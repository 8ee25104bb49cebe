"""From a study file to a study in the store that people can take part in."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from greenroom.domain.source import Source, read_source
from greenroom.domain.validation import check_shape
from greenroom.errors import FileError, Problem, suggest
from greenroom.hosting import Host
from greenroom.store import Store
from greenroom.store.studies import StoredStudy, Studies
from greenroom.studies.materials import Materials, Unusable
from greenroom.studies.plan import CHECKS, Plan, Screen, Task, ask_about
from greenroom.studies.questions import read_questions
from greenroom.studies.schema import StudyFile, Terms
from greenroom.studies.tasks import KINDS
from greenroom.text.encoder import Progress


def study_name(path: str | Path) -> str:
    """What a study is called in addresses and commands: the name of its file."""
    return re.sub(r"[^\w.-]+", "-", re.sub(r"\.ya?ml$", "", Path(path).name, flags=re.IGNORECASE))


def open_study(
    host: Host,
    path: Path,
    text: str | None = None,
    *,
    progress: Progress = lambda done, total: None,
    warn: Callable[[object], object] = lambda warning: None,
) -> StoredStudy:
    """Keep the study of a file, or of `text` as though it stood there. Its links stay the same.

    Once somebody has begun, the study keeps its screens, and only its terms follow the file.
    """
    source, spec = read_study(path, text)
    store, name = Studies(host.store.database), study_name(path)
    terms = spec.model_dump(include=set(Terms.model_fields)) | {"title": spec.title or name}
    design = spec.model_dump(exclude=set(Terms.model_fields), exclude_defaults=True)
    study = StoredStudy(
        name=name, terms=terms, design=sha256(json.dumps(design).encode()).hexdigest()
    )
    if store.participants(name) or not store.put(
        study, make_plan(host, source, spec, progress).dump()
    ):
        _keep(store, study, source)
        warn(f"People have begun '{name}', so it keeps the dialogues and characters that it had.")
    for problem in source.problems:
        warn(problem)
    return store.find("name", name) or study


def read_study(path: Path, text: str | None = None) -> tuple[Source, StudyFile]:
    """A study file's entries. Mistakes that do not stop the reading are left in the source."""
    if text is None and not path.is_file():
        fix = "Start one with `greenroom study new`."
        raise FileError([Problem(str(path), None, "missing-file", "There is no such file.", fix)])
    source = read_source(path, text)
    tasks = source.data.get("tasks") if isinstance(source.data, dict) else None
    if not isinstance(source.data, dict) or (tasks is None and "topics" in source.data):
        fix = "A study file has a `title:` and `tasks:`. Try `greenroom study new`."
        raise FileError([Problem(source.file, 1, "wrong-type", "This is not a study.", fix)])
    for index, task in enumerate(tasks if isinstance(tasks, list) else ()):
        if not isinstance(task, dict) or task.get("kind") is None:
            message = "This task does not say what `kind:` it is."
            source.report(("tasks", index), "missing-key", message, suggest("", KINDS))
        elif not isinstance(task["kind"], str) or task["kind"] not in KINDS:
            message, fix = f"There is no task '{task['kind']}'.", suggest(str(task["kind"]), KINDS)
            source.report(("tasks", index, "kind"), "wrong-type", message, fix)
    if tasks is not None and not isinstance(tasks, list):
        source.report(("tasks",), "wrong-type", "Tasks are a list.", "Put `- ` before `kind:`.")
    source.raise_errors()
    spec = check_shape(source, StudyFile)
    source.raise_errors()
    if not spec.tasks:
        fix = "Add `tasks:`, and under it a line such as `- kind: talk`."
        source.report(("tasks",), "missing-key", "The study has no tasks.", fix)
    if spec.completion_url and not re.fullmatch(r"https?://[^\s/]+\S*", spec.completion_url, re.I):
        fix = "It must start with https:// and have no spaces in it."
        source.report(("completion_url",), "wrong-type", "This is not a web address.", fix)
    return source, spec


def make_plan(
    host: Host,
    source: Source,
    spec: StudyFile,
    progress: Progress = lambda done, total: None,
    archive: Store | None = None,
) -> Plan:
    """Every screen of a study. Raises FileError with the mistakes of all its tasks.

    Its characters are published to the host. Stored conversations come from there, or `archive`.
    """
    tasks, names = [], [CHECKS]
    for index, entry in enumerate(spec.tasks):
        keys, (build, allowed) = ("tasks", index), KINDS[entry.kind]
        name = entry.name or (f"{entry.kind}-{index + 1}" if entry.kind in names else entry.kind)
        if name in names:
            message = f"The name '{name}' is taken."
            source.report((*keys, "name"), "duplicate", message, "Give this task another.")
        names.append(name)
        for key in sorted(entry.model_fields_set - set(allowed)):
            message = f"A {entry.kind} task takes no `{key}`."
            source.report((*keys, key), "unknown-key", message, suggest("", allowed))
        with suppress(Unusable):
            places = host, archive or host.store, study_name(source.file), source, keys
            tasks.append(build(Materials(*places, entry, name, spec.seed, progress)))
    for index, check in enumerate(spec.checks):
        if check.expect is None:
            message = "An attention check needs its right answer."
            source.report(("checks", index), "missing-key", message, "Add an `expect:` line.")
    if checks := read_questions(source, ("checks",), spec.checks):
        units = [[Screen(asks=tuple(ask_about(None, [check])))] for check in checks]
        tasks.append(Task(CHECKS, CHECKS, units, checks, balanced=False))
    source.raise_errors()
    return Plan(tasks, spec.seed)


def _keep(store: Studies, study: StoredStudy, source: Source) -> None:
    kept = store.find("name", study.name)
    if kept and kept.design != study.design:
        source.report(
            ("tasks",),
            "begun",
            f"People have begun '{study.name}', and its tasks, checks or seed have changed since.",
            "Undo the change, or give the file a new name. If those were only trial runs, erase "
            f"them with `greenroom study delete {study.name}`.",
        )
    source.raise_errors()
    store.update(study.name, terms=study.terms)
