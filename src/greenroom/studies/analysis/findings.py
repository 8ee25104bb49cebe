"""All that the ratings of one task show, as data and as a report's tables and plots."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from greenroom.errors import GreenroomError, suggest
from greenroom.evaluation.wizards import MAX_VOTED
from greenroom.measures import holm
from greenroom.reports import Block, Cell, IntervalPlot, Note, Percent, ScatterPlot, Table
from greenroom.studies.analysis.judges import MAX_PAIRED, Agreement, agreement, mean_defined
from greenroom.studies.analysis.systems import FEWEST_DIALOGUES, Pair, Score, compare_systems
from greenroom.studies.analysis.understudies import Points, Understudy, understudies
from greenroom.studies.plan import ORIGINAL
from greenroom.studies.ratings import Rating, grouped
from greenroom.text.encoder import Progress

MAX_SYSTEMS = 50
MAX_JUDGE_COLUMNS = 5
MAX_COMMENTS = 100
HUMAN_NAMES = (ORIGINAL, "human", "human-human", MAX_VOTED)


@dataclass(frozen=True, slots=True)
class Baselines:
    """The systems that stand for human level and for chance. Left out, they go by their names."""

    human: str | None = None
    random: str | None = None

    def check(self, systems: Sequence[str]) -> None:
        for name in filter(None, (self.human, self.random)):
            if name not in systems:
                raise GreenroomError(f"No system is called '{name}'. {suggest(name, systems)}")

    def among(self, systems: Sequence[str]) -> tuple[str | None, str | None]:
        folded = {name.casefold(): name for name in systems}
        human = next((folded[name] for name in HUMAN_NAMES if name in folded), None)
        return self.human or human, self.random or folded.get("random")


@dataclass(slots=True)
class Findings:
    """About one question."""

    systems: list[Score] = field(default_factory=list)
    tests: list[Pair] = field(default_factory=list)
    labels: dict[str, dict[str, int]] = field(default_factory=dict)
    """By system, how often each was chosen."""
    comments: list[tuple[str, str]] = field(default_factory=list)
    agreement: Agreement | None = None
    measures: list[Understudy] = field(default_factory=list)


def analyse(
    ratings: Sequence[Rating], baselines: Baselines, progress: Progress | None = None
) -> tuple[dict[str, Findings], list[Block]]:
    """The findings for each question, and the blocks that show them."""
    systems = list(grouped(ratings, lambda rating: rating.system))
    if len(systems) > MAX_SYSTEMS:
        raise GreenroomError(
            f"The ratings name {len(systems):,} systems, and the most is {MAX_SYSTEMS}. "
            "Check that the column 'system' holds systems, and not items."
        )
    human, random = baselines.among(systems)
    found, points = {}, {}
    for question, own in grouped(ratings, lambda rating: rating.question).items():
        found[question] = findings = Findings()
        findings.comments = [(each.system, each.comment) for each in own if each.comment]
        if scaled := [each for each in own if each.value is not None]:
            findings.systems, findings.tests = compare_systems(scaled, human, random)
            findings.agreement = agreement(scaled)
            for understudy, xy in understudies(scaled, progress):
                findings.measures.append(understudy)
                points[question, understudy.measure] = xy
        elif labelled := [each for each in own if each.label]:
            for system, given in grouped(labelled, lambda rating: rating.system).items():
                findings.labels[system] = dict(Counter(r.label for r in given).most_common())
            findings.agreement = agreement(labelled)
    tests = [test for findings in found.values() for test in findings.tests]
    for test, corrected in zip(tests, holm([test.p for test in tests]), strict=True):
        test.corrected = corrected
    blocks = [*_means(found, human, random)]
    if 0 < len({r.dialogue for r in ratings if r.turn and r.value is not None}) < FEWEST_DIALOGUES:
        few = "With so few dialogues, intervals resample turns, and hold for these dialogues only."
        blocks.append(Note(few))
    blocks += (*_tests(found), *_labels(found), *_agreement(found))
    return found, [*blocks, *_measures(found, points), *_comments(found)]


def _table(header: Sequence[str], rows: Sequence[Sequence[Cell]], caption: str) -> list[Table]:
    """Without the columns that are empty, or that name the one question there is."""

    def telling(at: int) -> bool:
        cells = [row[at] for row in rows]
        if header[at] == "Question":
            return len(set(cells)) > 1
        return any(cell not in (None, "") and cell == cell for cell in cells)

    kept = [at for at in range(len(header)) if telling(at)]
    cut = [[row[at] for at in kept] for row in rows]
    return [Table([header[at] for at in kept], cut, caption)] if rows else []


def _about(found: dict[str, Findings], names: Sequence[str]) -> str:
    """A table leaves out the column that names its only question, so its caption must."""
    return f" of {names[0]}" if len(set(names)) == 1 and list(found) != ["rating"] else ""


def _p(p: float) -> str:
    stars = "*" * sum(p < level for level in (0.05, 0.01, 0.001))
    return "–" if math.isnan(p) else f"{'< 0.001' if p < 0.001 else f'{p:.3f}'} {stars}".strip()


def _means(found: dict[str, Findings], human: str | None, random: str | None) -> Iterator[Block]:
    scores = [(question, score) for question in found for score in found[question].systems]
    about = _about(found, [question for question, _ in scores])
    rows: list[list[Cell]] = [
        [q, s.system or "all", s.items, s.ratings, s.mean, s.deviation, level]
        for q, s in scores
        for level in [s.human_level and Percent(s.human_level)]
    ]
    header = ["Question", "System", "Items", "Ratings", "Mean", "SD", "% of human level"]
    yield from _table(header, rows, f"Mean ratings{about}, with 95% intervals")
    if any(score.human_level for _, score in scores):
        yield Note(f"On the scale of human level, '{random}' is 0 and '{human}' is 100.")
    # Of a questionnaire's many questions, the last is its sum or its summing up.
    plotted = [question for question in found if len(found[question].systems) > 1]
    for question in plotted if len(plotted) <= 3 else plotted[-1:]:
        means = {score.system: score.mean for score in found[question].systems}
        yield IntervalPlot(
            caption=f"Mean {question} of each system", estimates=means, x_label=question
        )
    judges = sorted({judge for _, score in scores for judge in score.by_judge})
    if 1 < len(judges) <= MAX_JUDGE_COLUMNS and any(each.agreement for each in found.values()):
        rows = [[q, s.system or "all", *map(s.by_judge.get, judges)] for q, s in scores]
        yield from _table(["Question", "System", *judges], rows, f"Each judge's means{about}")


def _tests(found: dict[str, Findings]) -> Iterator[Block]:
    tests = [(question, test) for question in found for test in found[question].tests]
    about = _about(found, [question for question, _ in tests])
    rows: list[list[Cell]] = [
        [q, t.first, t.second, t.test, t.items, t.effect, _p(t.p).rstrip(" *"), _p(t.corrected)]
        for q, t in tests
    ]
    header = ["Question", "First", "Second", "Test", "Items", "Effect", "p", "Holm's p"]
    yield from _table(header, rows, f"Wilcoxon tests{about}, two-sided")
    if tests:
        yield Note(
            "Holm's p allows for all the tests in this table. Effect is the rank-biserial "
            "correlation, positive if the first system is ahead. The tests take items as "
            "independent, which turns of one dialogue are not quite."
        )
    rows = [
        [q, t.first, t.second, counts.better, counts.worse, counts.same, counts.tied]
        for q, t in tests
        if (counts := t.outcomes) and found[q].measures
    ]
    header = ["Question", "First", "Second", "First better", "Second better", "Same words", "Tied"]
    yield from _table(header, rows, f"Pairwise comparisons{about}, in contexts")


def _labels(found: dict[str, Findings]) -> Iterator[Block]:
    rows: list[list[Cell]] = [
        [question, system, label, count, Percent(count / sum(counts.values()))]
        for question in found
        for system, counts in found[question].labels.items()
        for label, count in counts.items()
    ]
    about = _about(found, [str(row[0]) for row in rows])
    yield from _table(["Question", "System", "Answer", "Times", "%"], rows, f"Choices{about}")


def _agreement(found: dict[str, Findings]) -> Iterator[Block]:
    agreed = {question: each.agreement for question, each in found.items() if each.agreement}
    for question, each in agreed.items():
        about = _about(found, [question])
        figures: dict[str, Cell] = {
            f"Krippendorff's α, {level}": each.interval if level == each.level else alpha
            for level, alpha in each.alpha.items()
        }
        figures |= {
            "Fleiss's κ": each.fleiss,
            "Cohen's κ, mean of pairs": mean_defined([pair.kappa for pair in each.pairs]),
            "Cohen's κ with quadratic weights": mean_defined(
                [p.weighted_kappa for p in each.pairs]
            ),
            "r of a judge with the others' mean": mean_defined([*each.with_others.values()]),
        }
        rows: list[list[Cell]] = [
            [name, value] for name, value in figures.items() if value == value
        ]
        judges = f"{each.judges:,} judges" if each.judges else "unnamed judges"
        caption = f"Agreement of {judges} on {each.units:,} shared ratings{about}"
        yield from _table(["Measure", "Value"], rows, caption)
        if each.judges > MAX_PAIRED:
            yield Note(f"Pairs are those among the {MAX_PAIRED} judges who rated the most.")
        if each.judges <= MAX_JUDGE_COLUMNS + 1:
            rows = [
                [p.first, p.second, p.units, p.kappa, p.weighted_kappa, p.r, p.r_of_systems]
                for p in each.pairs
            ]
            header = ["Judge", "And", "Shared", "κ", "Weighted κ", "r", "r over systems"]
            yield from _table(header, rows, f"Pairs of judges{about}")


def _measures(found: dict[str, Findings], points: dict[tuple[str, str], Points]) -> Iterator[Block]:
    rows: list[list[Cell]] = [
        [question, m.measure, m.replies, m.r, _p(m.p), m.rho, m.r_of_systems]
        for question in found
        for m in found[question].measures
    ]
    header = ["Question", "Measure", "Rated", "Pearson's r", "p", "Spearman's ρ", "r over systems"]
    about = _about(found, [str(row[0]) for row in rows])
    yield from _table(header, rows, f"Automatic measures against mean ratings{about}")
    for question, each in found.items():
        for best in each.measures[:1]:
            x, y = points[question, best.measure]
            slope, intercept = np.polyfit(x, y, 1)
            yield ScatterPlot(
                caption=f"Mean {question} against the measure that follows it best",
                x=x,
                y=y,
                line=(intercept, slope),
                x_label=best.measure,
                y_label=question,
            )


def _comments(found: dict[str, Findings]) -> Iterator[Block]:
    rows = [[question, *comment] for question in found for comment in found[question].comments]
    caption = f"Written answers{_about(found, [row[0] for row in rows])}"
    yield from _table(["Question", "System", "Answer"], rows[:MAX_COMMENTS], caption)
    if len(rows) > MAX_COMMENTS:
        yield Note(f"These are the first {MAX_COMMENTS} of {len(rows):,}. The export has them all.")
