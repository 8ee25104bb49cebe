"""Making share links, and where they lead at the end."""

from __future__ import annotations

import re
from collections.abc import Mapping
from urllib.parse import quote

from greenroom.authored.character import AuthoredCharacter
from greenroom.character import Character, Value
from greenroom.errors import GreenroomError
from greenroom.hosting.host import Host
from greenroom.hosting.refusals import Refusal
from greenroom.store import Link, StoredConversation

FIRST_LABEL = "Open link"
PARTICIPANT_PARAMETERS = ("participant", "prolific_pid", "responseid", "workerid", "pid")


def share(host: Host, link: Link) -> Link:
    """Store a link that is known to work."""
    if link.completion_url and not re.fullmatch(r"https?://[^\s/]+\S*", link.completion_url, re.I):
        raise Refusal("The completion address must start with https:// and have no spaces in it.")
    if problem := fault(host, link):
        raise Refusal(problem)
    return host.store.links.add(link)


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
            return share(host, wanted) if fault(host, link) else link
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
