"""Find acts that cannot be heard, that have nothing to say, or that share an example."""

from __future__ import annotations

from collections.abc import Iterator

from greenroom.checking.findings import finding
from greenroom.domain import Act, Domain
from greenroom.domain.everyday import everyday_acts, is_english
from greenroom.domain.source import Keys
from greenroom.errors import Problem
from greenroom.manager import Manager
from greenroom.text.words import words
from greenroom.wording.lines import generates

_HEARD = ("offer", "threat", "compliment", "insult", "assert", "confront")
_RESPONSES = ("response-offer", "response-threat", "response-compliment", "response-insult")
_ANGLING = ("elicit-offer", "elicit-threat")
_SPOKEN = ("assert", "offer", "ask", "goal", "remark", *_RESPONSES)


def check_coverage(manager: Manager) -> Iterator[Problem]:
    domain = manager.domain
    heard = [act for act in domain.player_acts.values() if manager.handles(act)]
    yield from _duplicates(domain, heard)
    yield from _unheard(domain, heard)
    yield from _unspoken(domain)
    yield from _untranslated(domain)


def _duplicates(domain: Domain, acts: list[Act]) -> Iterator[Problem]:
    first: dict[tuple[str, ...], tuple[Act, Keys]] = {}
    for act in acts:
        for index, text in enumerate(act.examples):
            keys = (*act.keys, "accept" if act.type == "response-offer" else "hear", index)
            other, where = first.setdefault(tuple(words(text)) or (text,), (act, keys))
            if other is not act:
                file, line = domain.source.place(where)
                place = f"line {line}" if file == domain.source.place(keys)[0] else f"{file}:{line}"
                message = f"'{text}' is an example of both {act.id} and {other.id} ({place})."
                fix = "Keep it under one of them, or reword one so that they can be told apart."
                yield finding(domain, keys, "duplicate-example", message, fix)


def _unheard(domain: Domain, acts: list[Act]) -> Iterator[Problem]:
    unasked = {id for due in domain.initiatives for id in due.acts}
    covered = {due.volunteer.id for due in domain.initiatives if due.volunteer}
    covered |= {act.fact.id for act in acts if act.fact and act.type == "ynq" and act.examples}
    for act in (act for act in acts if not act.examples and not act.builtin):
        if act.type == "whq":
            needed = act.fact is not None and act.fact.id not in covered
        elif act.type == "answer":
            needed = act.keys[-1] not in ("yes", "no")
        elif act.type == "elicit-offer":
            needed = act.response not in unasked
        else:
            needed = act.type in _HEARD
        if needed:
            guessed = act.type == "whq" and generates(domain)
            outcome = "is heard only by generated questions" if guessed else "will seldom be heard"
            message = f"{act.id} has no examples, so it {outcome}."
            fix = "Add a `hear` list with three to five ways of saying it."
            yield finding(domain, act.keys, "no-examples", message, fix)


def _unspoken(domain: Domain) -> Iterator[Problem]:
    angled = {f"elicit-{s.elicit}" for fact in domain.facts.values() for s in fact.secrets}
    for act in domain.character_acts.values():
        reworded = (entry := domain.spec.everyday.get(act.type)) and entry.say
        if (act.type in _SPOKEN or act.id in angled) and not act.lines and not reworded:
            key = "elicit" if act.id in angled else "say"
            message = f"{act.id} has no lines, so the character's words will not be yours."
            fix = f"Add `{key}` with a line or two."
            yield finding(domain, act.keys, "no-lines", message, fix)


def _untranslated(domain: Domain) -> Iterator[Problem]:
    if is_english(domain.spec.language):
        return
    worded = {name for name, entry in domain.spec.everyday.items() if entry.say}
    worded |= {f"response-{name}" for name in worded & {"thanks", "apology"}}
    bare = {act.type for act in domain.character_acts.values() if not act.lines} - worded
    # The player accepts; no built-in behaviour has the character do so.
    if english := [
        name for name in everyday_acts() if name in bare - {"accept", *_SPOKEN, *_ANGLING}
    ]:
        message = f"These everyday acts are still spoken in English: {', '.join(english)}."
        yield finding(
            domain, ("language",), "no-lines", message, "Give each a `say` in `everyday`."
        )
