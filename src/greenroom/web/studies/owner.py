"""The owner's pages: the studies, each one's progress, its report and its exports."""

from __future__ import annotations

from pathlib import PurePath
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel
from starlette.responses import Response

from greenroom.hosting.refusals import NotFound
from greenroom.studies.overview import coverage, people
from greenroom.studies.running import terms_of
from greenroom.web.downloads import download, report_page
from greenroom.web.pages import page
from greenroom.web.site import site_of
from greenroom.web.studies.services import live_of, runner_of

router = APIRouter(prefix="/owner")


class Closing(BaseModel):
    closed: bool


@router.get("/studies")
def studies(request: Request) -> Response:
    runner = runner_of(request)
    listed = [(study, terms_of(study), people(runner, study)) for study in runner.studies.all()]
    return page("studies/studies.html", studies=listed)


@router.get("/studies/{name}")
def progress(request: Request, name: str) -> Response:
    from greenroom.studies.exports import offered

    runner, site = runner_of(request), site_of(request)
    study = runner.study("name", name)
    plan, everyone = runner.plan(study), people(runner, study)
    return page(
        "studies/progress.html",
        study=study,
        terms=terms_of(study),
        people=everyone,
        tasks=coverage(plan, everyone),
        offered={task.name: offered(task) for task in plan.tasks},
        talks=live_of(request).lobby(study.wizard_key) if plan.has_wizard else None,
        origin=site.origin(request),
        private=site.settings.private,
    )


@router.get("/studies/{name}/report")
def report(request: Request, name: str, everyone: bool = False) -> Response:
    from greenroom.studies.analysis.findings import Baselines
    from greenroom.studies.report import study_report
    from greenroom.studies.results import Results

    runner = runner_of(request)
    made = study_report(Results(runner, runner.study("name", name), everyone=everyone), Baselines())
    return report_page(made)


@router.get("/studies/{name}/export/{file}")
def export(
    request: Request, name: str, file: str, task: str | None = None, everyone: bool = False
) -> Response:
    """`file` is a table's name with .csv or .xlsx, or any name with .jsonl for the corpus."""
    from greenroom.studies import exports
    from greenroom.studies.results import Results

    runner, ending = runner_of(request), PurePath(file).suffix
    table = "answers" if ending == ".jsonl" else PurePath(file).stem
    if ending not in (".csv", ".xlsx", ".jsonl") or table not in exports.TABLES:
        raise NotFound("There is no such export.")
    results = Results(runner, runner.study("name", name), everyone=everyone)
    saved_as = f"{'corpus' if ending == '.jsonl' else table}{ending}"
    return download(saved_as, lambda path: exports.export(results, path, table, task))


@router.patch("/api/studies/{name}")
def close_study(request: Request, name: str, body: Closing) -> dict[str, Any]:
    """A closed study admits nobody new. Those who have begun may finish."""
    runner = runner_of(request)
    runner.studies.update(runner.study("name", name).name, closed=body.closed)
    return {"closed": body.closed}


@router.delete("/api/studies/{name}/participants/{id}")
def erase_participant(request: Request, name: str, id: str) -> dict[str, int]:
    runner = runner_of(request)
    return {"deleted": runner.studies.delete_participant(runner.participant(id)[1].name, name)}
