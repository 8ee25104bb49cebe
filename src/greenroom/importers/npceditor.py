"""NPCEditor's databases: the older .plist and the newer .csxml. Their scripts are never run."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from greenroom.domain.schema import MAX_TEXT
from greenroom.importers.draft import Answers, Draft, Place, excerpt, listing
from greenroom.text.containers import line_of
from greenroom.text.decoding import refusal

LOWEST_LINK = 4
"""NPCEditor rates a link from 1 to 6. Below this, the answer does not address the question."""
MAX_IMPORTS = 100

_IMPORT = re.compile(r"""<import\s+id=("[^"<>]*"|'[^'<>]*')\s*/?>""")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>")
_OFF_TOPIC = re.compile(r"ot\d*|off.?topic|opaque|alternative", re.IGNORECASE)
_ROUTINE = {"text", "ID", "externalID", "modified", "count", "speaker", "type"}


@dataclass(slots=True)
class _Database:
    """Utterances by key, and links as (question, answer, rating, place)."""

    name: str = ""
    utterances: dict[str, tuple[dict[str, str], Place]] = field(default_factory=dict)
    links: list[tuple[str, str, str, Place]] = field(default_factory=list)
    scripted: bool = False


def read_npceditor(path: Path, root: Element) -> Draft:
    """Questions that are linked to the same answers become one fact, with those as its lines."""
    database = _plist(path, root) if root.tag == "plist" else _csxml(path, root)
    answers, whole = Answers(), Place(str(path))
    texts = _Texts(database, answers)
    groups: dict[tuple[str, ...], list[str]] = {}
    for question, best in _best_links(database, answers).items():
        groups.setdefault(tuple(sorted(best)), []).append(question)
    for linked, questions in groups.items():
        lines = [texts.spoken(key) for key in linked]
        for question in questions:
            place = database.utterances[question][1]
            if any(lines):
                answers.add([texts.spoken(question)], lines, place)
            else:
                message = f"The answer to {excerpt(texts.spoken(question))} has no words."
                answers.notes.append(place.note("no-answer", message))
    for key, (fields, place) in database.utterances.items():
        if _OFF_TOPIC.fullmatch(kind := fields.get("type", "")):
            act = "giveup-repair" if re.fullmatch(r"ot[2-9]", kind) else "request-repair"
            answers.add_everyday(act, [], [texts.spoken(key)], place)
    for key, (fields, place) in database.utterances.items():
        if key not in texts.used and (words := _MARKUP.sub("", fields.get("text", "")).strip()):
            message = f"{excerpt(words)} has no usable link, so it is left out."
            answers.notes.append(place.note("unlinked", message))
    given = [fields for fields, _ in database.utterances.values()]
    if unused := [name for fields in given for name in fields if name not in _ROUTINE]:
        message = f"These fields of the utterances are left out: {listing(unused)}."
        answers.notes.append(whole.note("left-out", message))
    speakers = Counter(fields["speaker"].title() for fields in given if fields.get("speaker"))
    if len(speakers) > 1:
        message = f"One character now speaks for all the speakers: {listing(speakers)}."
        answers.notes.append(whole.note("speakers", message))
    if database.scripted:
        message = "The dialogue manager's script and the classifier's settings are left out."
        answers.notes.append(whole.note("left-out", message))
    return answers.draft("an NPCEditor database", database.name)


def _best_links(database: _Database, answers: Answers) -> dict[str, set[str]]:
    rated: dict[str, list[tuple[int, str, Place]]] = {}
    for question, answer, value, place in database.links:
        if question in database.utterances and answer in database.utterances:
            rating = int(value[0]) if re.fullmatch(r"[0-9](\.0)?", value) else 6
            rated.setdefault(question, []).append((rating, answer, place))
        else:
            message = "This link names an utterance that does not exist, so it is left out."
            answers.notes.append(place.note("bad-link", message))
    best: dict[str, set[str]] = {}
    for question, links in rated.items():
        needed = max(LOWEST_LINK, *(rating for rating, _, _ in links))
        for rating, answer, place in links:
            if rating >= needed:
                best.setdefault(question, set()).add(answer)
            else:
                asked = excerpt(database.utterances[question][0].get("text", ""))
                message = f"A weak link from {asked}, rated {rating} of 6, is left out."
                answers.notes.append(place.note("weak-link", message))
    return best


class _Texts:
    """The words of utterances, some of which are put together from others by <import>."""

    def __init__(self, database: _Database, answers: Answers) -> None:
        self.utterances, self.notes = database.utterances, answers.notes
        self.keys = {
            fields.get("externalID") or fields.get("ID"): key
            for key, (fields, _) in self.utterances.items()
        }
        self.used: set[str] = set()
        self._done: dict[str, str] = {}

    def spoken(self, key: str) -> str:
        if key not in self._done:
            self.used.add(key)
            fields, place = self.utterances[key]
            text = fields.get("text", "")
            for _ in range(MAX_IMPORTS):
                if not (found := _IMPORT.search(text)) or len(text) > MAX_TEXT:
                    break
                part = ""
                if other := self.keys.get(found[1][1:-1]):
                    self.used.add(other)
                    part = self.utterances[other][0].get("text", "")
                else:
                    message = f"This imports {found[1]}, which does not exist."
                    self.notes.append(place.note("bad-link", message))
                text = f"{text[: found.start()]} {part} {text[found.end() :]}"
            else:
                message = "This utterance imports itself, or too many others."
                raise refusal(place.file, place.line, "bad-link", message, "Mend it in NPCEditor.")
            if _MARKUP.search(text):
                self.notes.append(place.note("markup", "The markup in this line is left out."))
            self._done[key] = " ".join(_MARKUP.sub(" ", text).split())
        return self._done[key]


def _entries(element: Element | None) -> dict[str, Element]:
    children = [] if element is None else list(element)
    return {
        key.text or "": value for key, value in zip(children[::2], children[1::2], strict=False)
    }


def _fields(element: Element) -> dict[str, str]:
    return {key: (value.text or "").strip() for key, value in _entries(element).items()}


def _plist(path: Path, root: Element) -> _Database:
    top = _entries(root.find("dict"))
    if not {"questions", "answers", "map"} <= top.keys():
        message = "This property list has no questions, answers and links."
        raise refusal(path, None, "unknown-format", message, "Save it from NPCEditor.")
    people = [_fields(person) for person in top.get("speakers", ())]
    names = [f"{p.get('firstName', '')} {p.get('lastName', '')}".strip() for p in people]
    by_number = {str(number): name for number, name in enumerate(names)}
    database = _Database(names[0] if len(names) == 1 else "", scripted="dialog_manager" in top)
    for side in ("questions", "answers"):
        for number, element in enumerate(top[side]):
            fields = _fields(element)
            fields["speaker"] = by_number.get(fields.get("speaker", ""), "") * (side == "answers")
            database.utterances[f"{side}{number}"] = fields, Place(str(path), line_of(element))
    for element in top["map"]:
        link, place = _fields(element), Place(str(path), line_of(element))
        ends = f"questions{link.get('qid')}", f"answers{link.get('aid')}"
        database.links.append((*ends, link.get("value", ""), place))
    return database


def _csxml(path: Path, root: Element) -> _Database:
    database = _Database(scripted=root.find("states/state") is not None)
    for element in root.iterfind("utterances/utterance"):
        fields = {part.get("name", ""): (part.text or "").strip() for part in element}
        database.utterances[element.get("id", "")] = fields, Place(str(path), line_of(element))
    for element in root.iterfind("links/link"):
        question, answer, *_ = *element.findtext("utterances", "").split(), "", ""
        place = Place(str(path), line_of(element))
        database.links.append((question, answer, element.get("value", ""), place))
    return database
