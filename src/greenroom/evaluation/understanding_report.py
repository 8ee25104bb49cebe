"""The findings about understanding, each with what the author can do about it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from greenroom.evaluation.understanding import ENOUGH, Understanding
from greenroom.evaluation.understanding_coverage import Coverage
from greenroom.reports import Block, Cell, Note, Percent, Report, Section, Table, plain

SHOWN = 10


def understanding_report(name: str, found: Understanding, coverage: Coverage | None) -> Report:
    """The report with every list in full."""
    sections = [
        _accuracy(found),
        *([_coverage(coverage)] if coverage else []),
        _listing(
            "Most confused acts",
            "Give both acts examples that differ in the words that matter, or make them one act.",
            ["Act", "Taken for", "Times, either way", "For example"],
            [[*each.acts, each.count, each.example.text] for each in found.confused],
        ),
        _listing(
            "Acts with too few examples",
            f"Give each at least {ENOUGH} examples, in different words.",
            ["Act", "Examples"],
            [[act, count] for act, count in found.too_few.items()],
        ),
        _listing(
            "Examples that look mislabelled",
            "Move each one that is in the wrong place. If it is right, add another like it.",
            ["Example", "Where", "Listed under", "Looks like", "Why"],
            [
                [
                    each.example.text,
                    each.example.place,
                    each.example.act,
                    each.other,
                    f"{each.confidence:.0%} sure" if each.confidence else "listed under both",
                ]
                for each in found.mislabelled
            ],
        ),
    ]
    data = {"name": name, **plain(found), "coverage": plain(coverage)}
    return Report(f"Understanding: {name}", sections, data)


def abridged(report: Report) -> Report:
    """The report with only the top of each long table, to fit a terminal."""
    sections = [
        Section(section.title, [part for block in section.blocks for part in _top(block)])
        for section in report.sections
    ]
    return replace(report, sections=sections)


def _top(block: Block) -> list[Block]:
    if not isinstance(block, Table) or len(block.rows) <= SHOWN:
        return [block]
    more = Note(f"And {len(block.rows) - SHOWN:,} more, which --html and --json list.")
    return [replace(block, rows=block.rows[:SHOWN]), more]


def _accuracy(found: Understanding) -> Section:
    right, wrong, rejected = (found.outcomes[key].value for key in ("right", "wrong", "rejected"))
    summary = (
        f"Each of {found.examples:,} examples of {found.acts:,} acts was tried on a model that had "
        f"not seen it. Of them, {right:.0%} were understood, {wrong:.0%} were taken for another "
        f"act, and {rejected:.0%} were rejected, so the player would be asked to rephrase."
        " The test is hard on examples that were written to differ from each other, so use it to"
        " compare versions, and real utterances (--utterances) to learn what players will meet."
    )
    table = Table(
        ["Method", "Accuracy, %"],
        [
            ["greenroom", Percent(found.accuracy)],
            ["Relevance model (Gandhe 2014)", Percent(found.relevance_accuracy)],
            ["Difference", Percent(found.lead.difference)],
        ],
        f"Without rejection, over {found.folds} folds. Brackets hold 95% intervals.",
    )
    return Section("Accuracy", [summary, table, Note(f"Signature: {found.accuracy.signature}")])


def _coverage(coverage: Coverage) -> Section:
    rows: list[list[Cell]] = [["Taken for some act, rightly or not", Percent(coverage.heard)]]
    blocks: list[Block] = []
    if coverage.labelled:
        rows += [
            ["Coverage: the character has an act for it", Percent(coverage.covered)],
            ["Of those covered: understood", Percent(coverage.right)],
            ["Of those not covered: rejected", Percent(coverage.rejected)],
        ]
    else:
        blocks.append("To learn how many were understood rightly, add a column 'act' or 'answer'.")
    caption = f"{coverage.utterances:,} utterances, {coverage.labelled:,} of them labelled."
    blocks.insert(0, Table(["Utterances", "%"], rows, caption))
    if coverage.misses:
        header = ["Utterance", "Times", "Taken for", "Meant"][: 4 if coverage.labelled else 2]
        misses: list[list[Cell]] = [
            [m.text, m.count, _acts(m.heard), None if m.meant is None else _acts(m.meant)]
            for m in coverage.misses
        ]
        advice = "These were missed. Add each to its act's examples, or give it a new answer."
        blocks.append(Table(header, [row[: len(header)] for row in misses], advice))
    return Section("Coverage of real utterances", blocks)


def _acts(acts: Sequence[str]) -> str:
    return ", ".join(acts) or "unknown"


def _listing(title: str, advice: str, header: list[str], rows: list[list[Cell]]) -> Section:
    return Section(title, [Table(header, rows, advice) if rows else "None."])
