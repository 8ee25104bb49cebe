"""Making share links, and where they lead at the end."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal
from urllib.parse import quote

from greenroom.authored.character import AuthoredCharacter
from greenroom.character import Character, Value
from greenroom.errors import GreenroomError
from greenroom.hosting.host import Host
from greenroom.hosting.refusals import NotFound, Refusal
from greenroom.store import Link, Store, StoredConversation

DebriefSetting = Literal["none", "at-end", "held", "released"]
"""When a link's trainees see their debrief. `held` waits for the teacher to release it."""

FIRST_LABEL = "Open link"
PARTICIPANT_PARAMETERS = ("participant", "prolific_pid", "responseid", "workerid", "pid")


def share(host: Host, link: Link, debrief: DebriefSetting | None = None) -> Link:
    """Store a link that is known to work. Without `debrief`, the character's file decides."""
    if link.completion_url and not re.fullmatch(r"https?://[^\s/]+\S*", link.completion_url, re.I):
        raise Refusal("The completion address must start with https:// and have no spaces in it.")
    if problem := fault(host, link):
        raise Refusal(problem)
    character = host.edition_for(link).character
    if debrief not in (None, "none") and not isinstance(character, AuthoredCharacter):
        raise Refusal("A trained character has no facts to find, so it has no debrief.")
    settings = {"debrief": debrief or usual_debrief(character, graded=link.one_attempt)}
    return host.store.links.add(replace(link, settings=settings | link.settings))


def usual_debrief(character: Character, *, graded: bool = False) -> DebriefSetting:
    allowed = isinstance(character, AuthoredCharacter) and character.domain.spec.debrief.trainee
    return "none" if not allowed else "held" if graded else "at-end"


def debrief_setting(link: Link) -> DebriefSetting:
    setting: DebriefSetting = link.settings.get("debrief", "none")
    return setting


def set_debrief(store: Store, id: str, setting: DebriefSetting) -> None:
    if (link := store.links.get(id)) is None:
        raise NotFound("There is no such link.")
    store.links.update(id, settings=link.settings | {"debrief": setting})


def fault(host: Host, link: Link) -> str | None:
    """Why a link cannot start conversations, as when an edit has removed one of its variables."""
    character = host.edition_for(link).character
    try:
        for variables in link.conditions:
            character.begin(variables=variables)
    except GreenroomError as error:
        return str(error)
    return None


def first_link(host: Host, character: str, variables: Mapping[str, Value]) -> Link:
    """The link that is printed at the start: the same every time, until it is closed."""
    wanted = Link(character=character, label=FIRST_LABEL, conditions=[dict(variables)])
    for link in reversed(host.store.links.all()):
        same = (link.character, link.label, link.conditions)
        if same == (character, FIRST_LABEL, wanted.conditions) and not link.closed:
            if fault(host, link):
                break
            set_debrief(host.store, link.id, usual_debrief(host.edition_for(link).character))
            return link
    return share(host, wanted)


def choices(character: Character) -> dict[str, range | list[Value]]:
    """The values that a link can give each of a character's variables."""
    if not isinstance(character, AuthoredCharacter):
        return {}
    values = {name: declared.values for name, declared in character.domain.variables.items()}
    return {name: each if isinstance(each, range) else list(each) for name, each in values.items()}


def participant_in(parameters: Mapping[str, str]) -> str | None:
    """The participant id in a link's query, under our name for it or a recruiting service's."""
    given = {name.lower(): value.strip() for name, value in parameters.items()}
    for name in PARTICIPANT_PARAMETERS:
        # A placeholder that the service did not fill in would make everybody one participant.
        if given.get(name) and not given[name].startswith(("{{", "${")):
            return given[name]
    return None


def completion_url(link: Link, conversation: StoredConversation) -> str | None:
    """Where the player goes next. It often holds a payment code, so it is given only at the end."""
    if not (link.completion_url and conversation.ending):
        return None
    participant = quote(conversation.participant or "", safe="")
    url = link.completion_url.replace("{conversation}", conversation.id)
    return url.replace("{participant}", participant)
