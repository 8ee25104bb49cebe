"""What commands print: a report or JSON on stdout, and progress on stderr."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from greenroom.cli.waiting import QUIET_SECONDS, if_slow
from greenroom.errors import GreenroomError

if TYPE_CHECKING:
    from greenroom.reports import Report, Table


def show(report: Report, *, json: bool = False, html: Path | None = None) -> None:
    """Print a report's sentences and tables, or with `json` its data. `html` also saves it."""
    from greenroom.reports import write_html

    if html:
        write_html(report, html)
    if json:
        print_json(report.data)
    else:
        print_report(report)
    if html:
        print(f"Wrote {html}.", file=sys.stderr)


def check_outputs(outputs: Iterable[Path | None], *, inputs: Iterable[Path | None]) -> None:
    """Refuse, before any long work, to write over a folder or over one of the command's inputs."""
    sources = [path for path in inputs if path and path.exists()]
    for path in filter(None, outputs):
        if path.is_dir():
            raise GreenroomError(f"{path} is a folder. Give the name of a file to write.")
        if path.exists() and any(map(path.samefile, sources)):
            raise GreenroomError(f"{path} is also an input, and would be lost. Give another name.")


def print_json(data: object) -> None:
    """Print data, which may hold dataclasses, arrays and NaN, as one JSON value."""
    from greenroom.reports import plain

    print(dumps(plain(data), indent=2))


def print_report(report: Report) -> None:
    """Print all of a report but its plots."""
    from greenroom.reports import Note, Table

    console = Console(width=None if sys.stdout.isatty() else 120)
    console.print(_text(report.title, "bold"))
    for section in report.sections:
        if section.title:
            console.print()
            console.print(_text(section.title, "bold"))
        for block in section.blocks:
            if isinstance(block, Table):
                console.print()
                if block.caption:
                    console.print(_text(block.caption, "italic"), soft_wrap=not console.is_terminal)
                console.print(_grid(block))
                console.print()
            elif isinstance(block, Note):
                console.print(_text(block.text, "dim"), soft_wrap=True)
            elif isinstance(block, str):
                console.print(_text(block), soft_wrap=not console.is_terminal)


def print_lines(lines: Iterable[tuple[str, str]]) -> None:
    """Print each text in its style. None is wrapped, so that `file:line` stays in one piece."""
    console = Console()
    for text, style in lines:
        console.print(_text(text, style), soft_wrap=True)


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function to call with the steps done and their total, or 0 if that is not known.

    A terminal gets a bar that goes away afterwards. A log gets a line now and then.
    """
    if sys.stderr.isatty():
        from rich import progress as bars

        share = bars.TaskProgressColumn(text_format_no_percentage="{task.completed:,}")
        columns = bars.BarColumn(), share, bars.TimeElapsedColumn()
        label = bars.TextColumn("{task.description}", markup=False)
        with bars.Progress(label, *columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(description, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total or None)
        return
    due = time.monotonic() + QUIET_SECONDS

    def log(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            notice.cancel()
            due = time.monotonic() + QUIET_SECONDS
            count = f"{done:,} of {total:,}" if total else f"{done:,}"
            print(f"{description}: {count}", file=sys.stderr, flush=True)

    # A first step can be long, and a log should not stay silent through it.
    with if_slow(description) as notice:
        yield log


def _grid(table: Table) -> Grid:
    from greenroom.reports import split_cell

    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, name in enumerate(table.header):
        numeric = table.is_numeric(column)
        grid.add_column(_text(name), justify="right" if numeric else "left", overflow="fold")
    for row in table.rows:
        cells = [split_cell(cell) for cell in row]
        grid.add_row(*(_text(a) + _text(b and f"\n{b}", "dim") for a, b in cells))
    return grid


def _text(text: str, style: str = "") -> Text:
    """Users' words stay words: neither rich's markup nor the terminal's escape codes."""
    return Text(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text), style)
