"""More ways to ask and more ways to say. The model sees the scene and the one act's own words."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from greenroom.domain import Act, Domain
from greenroom.domain.source import Keys
from greenroom.drafting.endpoint import Endpoint
from greenroom.drafting.guard import added
from greenroom.errors import GreenroomError, suggest
from greenroom.text.words import words

MAX_COUNT = 50
MAX_SHOWN = 10
MAX_LENGTH = 1000

_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")
_LINE_KEYS = {
    "elicit-offer": "elicit",
    "elicit-threat": "elicit",
    "response-accept": "accepted",
    "response-reject": "rejected",
}
_EVERYDAY = {"response-thanks": "thanks", "response-apology": "apology"}
_FROM_TEMPLATES = ("set-topic", "repeat-back", "request-repair-")


@dataclass(frozen=True, slots=True)
class Draft:
    """A model-written example or line. It is no part of the character until its author adds it."""

    act: str
    keys: Keys
    """The list in the character file that it would join."""
    text: str
    model: str


def is_secret(act: Act) -> bool:
    """Whether the act's words belong to a secret fact or topic."""
    confronting = act.type == "response-confront"
    return confronting or bool((act.fact and act.fact.secrets) or (act.topic and act.topic.secret))


def more_questions(
    endpoint: Endpoint, domain: Domain, act: str, count: int = 5, secrets: bool = False
) -> list[Draft]:
    """New examples for one of the player's acts."""
    found = _find(domain.player_acts, act, count, secrets)
    shown = (found.examples + found.builtin)[:MAX_SHOWN]
    task = f"Write {count} varied things that the player might say to mean this: {found.gloss}."
    taken = [text for other in domain.player_acts.values() for text in other.examples]
    texts = _ask(endpoint, domain, task, shown, [*taken, *shown, found.gloss], count)
    keys = (*found.keys, "accept" if found.type == "response-offer" else "hear")
    return [Draft(act, keys, text, endpoint.model) for text in texts[:count]]


def more_lines(
    endpoint: Endpoint, domain: Domain, act: str, count: int = 3, secrets: bool = False
) -> list[Draft]:
    """New lines for one of the character's acts. Any that adds a name or number is left out."""
    found = _find(domain.character_acts, act, count, secrets)
    lines = found.lines or found.stock
    # A draft has no condition, so it must not echo a line that waits for one.
    shown = [line.text for line in lines if line.when is None][:MAX_SHOWN]
    if not shown:
        raise GreenroomError(f"Every line of '{act}' has a condition. Add a plain one to go by.")
    task = (
        f"Write {count} other ways for the character to say the same thing, in the same voice. "
        "Keep every fact, and add none."
    )
    texts = _ask(endpoint, domain, task, shown, [line.text for line in lines], count)
    known = " ".join([domain.spec.scene, domain.spec.player, *shown])
    key = "declined" if act.startswith("reject:") else _LINE_KEYS.get(found.type, "say")
    keys = ("everyday", _EVERYDAY[act]) if act in _EVERYDAY else found.keys
    kept = [text for text in texts if not added(text, known)][:count]
    return [Draft(act, (*keys, key), text, endpoint.model) for text in kept]


def draftable(acts: Mapping[str, Act]) -> list[str]:
    """The acts that have a list of their own in the file."""
    return [id for id in acts if not id.startswith(_FROM_TEMPLATES) and id != "whq:goal"]


def thin_acts(domain: Domain, *, player: bool, secrets: bool) -> list[str]:
    """The author's own acts that have under three examples, or else just one plain line."""
    acts = domain.player_acts if player else domain.character_acts
    own = [acts[id] for id in draftable(acts) if secrets or not is_secret(acts[id])]
    if player:
        own = [act for act in own if act.keys[0] != "everyday" and not act.builtin]
        return [act.id for act in own if len(act.examples) < 3]
    return [act.id for act in own if sum(line.when is None for line in act.lines) == 1]


def _find(acts: Mapping[str, Act], id: str, count: int, secrets: bool) -> Act:
    if not 1 <= count <= MAX_COUNT:
        raise GreenroomError(f"Ask for between 1 and {MAX_COUNT} drafts, not {count}.")
    if id not in (choices := draftable(acts)):
        raise GreenroomError(f"Nothing can be drafted for '{id}'. {suggest(id, choices)}")
    if is_secret(acts[id]) and not secrets:
        raise GreenroomError(
            f"'{id}' belongs to a secret, and drafting for it would send its words to the model. "
            "Allow that with --secrets."
        )
    return acts[id]


def _ask(
    endpoint: Endpoint,
    domain: Domain,
    task: str,
    shown: Sequence[str],
    taken: Sequence[str],
    count: int,
) -> list[str]:
    spec = domain.spec
    system = (
        f"You help to write a role-play in which a player talks to {spec.name}. {spec.scene}\n"
        f"Write in the language with the tag '{spec.language}'. "
        "Reply with a list alone: one item a line, each beginning with a dash."
    )
    examples = "".join(f"\n- {' '.join(text.split())}" for text in shown)
    prompt = f"{task}\nThese are there already:{examples}" if examples else task
    size = max((len(text) for text in shown), default=0)
    tokens = min(count * (40 + size // 2), 4000)
    rows = endpoint.ask([("system", system), ("user", prompt)], tokens=tokens).splitlines()
    seen, fresh = {tuple(words(text)) for text in taken} | {()}, []
    for row in [row for row in rows if _BULLET.match(row)] or rows:
        text = _BULLET.sub("", row).strip().strip('"“”*').strip()
        if (key := tuple(words(text))) not in seen and len(text) <= MAX_LENGTH and text[-1] != ":":
            seen.add(key)
            fresh.append(text)
    return fresh
