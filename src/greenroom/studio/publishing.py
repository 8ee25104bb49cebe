"""From a draft to the version that players get, and back."""

from __future__ import annotations

import hashlib
from typing import Any

from greenroom.hosting import Host
from greenroom.hosting.refusals import Conflict, NotFound, Refusal
from greenroom.hosting.sharing import fault, first_link
from greenroom.store import Version
from greenroom.studio.drafts import Draft
from greenroom.studio.project import CHANGED
from greenroom.studio.workbench import Workbench


def standing(host: Host, id: str, draft: Draft) -> str:
    """`unpublished`, `published`, or `changed` since it was published."""
    current = host.store.versions.current(id)
    if (version := host.store.versions.get(current) if current else None) is None:
        return "unpublished"
    return "published" if _is_draft(version, draft) else "changed"


def publish(host: Host, bench: Workbench, revision: str, note: str) -> dict[str, Any]:
    """Give the draft to new conversations. Returns a link to it, and the links that it breaks."""
    draft = bench.draft()
    if draft.snapshot.revision != revision:
        raise Conflict(f"{CHANGED} Look it over, and publish again.")
    if draft.manager is None:
        raise Refusal("Mend the errors under Check first. Players still get the last version.")
    if model := draft.manager.domain.spec.draft:
        raise Refusal(f"{model} wrote this character. Read it all and mark it as reviewed first.")
    host.library.publish(bench.path, id=bench.id, note=note)
    links = [link for link in host.store.links.all() if link.character == bench.id]
    broken = [link.label for link in links if not link.closed and fault(host, link)]
    return {"link": first_link(host, bench.id, {}).id, "broken": broken}


def history(host: Host, bench: Workbench) -> list[dict[str, Any]]:
    """The publications, newest first."""
    versions, draft = host.store.versions, bench.draft()
    publications = versions.history(bench.id)
    return [
        {
            "number": len(publications) - place,
            "version": each.version,
            "published": each.published,
            "note": each.note,
            "conversations": host.store.conversations.count(
                character=bench.id, version=each.version
            ),
            "is_draft": _is_draft(_version(host, bench, each.version), draft),
        }
        for place, each in enumerate(publications)
    ]


def restore(host: Host, bench: Workbench, revision: str, id: str) -> Draft:
    """Put an earlier version's file in the draft's place. Players see no change."""
    version = _version(host, bench, id)
    if version.entry not in version.files:
        raise Refusal("That version was a trained character, which has no file to edit.")
    return bench.replace(revision, host.store.versions.content(version.files[version.entry]))


def republish(host: Host, bench: Workbench, id: str) -> None:
    """Give an earlier version to new conversations. The draft stays as it is."""
    host.store.versions.publish(bench.id, _version(host, bench, id).id, "An earlier version again")


def _version(host: Host, bench: Workbench, id: str) -> Version:
    versions = host.store.versions
    if id in (each.version for each in versions.history(bench.id)) and (found := versions.get(id)):
        return found
    raise NotFound("This character has no such version.")


def _is_draft(version: Version, draft: Draft) -> bool:
    shared = draft.domain.files[1:] if draft.domain else ()
    contents = [draft.snapshot.content, *(path.read_bytes() for path in shared)]
    return all(hashlib.sha256(each).hexdigest() in version.files.values() for each in contents)
