"""The domain XML of Gandhe (2014), Figure 3.4: characters, objects, attributes and values.

It holds names but no sentences, so plain ones are made from the names for an author to improve.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from greenroom.domain.schema import FORMAT
from greenroom.errors import Problem, suggest
from greenroom.importers.draft import Draft, Place
from greenroom.importers.naming import slug
from greenroom.text.containers import line_of
from greenroom.text.decoding import refusal

_PLAYER = "player"
_FROM_PLAYER = {
    "offer": ("offers", "I can offer you this: {}."),
    "threat": ("threats", "I am warning you: {}."),
    "compliment": ("compliments", "I admire your {}."),
    "insult": ("insults", "I despise your {}."),
}


def read_domain_xml(path: Path, root: Element, character: str | None) -> Draft:
    """One of the domain's characters, facing the one called `player`."""
    return _Reader(path).read(root, character)


def _words(name: str) -> str:
    return name.replace("-", " ")


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.document: dict[str, Any] = {"format": FORMAT}
        self.notes: list[Problem] = []

    def note(self, element: Element, message: str, fix: str = "") -> None:
        self.notes.append(Place(str(self.path), line_of(element)).note("left-out", message, fix))

    def name(self, element: Element) -> str:
        if name := slug(element.get("name") or element.text or ""):
            return name
        message, fix = f"This <{element.tag}> has no name.", 'Give it name="...".'
        raise refusal(self.path, line_of(element), "missing-key", message, fix)

    def put(self, section: str, name: str, entry: dict[str, Any]) -> dict[str, Any]:
        kept: dict[str, Any] = self.document.setdefault(section, {}).setdefault(name, entry)
        return kept

    def read(self, root: Element, wanted: str | None) -> Draft:
        people = {self.name(element): element for element in root.iterfind("character")}
        others = [name for name in people if name != _PLAYER]
        own = slug(wanted or root.get("name", ""))
        if own not in others:
            if wanted or len(others) != 1:
                message = f"There is no character '{wanted}'." if wanted else "Which character?"
                fix = f"Name one with --character. {suggest(own, others)}"
                raise refusal(self.path, line_of(root), "unknown-name", message, fix)
            own = others[0]
        # With two characters, the other is the player whatever it is called.
        player = _PLAYER if len(people) != 2 else next(name for name in people if name != own)
        self.document["name"] = _words(own).title()
        for name, element in people.items():
            if name not in (own, player):
                self.note(element, f"The character '{name}' is left out.", "Use --character.")
                continue
            for thing in element.iterfind("object"):
                self.thing(thing, own, is_own=name == own)
        message = "The file has no sentences or policies, so all lines are made from its names."
        self.note(root, message, "Reword them, and add a `secret` where the character should lie.")
        return Draft("a domain in XML", self.document, self.notes)

    def thing(self, thing: Element, own: str, *, is_own: bool) -> None:
        name = self.name(thing)
        for part in thing:
            if part.tag == "attribute" and is_own:
                self.fact(thing, part, is_self=name == own)
            elif part.tag == "attribute":
                self.claim(thing, part)
            else:
                grouped = part.tag in ("actions", "compliments", "insults", "goals")
                for item in part if grouped else [part]:
                    kind = item.tag if part.tag == "actions" else part.tag.removesuffix("s")
                    self.action(item, kind, is_own=is_own)

    def action(self, item: Element, kind: str, *, is_own: bool) -> None:
        if is_own and kind == "offer":
            words = _words(name := self.name(item))
            entry = {"hear": [f"Will you {words}?"], "say": [f"I can offer you this: {words}."]}
            self.put("proposals", name, entry)
        elif is_own and kind == "goal":
            name = self.name(item)
            self.put("goals", name, {"say": [f"This is what I want: {_words(name)}."]})
        elif not is_own and kind in _FROM_PLAYER:
            (section, example), name = _FROM_PLAYER[kind], self.name(item)
            self.put(section, name, {"hear": [example.format(_words(name))]})
        else:
            whose = "character" if is_own else "player"
            self.note(item, f"The {whose}'s {kind} '{item.get('name', '')}' is left out.")

    def fact(self, thing: Element, attribute: Element, *, is_self: bool) -> None:
        topic, name = self.name(thing), self.name(attribute)
        called = _words(topic).title() if thing.get("type") == "person" else f"the {_words(topic)}"
        asked = f"your {_words(name)}" if is_self else f"the {_words(name)} of {called}"
        told = f"My {_words(name)}" if is_self else asked[0].upper() + asked[1:]
        values: dict[str, Any] = {}
        for value in attribute.iterfind("value"):
            words = _words(key := self.name(value))
            truthiness = value.get("truthiness", "true").strip().lower()
            if truthiness not in ("true", "false"):
                message, fix = f"The truthiness is '{truthiness}'.", "Write true or false."
                raise refusal(self.path, line_of(value), "wrong-type", message, fix)
            values[key] = {"truthful": False} if truthiness == "false" else {}
            values[key] |= {"hear": [f"Is {asked} {words}?"], "say": [f"{told} is {words}."]}
        if values and all("truthful" in value for value in values.values()):
            self.note(attribute, f"'{name}' has no true value, so one called 'unknown' is added.")
            values["unknown"] = {"say": [f"I don't know {told[0].lower()}{told[1:]}."]}
        entry = {"called": "myself" if is_self else called, "facts": {}}
        facts = self.put("topics", "goals" if topic == "goal" else topic, entry)["facts"]
        fact = facts.setdefault(name, {"hear": [f"What is {asked}?", f"Tell me {asked}."]})
        if values:
            fact.setdefault("values", {}).update(values)

    def claim(self, thing: Element, attribute: Element) -> None:
        owner, name = self.name(thing), self.name(attribute)
        subject = f"The {_words(name)} of the {_words(owner)}"
        subject = f"My {_words(name)}" if owner == _PLAYER else subject
        for value in map(self.name, attribute.iterfind("value")):
            self.put(
                "claims", f"{owner}-{name}-{value}", {"hear": [f"{subject} is {_words(value)}."]}
            )
