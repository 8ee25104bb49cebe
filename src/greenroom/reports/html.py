"""A report as one HTML file, which needs no network and runs no script."""

from __future__ import annotations

from pathlib import Path

from greenroom.files import replacing
from greenroom.reports.parts import Note, Report, Table, split_cell


def render_html(report: Report) -> str:
    """The whole page, with its style and plots inside."""
    from jinja2 import Environment, PackageLoader

    templates = Environment(
        loader=PackageLoader("greenroom.reports", "."),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["table"] = lambda block: isinstance(block, Table)
    templates.tests["note"] = lambda block: isinstance(block, Note)
    return templates.get_template("report.html").render(report=report, split_cell=split_cell)


def write_html(report: Report, path: Path) -> None:
    """Save the page."""
    with replacing(path) as scratch:
        scratch.write_text(render_html(report), "utf-8")
