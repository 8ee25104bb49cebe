"""`greenroom study`."""

from __future__ import annotations

import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from greenroom.cli import command_group
from greenroom.cli.conversations import DEFAULT_DATABASE, Database
from greenroom.cli.serve import DEFAULTS, Printed, Serving, launch
from greenroom.errors import FileError, GreenroomError
from greenroom.text.phrases import counted

if TYPE_CHECKING:
    from greenroom.hosting import Host
    from greenroom.store import Store
    from greenroom.store.studies import StoredStudy
    from greenroom.studies.running import Runner

TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".jsonl")

app = command_group("study", "Run studies with people, and report their results.")


@app.command
def new(file: Path = Path("study.yaml"), *, template: str = "talk") -> None:
    """Start a study file from a template.

    Parameters
    ----------
    file
        The file to write. An existing one is left alone.
    template
        talk, wizard, role-play, ratings, selection, ordering or annotation.
    """
    from greenroom.studies.templates import write_study

    written = write_study(file, template)
    print(f"Wrote {' and '.join(map(str, written))}. Edit the study, and try it with:")
    print(f"  greenroom study serve {shlex.quote(str(written[0]))}")


@app.command
def check(file: Path, *, database: Database = DEFAULT_DATABASE, json: bool = False) -> None:
    """Find a study file's mistakes, and say what each participant would get. Nothing is stored.

    Parameters
    ----------
    file
        The study file.
    database
        Where the conversations are, if the study names stored ones.
    json
        Print the tasks, or the mistakes, as JSON.
    """
    from greenroom.cli.output import print_json, progress, show
    from greenroom.hosting import Host
    from greenroom.reports import Report, Section, Table
    from greenroom.store import Store
    from greenroom.studies.opening import make_plan, read_study
    from greenroom.studies.overview import coverage

    try:
        source, spec = read_study(file)
        with (
            tempfile.TemporaryDirectory() as scratch,
            Store(Path(scratch, "check.db")) as store,
            _stored(database, any(task.conversations for task in spec.tasks)) as kept,
            progress("Making the screens") as tell,
        ):
            tasks = coverage(make_plan(Host(store), source, spec, tell, kept), [])
    except FileError as error:
        if json:
            print_json({"problems": error.problems, "tasks": []})
        raise
    for problem in source.problems:
        print(problem, file=sys.stderr)
    header = ["Task", "Kind", "Screens", "For each person", "People to cover them once"]
    table = Table(header, [[t.task, t.kind, t.screens, t.each, t.cycle] for t in tasks])
    data = {"problems": source.problems, "tasks": tasks}
    show(Report(f"{file} is ready to serve.", [Section("", [table])], data), json=json)


@app.command
def serve(*files: Path, options: Serving = DEFAULTS) -> None:
    """Open studies, and print the link for their participants.

    Parameters
    ----------
    files
        Study files. With none, the studies that the database already has.
    """
    from greenroom.studies.opening import read_study

    for file in files:
        read_study(file)

    def prepare(host: Host, printed: Printed) -> list[str]:
        printed["links"] = {}
        return announce(host, printed, files)

    launch((), options, landing="/owner/studies", prepare=prepare)


def announce(host: Host, printed: Printed, files: tuple[Path, ...]) -> list[str]:
    """Open these studies, add their links to what is printed, and word them for people."""
    from greenroom.cli.output import progress
    from greenroom.studies.opening import open_study, study_name
    from greenroom.studies.running import Runner

    if len({study_name(file) for file in files}) < len({file.resolve() for file in files}):
        raise GreenroomError("Two of the study files have the same name. Rename one.")
    runner, warnings, lines = Runner(host), list[object](), []
    with progress("Making the screens") as tell:
        studies = [open_study(host, file, progress=tell, warn=warnings.append) for file in files]
    for warning in warnings:
        print(warning, file=sys.stderr)
    printed["studies"], printed["wizards"] = {}, {}
    for study in studies or runner.studies.all():
        printed["studies"][study.name] = url = f"{printed['url']}/study/{study.link}"
        lines.append(f"Take part in {study.name}{' (closed)' * study.closed}:\n  {url}")
        if runner.plan(study).has_wizard:
            printed["wizards"][study.name] = url = f"{printed['url']}/wizard/{study.wizard_key}"
            lines.append(f"Be its wizard (keep this from participants):\n  {url}")
    if not lines:
        raise GreenroomError("Name a study file. `greenroom study new` starts one.")
    return lines


@app.command
def report(
    study: str,
    *,
    database: Database = DEFAULT_DATABASE,
    task: str | None = None,
    human: str | None = None,
    random: str | None = None,
    everyone: bool = False,
    html: Path | None = None,
    plots: Path | None = None,
    json: bool = False,
) -> None:
    """Report a study's results, or ratings that were gathered elsewhere.

    Parameters
    ----------
    study
        A study's name or file, or a table or .jsonl file of ratings.
    database
        A SQLite file, or postgresql://user:password@host/name.
    task
        Only this task of a study.
    human
        The system that stands for human level, if it is not called original or human.
    random
        The system that stands for chance, if it is not called random.
    everyone
        Include those who failed the attention checks.
    html
        Also write the report, with its plots, as a page.
    plots
        Also write each plot as a PDF into this folder.
    json
        Print the findings as JSON.
    """
    from greenroom.cli.output import check_outputs, progress, show
    from greenroom.reports import Plot, write_plot
    from greenroom.studies.analysis.findings import Baselines
    from greenroom.studies.gathered import read_gathered
    from greenroom.studies.report import ratings_report, study_report
    from greenroom.studies.results import Results

    baselines, path = Baselines(human, random), Path(study)
    check_outputs([html], inputs=[path, Path(database)])
    with progress("Working out the results") as tell:
        if path.suffix.lower() in TABLE_ENDINGS:
            made = ratings_report(path.name, read_gathered(path), baselines, task, tell)
        else:
            with _opened(study, database) as (runner, found):
                made = study_report(
                    Results(runner, found, everyone=everyone), baselines, task, tell
                )
    show(made, json=json, html=html)
    figures = [b for section in made.sections for b in section.blocks if isinstance(b, Plot)]
    for number, figure in enumerate(figures, 1):
        if plots:
            write_plot(figure, plots / f"figure-{number}.pdf")
            print(f"Wrote {plots / f'figure-{number}.pdf'}.", file=sys.stderr)


@app.command
def export(
    study: str,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    table: str = "answers",
    task: str | None = None,
    everyone: bool = False,
    database: Database = DEFAULT_DATABASE,
) -> None:
    """Write a study's results as a tidy table, or its dialogues as a corpus.

    Parameters
    ----------
    study
        A study's name or file.
    output
        A .csv, .tsv or .xlsx file for a table, or a .jsonl file for a corpus.
    table
        answers, ratings, votes, orders, talks or participants.
    task
        Only this task.
    everyone
        Include those who failed the attention checks.
    database
        A SQLite file, or postgresql://user:password@host/name.
    """
    from greenroom.cli.output import check_outputs
    from greenroom.studies import exports
    from greenroom.studies.results import Results

    check_outputs([output], inputs=[Path(database)])
    with _opened(study, database) as (runner, found):
        count = exports.export(Results(runner, found, everyone=everyone), output, table, task)
    noun = "dialogue" if output.suffix.lower() == ".jsonl" else "row"
    print(f"Wrote {counted(count, noun)} to {output}.")


@app.command
def delete(
    study: str,
    *,
    participant: str | None = None,
    yes: bool = False,
    database: Database = DEFAULT_DATABASE,
) -> None:
    """Erase a study with its answers and talks, or one participant's part in it.

    Parameters
    ----------
    study
        A study's name or file. The file itself stays.
    participant
        Erase only this participant.
    yes
        Erase. Without this, it only says what would be erased.
    database
        A SQLite file, or postgresql://user:password@host/name.
    """
    from greenroom.errors import suggest

    with _opened(study, database) as (runner, found):
        names = [each.name for each in runner.studies.participants(found.name)]
        if participant is not None and participant not in names:
            raise GreenroomError(
                f"'{participant}' has not taken part. {suggest(participant, names)}"
            )
        whom = f"'{participant}'" if participant else f"all its participants ({len(names):,})"
        what = f"the answers and talks of {whom} in '{found.name}'"
        if not yes:
            raise GreenroomError(f"This would erase {what} for good. To do so, add --yes.")
        if participant:
            runner.studies.delete_participant(participant, found.name)
        else:
            runner.studies.delete(found.name)
    print(f"Erased {what}.")


@contextmanager
def _stored(database: str, needed: bool) -> Iterator[Store | None]:
    from greenroom.store import Store

    with Store(database, create=False) if needed else nullcontext() as store:
        yield store


@contextmanager
def _opened(study: str, database: str) -> Iterator[tuple[Runner, StoredStudy]]:
    from greenroom.hosting import Host
    from greenroom.store import Store
    from greenroom.studies.opening import study_name
    from greenroom.studies.running import Runner

    with Store(database, create=False) as store:
        runner = Runner(Host(store))
        yield runner, runner.study("name", study_name(study))
