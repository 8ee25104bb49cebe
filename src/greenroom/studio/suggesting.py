"""Examples and lines for the author to review. None enters the file until the author adds it."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from greenroom.drafting import variants, waiting
from greenroom.drafting.endpoint import find_endpoint, require_endpoint
from greenroom.studio.workbench import Workbench


def endpoint_in_words() -> dict[str, str] | None:
    """The model that the server's owner has named, if any."""
    endpoint = find_endpoint()
    return {"model": endpoint.model, "host": endpoint.host} if endpoint else None


def generated_questions(bench: Workbench, act: str) -> list[str]:
    """Questions from the built-in grammar that the act does not have yet."""
    from greenroom.wording.questions import propose_questions

    domain = bench.draft().readable()
    found = domain.player_acts.get(act)
    if found is None or found.fact is None:
        return []
    proposed = propose_questions(domain, found.fact.id).get(act, [])
    return [text for text in proposed if text not in found.examples]


def ask_model(bench: Workbench, act: str, *, player: bool, secrets: bool) -> None:
    """Add to the drafts that wait beside the character."""
    endpoint = require_endpoint(None, None)
    more = variants.more_questions if player else variants.more_lines
    waiting.hold(bench.path, more(endpoint, bench.draft().readable(), act, secrets=secrets))


def unreviewed(bench: Workbench) -> list[dict[str, Any]]:
    return [asdict(draft) for draft in waiting.waiting(bench.path)]


def release(bench: Workbench, act: str, text: str) -> None:
    """Forget a draft that the author has added or discarded."""
    drafts = waiting.waiting(bench.path)
    waiting.release(bench.path, [each for each in drafts if (each.act, each.text) == (act, text)])
