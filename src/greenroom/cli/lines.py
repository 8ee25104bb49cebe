"""Reports that are lines of text, each in a style of its own."""

from __future__ import annotations

from collections.abc import Iterable

from rich.console import Console

from greenroom.cli.output import _text


def print_lines(lines: Iterable[tuple[str, str]]) -> None:
    """Print each text in its style. None is wrapped, so that `file:line` stays in one piece."""
    console = Console()
    for text, style in lines:
        console.print(_text(text, style), soft_wrap=True)
