"""Viability in words, as Table 4.1 and as a learning curve."""

from __future__ import annotations

from collections.abc import Sequence

from greenroom.evaluation.viability import GOOD, Viability
from greenroom.reports import Curve, LinePlot, Note, Percent, Report, Section, Table, plain

VERDICTS = {
    "good": "These transcripts can carry the role '{role}': most of what it needs to say, it has "
    "said before in much the same words.",
    "borderline": "These transcripts may be enough for the role '{role}', but it is not certain. "
    "Train a character, and try it before you rely on it.",
    "poor": "These transcripts are thin for the role '{role}': it often says things that are in no "
    "other transcript, so a trained character will often have to make do with a looser reply.",
}
# A doubling that adds less than this to the mean METEOR is not worth the recording.
WORTHWHILE = 0.01


def viability_report(results: Sequence[Viability]) -> Report:
    """The report for one role or several."""
    sizes = Table(
        ["Role", "Dialogues", "Train utterances", "Train words", "Test utterances", "Test words"],
        [
            [
                r.role,
                r.dialogues,
                r.train.utterances,
                r.train.words,
                r.test.utterances,
                r.test.words,
            ]
            for r in results
        ],
        "What was compared. Test utterances come from dialogues that were left out of training.",
    )
    means = Table(
        ["Role", *results[0].maxsim],
        [[r.role, *r.maxsim.values()] for r in results],
        "Mean similarity of a test utterance to its closest training utterance (maxsim), from 0 to "
        "1. Brackets hold 95% intervals over dialogues.",
    )
    shares = Table(
        ["Role", "Exact", "METEOR ≥ 0.9", "METEOR ≥ 0.8"],
        [[r.role, *map(Percent, r.shares.values())] for r in results],
        "The percentage of test utterances that have an exact or a close match in training.",
    )
    notes = [Note(f"Signature: {result.signature}") for result in results]
    return Report(
        "Can these transcripts carry a character?",
        [
            *(
                Section(f"Verdict for '{r.role}': {r.verdict}", [verdict_in_words(r)])
                for r in results
            ),
            Section(
                "Measures",
                [means, shares, learning_curve(results), sizes, *notes],
            ),
        ],
        {"roles": [plain(r) | {"advice": verdict_in_words(r)} for r in results]},
    )


def learning_curve(results: Sequence[Viability]) -> LinePlot:
    """Figure 4.5 for these roles."""
    return LinePlot(
        caption="The learning curve: mean maxsim by METEOR as training grows, with 95% intervals.",
        x_label="Training utterances",
        y_label="Mean maxsim (METEOR)",
        curves={
            r.role: Curve([point.utterances for point in r.curve], [p.meteor for p in r.curve])
            for r in results
        },
        guides={"suitable above this line": GOOD},
        y_range=(0, 1.02),
    )


def verdict_in_words(result: Viability) -> str:
    """Whether to go ahead, and whether more transcripts would help."""
    meteor, gain = result.maxsim["METEOR"].value, result.last_doubling.value
    facts = (
        f"In a new dialogue, {result.shares['Exact'].value:.0%} of its turns have been said word "
        f"for word, and {result.shares['METEOR>=0.8'].value:.0%} closely. It scores {meteor:.2f}, "
        f"where {GOOD} or more has proved suitable."
    )
    growth = f"The second half of the transcripts added {gain:.2f}"
    if gain < WORTHWHILE:
        outlook = "More transcripts of the same kind would add little."
    elif meteor >= GOOD:
        outlook = f"{growth}, so more would still help."
    elif meteor + gain >= GOOD:
        outlook = f"{growth}; at that rate, twice as many would be enough."
    elif meteor + 2 * gain >= GOOD:
        outlook = f"{growth}; at that rate, it would take about four times as many."
    else:
        outlook = (
            f"{growth}; at that rate, even four times as many would not be enough. A narrower "
            "scenario, or an authored character, may serve better."
        )
    return f"{VERDICTS[result.verdict].format(role=result.role)} {facts} {outlook}"
