"""The acts as the studio lists them: where their words are written, and what they lack."""

from __future__ import annotations

from typing import Any

from greenroom.domain import Act, Domain
from greenroom.domain.knowledge import LINE_KEYS
from greenroom.domain.source import Keys

SAMPLE = 6

_PLAIN_VALUES = {
    "assert": "Tells the truth about {fact}",
    "assert-lie": "Lies about {fact}",
    "ynq": "Asks about {fact}, so that the {name} means yes",
}
_GROUNDING = ("repeat-back", "request-repair-object", "request-repair-attribute")
_NEED_EXAMPLES = ("whq", "offer", "threat", "compliment", "insult", "assert", "confront", "answer")
_NEED_LINES = ("assert", "offer", "ask", "goal", "remark")


def words_of(act: Act, *, player: bool) -> Keys | None:
    """The keys of the list that holds the act's examples or lines."""
    if player:
        if act.type == "set-topic" or act.keys == ("goals",):
            return None
        return (*act.keys, "accept" if act.type == "response-offer" else "hear")
    if act.type in _GROUNDING:
        return ("everyday", act.type, "say")
    if act.keys[0] == "everyday":
        return ("everyday", act.id.removeprefix("response-"), "say")
    return (*act.keys, LINE_KEYS.get(act.type, "say"))


def list_acts(domain: Domain) -> list[dict[str, Any]]:
    """The player's acts, then the character's."""
    wanted = {f"elicit-{s.elicit}" for fact in domain.facts.values() for s in fact.secrets}
    listed = []
    for act in domain.player_acts.values():
        plain_answer = act.type == "answer" and act.keys[-1] in ("yes", "no")
        optional = plain_answer or (act.type == "whq" and act.fact is None)
        lacks = act.type in _NEED_EXAMPLES and not (act.examples or optional)
        listed.append(_listed(act, True, len(act.examples), lacks, list(act.builtin)))
    for act in domain.character_acts.values():
        lacks = not act.lines and (act.type in _NEED_LINES or act.id in wanted)
        stock = [line.text for line in act.stock] if not act.lines else []
        listed.append(_listed(act, False, len(act.lines), lacks, stock))
    return listed


def sizes(domain: Domain) -> dict[str, int]:
    """The resources that Gandhe (2014, Figure 3.12) follows over time, and the facts."""
    player, character = domain.player_acts.values(), domain.character_acts.values()
    return {
        "facts": len(domain.facts),
        "player_acts": len(player),
        "character_acts": len(character),
        "examples": sum(len(act.examples) for act in player),
        "lines": sum(len(act.lines) + len(act.confess) for act in character),
    }


def _listed(act: Act, player: bool, count: int, lacks: bool, builtin: list[str]) -> dict[str, Any]:
    gloss = act.gloss
    if act.fact and act.topic and not act.topic.mention:
        gloss = gloss.replace(f" ({act.topic.id.replace('-', ' ')})", "")
    # A plain answer that is given a lie becomes the values `truth` and `lie`.
    if act.fact and (name := act.subject.partition("=")[2]) in ("truth", "lie"):
        gloss = _PLAIN_VALUES[act.type].format(fact=act.fact.called, name=name)
    return {
        "id": act.id,
        "player": player,
        "gloss": gloss,
        "keys": act.keys,
        "words": words_of(act, player=player),
        "count": count,
        "lacks": lacks,
        "builtin": builtin[:SAMPLE],
    }
