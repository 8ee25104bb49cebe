"""Findings and models as reports: for the terminal, as one HTML file, and as JSON."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from greenroom.quality.assessment import Assessment
from greenroom.quality.findings import Findings, Source
from greenroom.quality.labels import version_of
from greenroom.quality.model import QualityModel, Score
from greenroom.quality.training import LABELS
from greenroom.reports import Block, IntervalPlot, Note, Percent, Plot, Report, Section, Table
from greenroom.reports.plots import COLOURS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_DETAILED = 20


@dataclass(frozen=True, kw_only=True)
class CurvePlot(Plot):
    """One dialogue's quality over its turns, which are numbered from one."""

    assessment: Assessment
    ends: tuple[float, float]

    def height(self) -> float:
        return 1.7

    def draw(self, axes: Axes) -> None:
        points = self.assessment.points
        axes.plot([p.index + 1 for p in points], [p.value for p in points], ".-", color=COLOURS[0])
        low = [point for point in points if point.troubled]
        axes.plot([p.index + 1 for p in low], [p.value for p in low], "s", color=COLOURS[1], ms=5)
        margin = (self.ends[1] - self.ends[0]) / 20
        axes.set_ylim(self.ends[0] - margin, self.ends[1] + margin)
        axes.locator_params(integer=True)
        axes.grid(axis="y")


def findings_report(found: Findings) -> Report:
    summary = f"{found.troubled:,} of {found.dialogues:,} dialogues show trouble."
    rows = [
        (each.dialogue.id, each.overall, len(each.dialogue.turns), *_start(each))
        for each in found.worst
    ]
    header = ["Dialogue", "Quality", "Turns", "Trouble from turn", "Why"]
    sections = [
        Section("", [f"{summary} {found.advice}", found.basis]),
        Section("The worst dialogues", [Table(header, rows)]),
    ]
    starts: list[Block] = [
        _sources(heading, sources)
        for heading, sources in (("Topic", found.topics), ("After the act", found.acts))
        if sources
    ]
    sections += [Section("Where trouble starts", starts)] if starts else []
    sections += [Section("Versions", _versions(found))] if found.versions else []
    sections += [_detail(e, found) for e in found.worst[:MOST_DETAILED] if e.turning_point]
    if not found.assessor.learned_turns and found.to_rate:
        offer = (
            f"Ratings of the {len(found.to_rate)} most informative dialogues would be a start for "
            "a model. `greenroom quality report` with `--study rate.yaml` sets that study up."
        )
        sections.append(Section("Collect ratings", [offer]))
    return Report("Conversation quality", sections, _data(found))


def _start(each: Assessment) -> tuple[int | None, str | None]:
    point = each.turning_point
    return point.index + 1 if point else None, "; ".join(
        point.causes if point else each.causes
    ) or None


def _sources(heading: str, sources: list[Source]) -> Table:
    header = [heading, "Starts", "Of", "%", "For example, the user said"]
    rows = [
        (s.name, s.onsets, s.chances, Percent(s.onsets / s.chances), s.example) for s in sources
    ]
    return Table(header, rows)


def _versions(found: Findings) -> list[Block]:
    rows = [(v.name, v.dialogues, v.overall, Percent(v.troubled), v.p) for v in found.versions]
    return [
        found.verdict,
        Table(["Version", "Dialogues", "Quality", "With trouble %", "p against the best"], rows),
        IntervalPlot(
            caption="Mean quality, with 95% intervals.",
            estimates={version.name: version.overall for version in found.versions},
        ),
        Note("Versions are often used by different people at different times, which also counts."),
    ]


def _detail(each: Assessment, found: Findings) -> Section:
    point = each.turning_point
    assert point
    causes = {p.index: "; ".join(p.causes) for p in each.points if p.troubled}
    shown = list(enumerate(each.dialogue.turns))[max(point.index - 2, 0) : point.index + 3]
    rows = [
        (str(at + 1), turn.speaker, textwrap.shorten(turn.text, 300), causes.get(at, ""))
        for at, turn in shown
    ]
    curve = CurvePlot(
        caption="Quality over the dialogue. Squares mark troubled turns.",
        assessment=each,
        ends=found.assessor.ends,
        x_label="Turn",
        y_label="Quality",
    )
    table = Table(["Turn", "Speaker", "Said", "Trouble"], rows)
    return Section(f"Dialogue {each.dialogue.id}", [curve, table])


def _data(found: Findings) -> dict[str, Any]:
    worst = [
        {
            "id": each.dialogue.id,
            "version": version_of(each.dialogue),
            "quality": each.overall,
            "trouble_from": each.turning_point and each.turning_point.index,
            "turns": each.points,
        }
        for each in found.worst
    ]
    names = ("dialogues", "troubled", "advice", "signs", "acts", "topics", "versions")
    return {
        "basis": found.assessor.model.name if found.assessor.model else "visible trouble",
        **{name: getattr(found, name) for name in names},
        "worst": worst,
        "to_rate": [dialogue.id for dialogue in found.to_rate],
    }


def training_report(model: QualityModel, dialogues: int, folder: Path) -> Report:
    """What a model learned, and how far to trust it."""
    blocks: list[Block] = []
    if model.rated and model.scale:
        classes = ", ".join(f"{value:g}" for value in model.scale.classes)
        blocks.append(f"It scores the turns of {', '.join(model.rated.speakers)} as {classes}.")
    blocks += [
        f"On held-out dialogues, its estimates correlate {r:z.2f} with {LABELS[label]}."
        for label, r in model.checks.items()
    ]
    blocks += [*model.warnings, f"Next: greenroom quality report CORPUS --model {folder}"]
    data = {"model": model.name, "folder": folder, "dialogues": dialogues}
    data |= {"held_out_r": model.checks, "warnings": model.warnings}
    title = f"Trained the {model.name} model on {dialogues:,} dialogues, and wrote {folder}."
    return Report(title, [Section("", blocks)], data)


def score_line(score: Score) -> str:
    """A dialogue's score in one line of the terminal."""
    found = {"satisfaction": score.satisfaction, "completed": score.completed}
    parts = [f"{name} {value:.2f}" for name, value in found.items() if value is not None]
    if score.turns:
        parts.append("turns " + " ".join(f"{turn.quality:g}" for turn in score.turns))
    name = "".join(letter if letter.isprintable() else "\ufffd" for letter in score.id)
    return f"{name}: {', '.join(parts)}"
