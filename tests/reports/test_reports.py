import json
import math
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from greenroom import GreenroomError
from greenroom.cli import output
from greenroom.measures import Estimate
from greenroom.reports import (
    Curve,
    Histogram,
    IntervalPlot,
    LinePlot,
    Note,
    Percent,
    Report,
    ScatterPlot,
    Section,
    Table,
    split_cell,
    write_html,
    write_plot,
)

ODD = '_<img src=x> "[/b] $5 \\x $6'
HALF = Estimate(0.5, 0.25, 0.75)
PLOTS = [
    IntervalPlot(caption=ODD, estimates={ODD: HALF}, guides={"chance": 0.1}),
    LinePlot(caption="Lines", curves={ODD: Curve([1, 2], [HALF, HALF])}),
    ScatterPlot(caption="Points", x=[0, 1], y=[1, 2], line=(1, 1), x_label=ODD),
    Histogram(caption="Bars", values=[1, 1, 2], edges=[0, 1.5, 3], x_label=ODD),
]
REPORT = Report(
    ODD, [Section(ODD, [ODD, Table([ODD, "R"], [[ODD, HALF]], ODD), Note(ODD), *PLOTS])]
)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (HALF, ("0.500", "[0.250, 0.750]")),
        (Percent(HALF), ("50.0", "[25.0, 75.0]")),
        (Estimate(-0.5, math.nan, math.nan), ("−0.500", "")),
        (-0.0001, ("0.000", "")),
        (12345, ("12,345", "")),
        (math.nan, ("–", "")),
        (None, ("–", "")),
    ],
)
def test_cells(cell, expected):
    assert split_cell(cell) == expected


def test_json_has_null_for_what_is_undefined(capsys):
    output.show(Report("", [], {1: Estimate(1, math.nan, math.inf), 2: np.arange(2)}), json=True)
    expected = {"1": {"value": 1, "low": None, "high": None, "signature": ""}, "2": [0, 1]}
    assert json.loads(capsys.readouterr().out) == expected


def test_the_terminal_gets_users_words_as_they_are_but_no_escape_codes(capsys):
    output.show(REPORT)
    output.show(Report("\x1b[2J", []))
    printed = capsys.readouterr().out
    assert printed.count(ODD) == 7
    assert "[0.250, 0.750]" in printed
    assert "\x1b" not in printed


def test_progress_goes_to_stderr(capsys, monkeypatch):
    monkeypatch.setattr(output, "QUIET_SECONDS", 0)
    with output.progress("Counting") as advance:
        advance(1, 2)
    assert (printed := capsys.readouterr()).out == ""
    assert "Counting: 1 of 2" in printed.err


def test_a_plot_is_saved_in_the_format_of_its_name(tmp_path):
    write_plot(PLOTS[1], tmp_path / "plot.PDF")
    with pytest.raises(GreenroomError, match="must end in"):
        write_plot(PLOTS[1], tmp_path / "plot.doc")
    assert [path.read_bytes()[:4] for path in tmp_path.iterdir()] == [b"%PDF"]


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_page_is_one_file_that_fits_a_phone_and_keeps_text_as_text(tmp_path):
    write_html(REPORT, tmp_path / "report.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        assert len(requests) == 1
        assert page.title() == page.inner_text("tbody th") == ODD
        assert page.locator("img").count() == 0
        assert [ODD in svg.text_content() for svg in page.locator("svg").all()] == [True] * 4
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_plot_is_well_formed_whatever_its_labels_hold():
    name, value = "<b>A\x01&\x1b$B$", Estimate(0.5, 0.4, 0.6)
    labels = {"caption": name, "x_label": name, "guides": {name: 0.5}}
    for plot in (
        IntervalPlot(estimates={name: value}, **labels),
        LinePlot(curves={name: Curve([1, 2], [value, value])}, **labels),
    ):
        assert list(ElementTree.fromstring(plot.svg()).itertext()).count("<b>A & $B$") == 3
