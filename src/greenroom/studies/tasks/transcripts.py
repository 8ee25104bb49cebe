"""Tasks in which a bystander reads whole dialogues.

Appropriateness follows Gandhe 2014, section 4.7.1.2; replacement, Chambers and Allen 2004,
section 5.2; Interaction Quality, Schmitt and Ultes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace

from greenroom.character import Character
from greenroom.corpus import Corpus, Dialogue
from greenroom.evaluation.replacement import replace_turns
from greenroom.selection import TrainedCharacter
from greenroom.studies.materials import Materials
from greenroom.studies.plan import ORIGINAL, Screen, Task, ask_about
from greenroom.studies.questions import Question
from greenroom.studies.schema import SystemEntry

_QUALITY = (
    "Read the conversation one exchange at a time. After each, say how satisfied you would be "
    "with all of it so far, and not only with the last reply. A conversation starts at 5, and "
    "usually moves by one point at a time."
)


def transcripts(materials: Materials) -> Task:
    whole, systems = materials.entry.per == "dialogue", materials.systems("corpus")
    if systems and (materials.entry.corpus or materials.entry.conversations):
        message = "Each system brings its own dialogues here, and the task has some too."
        materials.refuse("systems", message, "Keep either `systems` or the task's dialogues.")
    found = [
        replace(dialogue, meta=dialogue.meta | {"system": name})
        for name, system in systems.items()
        for dialogue in materials.read(("systems", name), system.corpus or "")
    ] or list(materials.corpus())
    materials.chosen(found)
    ids = set(materials.entry.dialogues)
    found = [dialogue for dialogue in found if not ids or dialogue.id in ids]
    # Files that each count their dialogues from 1 do not hold the same dialogues.
    if max(Counter(dialogue.id for dialogue in found).values()) > 1:
        found = [replace(each, id=f"{_system(each)}/{each.id}") for each in found]
    questions = materials.questions("coherence" if whole else "appropriateness")
    advice = "Read the conversation, and answer the questions as you come to them."
    return _rated(materials, found, questions, advice, whole=whole)


def interaction_quality(materials: Materials) -> Task:
    found = materials.chosen(materials.corpus())
    return _rated(materials, found, materials.questions("quality"), _QUALITY, stepwise=True)


def acts(materials: Materials) -> Task:
    labels = tuple(dict.fromkeys(materials.entry.labels))
    if len(labels) < 2:
        fix = "Add `labels:`, and under it each act after a dash."
        materials.refuse("labels", "Annotators need two or more labels to choose from.", fix)
    found = materials.chosen(materials.corpus())
    question = Question("act", "What does this turn do?", choices=labels)
    advice = "Give each turn the label that fits it best."
    return _rated(materials, found, [question], advice, everyone=not materials.entry.role)


def replacement(materials: Materials) -> Task:
    """A unit for each dialogue, whose variants are the control and each system's version."""
    corpus = materials.corpus()
    found = materials.chosen(corpus)
    role = materials.role(found)
    found = materials.sample([each for each in found if _turns(each, role)], "turns to replace")

    def replaced(character: Character, ids: Container[str]) -> dict[str, Dialogue]:
        own = Corpus(tuple(each for each in found if each.id in ids))
        made = replace_turns(own, role, character, seed=materials.seed, progress=materials.progress)
        return {each.id: each for each in made}

    ids = [each.id for each in found]
    versions: dict[str, Sequence[Dialogue]] = {ORIGINAL: found}
    for name, system in named_systems(materials, "character", "corpus", "model").items():
        if system.corpus:
            versions[name] = parallel(materials, name, system.corpus, found)
            continue
        made = replaced(materials.character(name), set(ids)) if system.character else {}
        if system.model:
            key = ("systems", name, "model")
            for group, selector in materials.held_out(key, corpus, role, system.model, ids):
                made |= replaced(TrainedCharacter(selector), group)
        versions[name] = [made[id] for id in ids]
    questions = materials.questions("understandability", "naturalness")
    dialogues: list[Dialogue] = []
    units: list[list[Screen]] = [[] for _ in found]
    for name, version in versions.items():
        for unit, original, changed in zip(units, found, version, strict=True):
            turns = [
                replace(turn, text=new.text, act=None, ratings=(), meta={"original": turn.text})
                if turn.speaker == role and name != ORIGINAL
                else turn
                for turn, new in zip(original.turns, changed.turns, strict=True)
            ]
            dialogue = Dialogue(original.id, tuple(turns), original.meta | {"system": name})
            unit.append(_screen(dialogue, len(dialogues), _turns(dialogue, role), questions))
            dialogues.append(dialogue)
    advice = "Read the conversation, and rate the turns as you come to them."
    roles = [role] * len(dialogues)
    return materials.task(units, questions, advice, dialogues=dialogues, roles=roles)


def named_systems(materials: Materials, *ways: str) -> dict[str, SystemEntry]:
    """The systems that are set against what people really said."""
    systems = materials.systems(*ways)
    if ORIGINAL in systems:
        message = f"'{ORIGINAL}' is the name of what was really said."
        materials.refuse(("systems", ORIGINAL), message, "Give this system another name.")
    if not systems and not materials.entry.votes:
        fix = "Add `systems:`, and under it a line such as `first: doctor.yaml`."
        materials.refuse("kind", "The task has no systems to rate.", fix)
    return systems


def parallel(
    materials: Materials, system: str, written: str, originals: Sequence[Dialogue]
) -> list[Dialogue]:
    """A system's own copy of each of these dialogues, turn for turn."""
    key = ("systems", system)
    copies = {dialogue.id: dialogue for dialogue in materials.read(key, written)}
    fix = "It needs the same dialogues and turns as the corpus, with the system's words put in."
    for original in originals:
        if original.id not in copies:
            materials.refuse(key, f"{written} has no dialogue '{original.id}'.", fix)
        if (count := len(copies[original.id].turns)) != len(original.turns):
            message = f"In {written}, '{original.id}' has {count} turns, not {len(original.turns)}."
            materials.refuse(key, message, fix)
    return [copies[original.id] for original in originals]


def _rated(
    materials: Materials,
    found: Sequence[Dialogue],
    questions: list[Question],
    advice: str,
    *,
    whole: bool = False,
    stepwise: bool = False,
    everyone: bool = False,
) -> Task:
    anybody = everyone or (whole and not materials.entry.role)
    roles = [""] * len(found) if anybody else materials.roles(found)
    usable = [pair for pair in zip(found, roles, strict=True) if _turns(*pair)]
    usable = materials.sample(usable, "turns to rate")
    if materials.entry.each:
        # A participant gets a run of units, which must not all come from one system's file.
        materials.draw().shuffle(usable)
        usable = _interleaved(usable)
    units = [
        [_screen(dialogue, place, [None] if whole else _turns(dialogue, role), questions)]
        for place, (dialogue, role) in enumerate(usable)
    ]
    dialogues, roles = map(list, zip(*usable, strict=True))
    return materials.task(
        units, questions, advice, stepwise=stepwise, dialogues=dialogues, roles=roles
    )


def _interleaved(pairs: list[tuple[Dialogue, str]]) -> list[tuple[Dialogue, str]]:
    totals, seen = Counter(_system(dialogue) for dialogue, _ in pairs), Counter[str]()

    def place(pair: tuple[Dialogue, str]) -> tuple[float, str]:
        seen[system := _system(pair[0])] += 1
        return (seen[system] - 0.5) / totals[system], system

    return sorted(pairs, key=place)


def _screen(
    dialogue: Dialogue, source: int, rated: Sequence[int | None], questions: Sequence[Question]
) -> Screen:
    system = _system(dialogue)
    asks = tuple(ask for at in rated for ask in ask_about(at, questions, system))
    return Screen(system, source, tuple(_turns(dialogue, "")), asks)


def _turns(dialogue: Dialogue, role: str) -> list[int]:
    """Where the role, or with no role anybody, says something."""
    turns = enumerate(dialogue.turns)
    return [at for at, turn in turns if role in ("", turn.speaker) and turn.text.strip()]


def _system(dialogue: Dialogue) -> str:
    return str(dialogue.meta.get("system") or dialogue.meta.get("character") or "")
