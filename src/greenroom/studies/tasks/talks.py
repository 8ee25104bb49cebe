"""Talks with a character, a wizard or another participant, and questionnaires."""

from __future__ import annotations

import json
import math
from dataclasses import replace
from hashlib import sha256

from greenroom.authored.character import AuthoredCharacter
from greenroom.files import cache_folder, replacing
from greenroom.hosting.library import Edition, character_id
from greenroom.studies.materials import Materials
from greenroom.studies.plan import Cast, Screen, Task, ask_about
from greenroom.studies.schema import SystemEntry
from greenroom.studies.suggestions import Repertoire

HOLDING = ("One moment, please.",)
_WIZARD_KEYS = ("brief", "lines", "holding", "holding_after")


def questionnaire(materials: Materials) -> Task:
    if not materials.entry.questions:
        fix = "Add `questions:`, and under it each question after a dash."
        materials.refuse("kind", "The questionnaire has no questions.", fix)
    questions = materials.questions()
    return materials.task([[Screen(asks=tuple(ask_about(None, questions)))]], questions, "")


def talk(materials: Materials) -> Task:
    """A unit for each system, and a variant for each scenario."""
    entry = materials.entry
    if not entry.systems:
        fix = "Add `systems:`, and under it a line such as `first: patient.yaml`."
        materials.refuse("kind", "The talk has nobody to talk to.", fix)
    during, after = materials.questions(key="rate"), materials.questions()
    if any(not question.options for question in during):
        fix = "Give it a `scale` or `choices`, or move it to `questions`."
        materials.refuse("rate", "A question about each reply cannot be answered in words.", fix)
    if shared := {each.name for each in during} & {each.name for each in after}:
        message = f"`rate` and `questions` both have one called '{min(shared)}'."
        materials.refuse("rate", message, "Give one of them another `name:`.")
    units = []
    also = ("character", "variables", "wizard", "partner", *_WIZARD_KEYS)
    for name, system in materials.systems(also=also).items():
        cast, asks = _cast(materials, name, system), tuple(ask_about(None, after, name))
        scenes = [scene.strip() for scene in entry.scenario] or [cast.scene]
        units.append([Screen(name, asks=asks, cast=replace(cast, scene=each)) for each in scenes])
    return materials.task(
        units,
        [*during, *after],
        "",
        rate=[question.name for question in during],
        turns=entry.turns,
        seconds=math.ceil(entry.minutes * 60) if entry.minutes else None,
    )


def _cast(materials: Materials, name: str, system: SystemEntry) -> Cast:
    key, entry = ("systems", name), materials.entry
    if not (system.character or system.wizard or system.partner):
        fix = "Give it a `character`, a `wizard`, or a `partner`."
        materials.refuse(key, f"It is not clear who answers in '{name}'.", fix)
    if system.wizard and system.partner:
        materials.refuse(key, f"'{name}' has a wizard and a partner.", "Keep one of the two.")
    if not system.wizard and (extra := system.model_fields_set.intersection(_WIZARD_KEYS)):
        message = f"`{min(extra)}` is for a wizard, and '{name}' has none."
        materials.refuse((*key, min(extra)), message, "Add `wizard: words`, or remove this.")
    if system.wizard == "meaning" and system.lines:
        message = "A wizard who enters meanings says no lines of their own."
        materials.refuse((*key, "lines"), message, "Remove them, or write `wizard: words`.")
    with materials.blaming((*key, "character")):
        id, edition = _publish(materials, name, system)
    character = edition.character
    with materials.blaming((*key, "variables")):
        character.begin(variables=system.variables)
    if system.wizard == "meaning" and not (
        system.character and isinstance(character, AuthoredCharacter)
    ):
        message = "A wizard who enters meanings needs an authored character to answer them."
        fix = "Name a character's YAML file under `character`, or write `wizard: words`."
        materials.refuse((*key, "wizard"), message, fix)
    cast = Cast(
        character=id,
        version=edition.version.id,
        name=entry.role or character.name,
        player=entry.player or character.player,
        scene=character.scene,
        mode=system.wizard or ("partner" if system.partner else "automatic"),
        variables=system.variables,
        brief=(system.brief or system.partner or "").strip(),
        lines=tuple(system.lines),
        holding=HOLDING if system.holding is None else tuple(system.holding),
        holding_after=system.holding_after,
        stand_in=not system.character,
    )
    if system.wizard:
        # Encoding the lines now leaves their vectors in the cache for every worker.
        with materials.blaming((*key, "wizard")):
            Repertoire(
                None if cast.stand_in else character, cast.mode, cast.lines, materials.progress
            )
    return cast


def _publish(materials: Materials, name: str, system: SystemEntry) -> tuple[str, Edition]:
    """Every stored conversation has a character, so a talk between people gets an empty one."""
    library, entry = materials.host.library, materials.entry
    if system.character:
        source = materials.character_name(name)
        return character_id(source), library.publish(source)[0]
    if not entry.role:
        fix = "Add a line such as `role: Receptionist` to the task."
        materials.refuse("kind", f"With no character, '{name}' needs a name to go by.", fix)
    fields = {"name": entry.role, "player": entry.player or "Participant", "encoder": "none"}
    text = json.dumps(fields, ensure_ascii=False).encode()
    path = cache_folder("stand-ins") / sha256(text).hexdigest()[:16] / "stand-in.yaml"
    with replacing(path) as scratch:
        scratch.write_bytes(text)
    id = f"study-{materials.study}"
    return id, library.publish(path, id=id)[0]
