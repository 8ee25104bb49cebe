"""Reports: titled sections of sentences, tables and plots, and their one-file HTML form."""

from greenroom.reports.html import render_html, write_html
from greenroom.reports.parts import (
    Block,
    Cell,
    Note,
    Percent,
    Report,
    Section,
    Table,
    plain,
    split_cell,
)
from greenroom.reports.plots import (
    Curve,
    Histogram,
    IntervalPlot,
    LinePlot,
    Plot,
    ScatterPlot,
    write_plot,
)

__all__ = [
    "Block",
    "Cell",
    "Curve",
    "Histogram",
    "IntervalPlot",
    "LinePlot",
    "Note",
    "Percent",
    "Plot",
    "Report",
    "ScatterPlot",
    "Section",
    "Table",
    "plain",
    "render_html",
    "split_cell",
    "write_html",
    "write_plot",
]
