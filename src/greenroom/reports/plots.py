"""Plots as data, drawn in one quiet style that also reads in black and white."""

from __future__ import annotations

import io
import re
import textwrap
import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from greenroom.errors import GreenroomError
from greenroom.files import replacing
from greenroom.measures import Estimate
from greenroom.text.markup import xml_characters

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("svg", "pdf", "png")
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
GREY = "#5b6470"
STYLE: Any = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#9aa1ab",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 10,
    "grid.color": "#e6e8eb",
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "savefig.dpi": 300,
    "svg.fonttype": "none",
    "text.parse_math": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "ytick.labelcolor": "#1f242b",
    "xtick.labelcolor": "#1f242b",
}


@dataclass(frozen=True, kw_only=True)
class Plot(ABC):
    """A figure. `guides` are labelled values of the measure, such as chance, drawn as lines."""

    caption: str
    x_label: str = ""
    y_label: str = ""
    guides: Mapping[str, float] = field(default_factory=dict)

    @abstractmethod
    def draw(self, axes: Axes) -> None:
        """Put the data on the axes."""

    def height(self) -> float:
        """In inches."""
        return 3.4

    def render(self, kind: str) -> bytes:
        """The plot as a file in one of `FORMATS`."""
        from matplotlib import rc_context
        from matplotlib.figure import Figure
        from matplotlib.text import Text

        with rc_context(STYLE | {"svg.hashsalt": self.caption}), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # An SVG's viewer brings its own fonts.
            figure = Figure(figsize=(6.5, self.height()), layout="constrained")
            self.draw(figure.add_subplot(xlabel=self.x_label, ylabel=self.y_label))
            for label in figure.findobj(Text):
                label.set_text(xml_characters(label.get_text()))
            file = io.BytesIO()
            unstamped = dict.fromkeys(("Creator", "Date", "Format", "Type"))
            figure.savefig(file, format=kind, metadata=unstamped if kind == "svg" else None)
        return file.getvalue()

    def svg(self) -> str:
        """An `<svg>` element whose ids will not clash with another plot's."""
        document = self.render("svg").decode()
        return re.sub(r'<g id="[^"]*"', "<g", document[document.index("<svg") :])

    def _draw_guides(self, axes: Axes, *, upright: bool) -> None:
        for label, value in self.guides.items():
            (axes.axvline if upright else axes.axhline)(value, color=GREY, lw=0.8, ls=(0, (4, 3)))
            axes.annotate(
                label,
                (value, 1) if upright else (0, value),
                xycoords=axes.get_xaxis_transform() if upright else axes.get_yaxis_transform(),
                xytext=(0, 3) if upright else (6, 3),
                textcoords="offset points",
                ha="center" if upright else "left",
                color=GREY,
                size=9,
            )


@dataclass(frozen=True, kw_only=True)
class IntervalPlot(Plot):
    """A dot and its interval for each name. Values, but not guides, are multiplied by `scale`."""

    estimates: Mapping[str, Estimate]
    scale: float = 1

    def height(self) -> float:
        return 0.9 + 0.32 * len(self.estimates)

    def draw(self, axes: Axes) -> None:
        points = np.array([(e.value, e.low, e.high) for e in self.estimates.values()]) * self.scale
        rows = np.arange(len(points))
        axes.hlines(rows, points[:, 1], points[:, 2], color=COLOURS[0], lw=1.5)
        axes.plot(points[:, 0], rows, "o", color=COLOURS[0], ms=5)
        names = map(xml_characters, self.estimates)  # Ticks get their text again when drawn.
        axes.set_yticks(rows, [textwrap.fill(name, 40, max_lines=2) for name in names])
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
        self._draw_guides(axes, upright=True)


@dataclass(frozen=True, slots=True)
class Curve:
    """An estimate at each x."""

    x: Sequence[float]
    y: Sequence[Estimate]


@dataclass(frozen=True, kw_only=True)
class LinePlot(Plot):
    """Named curves, each in the band of its intervals."""

    curves: Mapping[str, Curve]
    y_range: tuple[float, float] | None = None

    def draw(self, axes: Axes) -> None:
        lines = []
        for curve, colour, mark in zip(self.curves.values(), cycle(COLOURS), cycle("os^Dv")):
            value, low, high = np.array([(e.value, e.low, e.high) for e in curve.y]).T
            axes.fill_between(curve.x, low, high, color=colour, alpha=0.15, lw=0)
            lines += axes.plot(curve.x, value, color=colour, marker=mark, ms=3.5, lw=1.5)
        axes.legend(lines, list(self.curves), loc="lower right")
        axes.set_ylim(self.y_range)
        axes.grid(axis="y")
        self._draw_guides(axes, upright=False)


@dataclass(frozen=True, kw_only=True)
class ScatterPlot(Plot):
    """Points, with an optional line (intercept, slope). `jitter` spreads equal x values apart."""

    x: Sequence[float]
    y: Sequence[float]
    line: tuple[float, float] | None = None
    jitter: float = 0

    def draw(self, axes: Axes) -> None:
        spread = np.random.default_rng(0).uniform(-self.jitter, self.jitter, len(self.x))
        axes.scatter(spread + self.x, self.y, s=14, color=COLOURS[0], alpha=0.4, lw=0)
        if self.line:
            ends = np.array([min(self.x), max(self.x)])
            axes.plot(ends, self.line[0] + self.line[1] * ends, color=COLOURS[1], lw=1.5)
        if self.jitter:
            axes.locator_params(axis="x", integer=True)
        axes.grid(axis="y")
        self._draw_guides(axes, upright=False)


@dataclass(frozen=True, kw_only=True)
class Histogram(Plot):
    """How many values fall between each pair of `edges`."""

    values: Sequence[float]
    edges: Sequence[float]

    def draw(self, axes: Axes) -> None:
        axes.hist(self.values, self.edges, color=COLOURS[0], edgecolor="white")
        axes.locator_params(axis="y", integer=True)
        axes.grid(axis="y")
        self._draw_guides(axes, upright=True)


def plot_format(path: Path) -> str:
    """The format that a plot's file name asks for."""
    if (kind := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise GreenroomError(f"{path}: a plot's name must end in .svg, .pdf or .png.")
    return kind


def write_plot(plot: Plot, path: Path) -> None:
    """Save one plot as SVG, PDF or PNG."""
    with replacing(path) as scratch:
        scratch.write_bytes(plot.render(plot_format(path)))
