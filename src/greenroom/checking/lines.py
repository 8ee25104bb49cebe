"""Every line that the author wrote, and where."""

from __future__ import annotations

from collections.abc import Iterator

from greenroom.domain import Act, Domain
from greenroom.domain.knowledge import LINE_KEYS, Line
from greenroom.domain.parsing import parse_condition
from greenroom.domain.source import Keys


def authored_lines(domain: Domain) -> Iterator[tuple[Act | None, Line, Keys]]:
    """Each line with its act. A line under `everyday` has none, as it may serve many."""
    for act in domain.character_acts.values():
        for index, line in enumerate(act.lines):
            yield act, line, (*act.keys, LINE_KEYS.get(act.type, "say"), index)
        own = (*act.keys, "confess") in domain.source.places
        for index, line in enumerate(act.confess):
            yield (
                act,
                line,
                (*(act.keys if own or not act.fact else act.fact.keys), "confess", index),
            )
    for name, entry in domain.spec.everyday.items():
        for index, said in enumerate(entry.say):
            when = parse_condition(said.when, domain.scope) if said.when else None
            yield None, Line(said.text, when), ("everyday", name, "say", index)
