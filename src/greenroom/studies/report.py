"""The report of a study, or of ratings gathered elsewhere."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from greenroom.errors import GreenroomError, suggest
from greenroom.evaluation.ordering import chance, order_measures
from greenroom.evaluation.wizards import wizard_overlap
from greenroom.evaluation.wordnet import WordSenses
from greenroom.measures import Resampler
from greenroom.reports import Block, Cell, Histogram, Report, Section, Table
from greenroom.studies.analysis.findings import Baselines, analyse
from greenroom.studies.exports import talk_costs
from greenroom.studies.plan import Task
from greenroom.studies.ratings import Rating, grouped
from greenroom.studies.results import Results
from greenroom.text.encoder import Progress

Part = tuple[dict[str, Any], list[Block]]
"""Findings for programs, and for people."""

_ORDER_NAMES = {"tau": "Kendall's τ", "b2": "b2", "b3": "b3", "b23": "(b2+b3)/2"}


def ratings_report(
    title: str,
    ratings: Sequence[Rating],
    baselines: Baselines,
    task: str | None = None,
    progress: Progress | None = None,
) -> Report:
    baselines.check(list(grouped(ratings, lambda rating: rating.system)))
    sections, tasks = [], {}
    by_task = grouped(ratings, lambda rating: rating.task)
    if task is not None:
        if task not in by_task:
            raise GreenroomError(f"The ratings have no task '{task}'. {suggest(task, by_task)}")
        by_task = {task: by_task[task]}
    for name, own in by_task.items():
        questions, blocks = analyse(own, baselines, progress)
        tasks[name] = {"questions": questions}
        sections.append(Section(name if len(by_task) > 1 else "", blocks))
    return Report(title, sections, {"tasks": tasks})


def study_report(
    results: Results,
    baselines: Baselines,
    task: str | None = None,
    progress: Progress | None = None,
) -> Report:
    people = {
        "began": len(results.participants),
        "finished": sum(each.finished is not None for each in results.participants),
        "failed": len(results.failed),
    }
    summary = f"Participants: {people['began']:,} began, and {people['finished']:,} finished."
    if results.failed:
        fate = "left out" if results.left_out else "included"
        summary += f" {people['failed']:,} failed the attention checks, and their work is {fate}."
    ratings = {each.name: results.ratings(each) for each in results.only(task)}
    baselines.check(list({rating.system: None for own in ratings.values() for rating in own}))
    sections, tasks = [Section("", [summary])], {}
    for each in results.only(task):
        data, blocks = dict[str, Any](kind=each.kind), list[Block]()
        for more_data, more in (part(results, each) for part in (_talks, _votes, _orders)):
            data |= more_data
            blocks += more
        data["questions"], more = analyse(ratings[each.name], baselines, progress)
        tasks[each.name] = data
        sections.append(Section(each.name, [*blocks, *more] or ["Nobody has done this yet."]))
    data = {"study": results.study.name, "participants": people, "tasks": tasks}
    return Report(results.terms.title, sections, data)


def _talks(results: Results, task: Task) -> Part:
    found: dict[str, dict[str, Any]] = {}
    for system, talks in grouped(results.talks(task), lambda talk: talk.system).items():
        costs, resampler = list(map(talk_costs, talks)), Resampler(range(len(talks)))
        means = {k: resampler.mean(np.array([c[k] for c in costs], dtype=float)) for k in costs[0]}
        found[system] = {"talks": len(talks), **means}
    if not found:
        return {}, []
    header = ["System", "Talks", "Turns", "Words", "Repairs", "Seconds", "Seconds to a reply"]
    rows = [[system, *figures.values()] for system, figures in found.items()]
    return {"talks": found}, [Table(header, rows, "The participant's side of a talk, on average")]


def _votes(results: Results, task: Task) -> Part:
    """Table 4.5 and Figure 4.22 of the thesis."""
    if not (votes := results.votes(task)):
        return {}, []
    sizes = [len(chosen) for ballots in votes.values() for chosen in ballots.values()]
    overlap = wizard_overlap(votes, WordSenses())
    blocks: list[Block] = [
        f"Wizards made {len(sizes):,} choices in {len(votes):,} contexts, each of "
        f"{min(sizes)} to {max(sizes)} replies, and {fmean(sizes):.1f} on average.",
        Histogram(
            caption="How many replies a wizard chose in one context",
            values=sizes,
            edges=[edge + 0.5 for edge in range(max(sizes) + 1)],
            x_label="replies",
        ),
    ]
    if overlap:
        rows: list[list[Cell]] = [[size, *each.values()] for size, each in overlap.items()]
        caption = "One wizard's replies against the pooled replies of others"
        blocks.append(Table(["Others", *overlap[1]], rows, caption))
    return {"contexts": len(votes), "chosen": fmean(sizes), "overlap": overlap}, blocks


def _orders(results: Results, task: Task) -> Part:
    """Section 5.2.4 and Figure 5.7 of the thesis."""
    if not (orders := results.orders(task)):
        return {}, []
    resampler = Resampler([sent.screen.source for sent, _ in orders])
    measured = [order_measures(order) for _, order in orders]
    columns = {name: [row[name] for row in measured] for name in _ORDER_NAMES}
    people = {name: resampler.mean(values, measure=name) for name, values in columns.items()}
    random = {name: fmean(chance(len(order))[name] for _, order in orders) for name in columns}
    rows: list[list[Cell]] = [[_ORDER_NAMES[k], people[k], random[k]] for k in columns]
    caption = f"How close {len(orders):,} reorderings came to the original order"
    blocks: list[Block] = [Table(["Measure", "People", "Chance"], rows, caption)]
    blocks += (
        Histogram(
            caption=f"{_ORDER_NAMES[name]} of the reorderings",
            values=columns[name],
            edges=np.linspace(lowest, 1, 11).tolist(),
            x_label=_ORDER_NAMES[name],
            guides={"chance": random[name]},
        )
        for name, lowest in (("tau", -1), ("b23", 0))
    )
    return {"orders": len(orders), "people": people, "chance": random}, blocks
