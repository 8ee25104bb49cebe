"""A Rasa 2 or 3 project: its examples, and the fixed responses that its rules and stories give."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from greenroom.domain.source import Keys, Source, read_source
from greenroom.errors import FileError
from greenroom.importers.draft import Answers, Draft, Place, excerpt, joined_variants, listing
from greenroom.text.decoding import refusal

_ENTITY = re.compile(r"\[([^\[\]]+)\](?:\([^()]*\)|\{[^{}]*\}|\[\{[^\[\]]*\}\])")
_SLOT = re.compile(r"\{([^\s{}]+)\}")
_ELSEWHERE = {"tests", "models", "results", "venv", "node_modules", "site-packages", "actions"}
_NOT_DIALOGUE = ("credentials", "endpoints", "docker-compose", "test_")


@dataclass(frozen=True, slots=True)
class _Node:
    """An entry of a YAML file. One of an unexpected shape reads as empty."""

    source: Source
    keys: Keys
    value: object

    def __getitem__(self, key: str) -> _Node:
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return _Node(self.source, (*self.keys, key), value)

    def __iter__(self) -> Iterator[_Node]:
        items = self.value if isinstance(self.value, list) else []
        return (_Node(self.source, (*self.keys, at), item) for at, item in enumerate(items))

    def __bool__(self) -> bool:
        return self.value is not None

    def entries(self) -> dict[str, _Node]:
        return {key: self[key] for key in self.value} if isinstance(self.value, dict) else {}

    @property
    def text(self) -> str:
        spelt = self.source.spellings.get(self.keys, "") if self else ""
        return self.value if isinstance(self.value, str) else spelt

    @property
    def place(self) -> Place:
        return Place(*self.source.place(self.keys))


def read_rasa(path: Path) -> Draft:
    """Each intent becomes a fact. Custom actions and forms are named in notes, and never run."""
    project = _Project([_read(file) for file in _files(path)])
    answers, examples = project.answers, project.examples()
    if not examples:
        message = "There are no Rasa intents with examples here."
        fix = "Give the folder of a Rasa 2 or 3 project, with its domain.yml and data folder."
        raise refusal(path, None, "unknown-format", message, fix)
    replies = project.replies()
    for intent, (texts, place) in examples.items():
        # A retrieval intent, faq/hours, is answered by utter_faq/hours.
        by_name = [name for name in [f"utter_{intent}"] if name in project.responses]
        actions = by_name if "/" in intent else replies.get(intent, by_name)
        answers.add_intent(intent, texts, project.lines(intent, actions, place), place)
    fallback = [name for name in ["utter_default"] if name in project.responses]
    whole = Place(str(path))
    lines = project.lines("nlu_fallback", replies.get("nlu_fallback", fallback), whole)
    answers.add_everyday("request-repair", [], lines, whole)
    for what, names in project.left_out().items():
        if names:
            message = f"These {what} are left out: {listing(names)}."
            answers.notes.append(whole.note("left-out", message))
    language = next((root["language"].text for root in project.roots if root["language"]), "en")
    return answers.draft("a Rasa project", language=language)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        near = [up for up in path.absolute().parents[:3] if any(up.glob("domain.y*ml"))]
        if not near or ("nlu" not in path.stem and "domain" not in path.stem):
            return [path]
        path = near[0]
    return [
        file
        for file in sorted(path.rglob("*.y*ml"))
        if file.is_file()
        and not file.name.startswith(_NOT_DIALOGUE)
        and not any(p in _ELSEWHERE or p[0] == "." for p in file.relative_to(path).parts)
    ]


def _read(file: Path) -> _Node:
    source = read_source(file)
    if errors := [problem for problem in source.problems if problem.severity == "error"]:
        raise FileError(errors)
    return _Node(source, (), source.data)


class _Project:
    def __init__(self, roots: list[_Node]) -> None:
        self.roots, self.answers = roots, Answers()
        self.responses, self.slots = self._named("responses"), self._named("slots")
        self.spoken: set[str] = set()
        self.partial: list[str] = []

    def _named(self, key: str) -> dict[str, _Node]:
        return {name: node for root in self.roots for name, node in root[key].entries().items()}

    def _listed(self, key: str) -> list[_Node]:
        return [node for root in self.roots for node in root[key]]

    def examples(self) -> dict[str, tuple[list[str], Place]]:
        found: dict[str, tuple[list[str], Place]] = {}
        for item in self._listed("nlu"):
            if intent := item["intent"].text:
                lines = item["examples"].text.split("\n")
                texts = [line.strip().removeprefix("-") for line in lines]
                texts += [example["text"].text or example.text for example in item["examples"]]
                plain = [_ENTITY.sub(r"\1", text) for text in texts if text.strip()]
                found.setdefault(intent, ([], item.place))[0].extend(plain)
        return found

    def replies(self) -> dict[str, list[str]]:
        """The actions after each intent: by a rule, else a story's opening, else later in one."""
        found: list[tuple[int, str, list[str]]] = []
        for rank, kind, label in ((0, "rules", "rule"), (1, "stories", "story")):
            for flow in self._listed(kind):
                steps = list(flow["steps"])
                turns: list[tuple[int, list[str], list[str]]] = []
                for at, step in enumerate(steps):
                    if intents := [n["intent"].text for n in (step, *step["or"]) if n["intent"]]:
                        turns.append((2 if at or flow["condition"] else rank, intents, []))
                    elif step["action"] and turns:
                        turns[-1][2].append(step["action"].text)
                found += [(r, name, acts) for r, names, acts in turns for name in names if acts]
                if any(r == 2 for r, _, _ in turns):
                    self.partial.append(flow[label].text)
        replies: dict[str, list[str]] = {}
        for _, intent, actions in sorted(found, key=lambda reply: reply[0]):
            replies.setdefault(intent, actions)
        return replies

    def lines(self, intent: str, actions: list[str], place: Place) -> list[str]:
        messages = []
        for action in actions:
            if action in self.responses:
                self.spoken.add(action)
                if variants := self._variants(action):
                    messages.append(variants)
            elif action != "action_listen":
                # What follows, such as "Done!", would be untrue without the action.
                message = f"'{intent}' ran {action}, which is left out with all that follows it."
                self.answers.notes.append(place.note("custom-action", message))
                break
        return joined_variants(messages)

    def _variants(self, name: str) -> list[str]:
        texts = []
        for variant in self.responses[name]:
            text = _SLOT.sub(self._initial_value, variant["text"].text or variant.text).strip()
            extras = [key for key in variant.entries() if key not in ("text", "id")]
            if _SLOT.search(text) or variant["condition"] or variant["channel"]:
                message = f"{excerpt(text)} depends on a slot or channel, so it is left out."
                self.answers.notes.append(variant.place.note("left-out", message))
                continue
            if extras:
                message = f"{name} comes without its {listing(extras)}."
                self.answers.notes.append(variant.place.note("left-out", message))
            texts += [text] if text else []
        return texts

    def _initial_value(self, slot: re.Match[str]) -> str:
        known = slot[1] in self.slots and self.slots[slot[1]]["initial_value"].text
        return known or slot[0]

    def left_out(self) -> dict[str, list[str]]:
        nlu = self._listed("nlu")
        entities = [node.text or listing(node.entries()) for node in self._listed("entities")]
        return {
            "forms": list(self._named("forms")),
            "slots": list(self.slots),
            "entities": entities,
            "custom actions": [
                n.text for n in self._listed("actions") if n.text not in self.spoken
            ],
            "synonyms, lookup tables and patterns": [
                item[key].text
                for item in nlu
                for key in ("synonym", "lookup", "regex")
                if item[key]
            ],
            "responses, which answer no intent directly,": [
                name for name in self.responses if name not in self.spoken
            ],
            "stories' and rules' conditions and orders of turns": self.partial,
        }
