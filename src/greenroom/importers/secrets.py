"""The secrets of a question sheet: an answer that waits until the player has said something."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from greenroom.importers.naming import name_facts, unique


@dataclass(frozen=True, slots=True)
class Secret:
    """Any one of the `keys` releases the answer. Until then come the lie, hint or refusal."""

    keys: tuple[str, ...]
    lie: str = ""
    hint: str = ""
    thanks: str = ""
    """The reply to a key."""


def add_secrets(facts: Sequence[tuple[dict[str, Any], Secret]]) -> dict[str, Any]:
    """Make these facts secret, in place, and return the offers that release them."""
    # A sentence can be heard as only one act, so those that release the same facts are one offer.
    releases: dict[str, tuple[str, list[int]]] = {}
    for number, (_, secret) in enumerate(facts):
        for key in secret.keys:
            releases.setdefault(key.casefold().strip(".!? "), (key, []))[1].append(number)
    groups: dict[tuple[int, ...], list[str]] = {}
    for key, numbers in releases.values():
        groups.setdefault(tuple(dict.fromkeys(numbers)), []).append(key)
    taken: dict[str, int] = {}
    names = [unique(name, taken) for name in name_facts([(keys, []) for keys in groups.values()])]
    offers = {name: {"hear": keys} for name, keys in zip(names, groups.values(), strict=True)}
    needs: dict[int, list[str]] = {}
    for name, group in zip(names, groups, strict=True):
        for number in group:
            needs.setdefault(number, []).append(name)
    for number, (fact, secret) in enumerate(facts):
        policy: dict[str, Any] = {"tell_when": " or ".join(f"offered({n})" for n in needs[number])}
        if secret.lie:
            lie = {"truthful": False, "say": [secret.lie]}
            fact["values"] = {"truth": {"say": fact.pop("say")}, "lie": lie}
            policy["lie_when"] = "always"
        elif secret.hint:
            policy["otherwise"] = {"elicit": needs[number][0]}
            hints = offers[needs[number][0]].setdefault("elicit", [])
            hints += [secret.hint] * (secret.hint not in hints)
        for name in needs[number] if secret.thanks else ():
            lines = offers[name].setdefault("say", [])
            lines += [secret.thanks] * (secret.thanks not in lines)
        fact["secret"] = policy
    return offers
