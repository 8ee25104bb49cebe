"""A PARADISE analysis in words, tables and plots."""

from __future__ import annotations

import re
from collections import defaultdict

from greenroom.quality.paradise.regression import Analysis, Regression
from greenroom.reports import Block, IntervalPlot, Note, Report, ScatterPlot, Section, Table

WEAK = 0.1
"""The cross-validated R² below which advice is only a lead."""


def function(model: Regression) -> str:
    """The performance function as the paper writes it."""
    weights = ((term.weight.value, name) for name, term in model.terms.items())
    terms = " ".join(f"{'−' if w < 0 else '+'} {abs(w):.2f}·N({name})" for w, name in weights)
    return f"performance = {re.sub('^− ', '−', terms.removeprefix('+ ')) or '0'}"


def advice(analysis: Analysis) -> str:
    """What to improve first, in one sentence."""
    terms, target = analysis.final.terms, analysis.satisfaction
    if not terms:
        return f"None of these measures has a significant bearing on {target}."
    name, term = max(terms.items(), key=lambda item: abs(item[1].weight.value))
    verb, change = ("Raise", "more") if term.weight.value > 0 else ("Reduce", "less")
    gain = abs(term.weight.value) * analysis.observed.std(ddof=1)
    sentence = (
        f"{verb} {name} first: with {term.deviation:.3g} {change} of it (one standard deviation), "
        f"{target} is {gain:.2g} higher."
    )
    if analysis.cross_validated_r2 < WEAK:
        sentence += " Take this as a lead only, since these measures explain little of it."
    return sentence


def paradise_report(analysis: Analysis) -> Report:
    final = analysis.final
    summary: list[Block] = [
        advice(analysis),
        function(final),
        f"Over {analysis.rows:,} dialogues, R² is {final.r2:.2f}, and "
        f"{analysis.cross_validated_r2:z.2f} on dialogues that were held out.",
        *analysis.warnings,
    ]
    weights: list[Block] = [_table(analysis.full, "With every predictor")]
    if analysis.eliminated:
        left = ", ".join(f"{name} (p = {p:.2f})" for name, p in analysis.eliminated.items())
        weights.append(f"Eliminated as not significant, in this order: {left}.")
        weights += [_table(final, "The final model")] if final.terms else []
    if final.terms:
        estimates = {name: term.weight for name, term in final.terms.items()}
        weights.append(
            IntervalPlot(caption="The final weights.", estimates=estimates, guides={"no effect": 0})
        )
        weights.append(
            ScatterPlot(
                caption="Each dialogue's performance beside what its user said.",
                x=analysis.performance[:2000].tolist(),
                y=analysis.observed[:2000].tolist(),
                line=(analysis.observed.mean(), analysis.observed.std(ddof=1)),
                x_label="Performance",
                y_label=analysis.satisfaction,
            )
        )
    causes = defaultdict(list)
    for name, why in analysis.unused.items():
        causes[why].append(name)
    weights += [Note(f"Not used, as {why}: {', '.join(names)}.") for why, names in causes.items()]
    sections = [Section("", summary), Section("Weights", weights)]
    if analysis.systems:
        sections.append(Section("Systems", _systems(analysis)))
    data = {
        "weights": {name: term.weight.value for name, term in final.terms.items()},
        "r2": final.r2,
        "function": function(final),
        "advice": advice(analysis),
    }
    shown = "cross_validated_r2 rows final full eliminated unused warnings systems differences"
    data |= {name: getattr(analysis, name) for name in shown.split()}
    return Report(f"What {analysis.satisfaction} depends on", sections, data)


def _table(model: Regression, caption: str) -> Table:
    rows = [(name, t.weight, t.t, t.p, t.inflation) for name, t in model.terms.items()]
    fit = f"R² {model.r2:.3f}, adjusted {model.adjusted_r2:.3f}, F test p = {model.p:.2g}"
    return Table(["Predictor", "Weight", "t", "p", "Variance inflation"], rows, f"{caption}: {fit}")


def _systems(analysis: Analysis) -> list[Block]:
    first = analysis.differences[0]
    verdict = "is significant" if first.p <= analysis.alpha else "could be chance"
    rows = [(d.better, d.worse, d.difference, d.p) for d in analysis.differences]
    return [
        f"{first.better} performs best. Its lead over {first.worse} {verdict} (p = {first.p:.2g}).",
        Table(["System", "Mean performance"], list(analysis.systems.items())),
        Table(["Better", "Worse", "Difference", "p"], rows, "t tests, with Holm's correction"),
    ]
