"""The studio of one server: its project, its workbenches, and what the pages are shown."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from greenroom.authored.hearing import SURE
from greenroom.checking.findings import SCOPE
from greenroom.errors import GreenroomError
from greenroom.hosting import Host
from greenroom.hosting.refusals import Refusal
from greenroom.importers.templates import templates
from greenroom.manager.behaviours import BEHAVIOURS
from greenroom.reports import Report
from greenroom.store.inbox import Inbox
from greenroom.studio import inbox, publishing
from greenroom.studio.acts import list_acts, sizes
from greenroom.studio.drafts import Draft
from greenroom.studio.gain import gain_report, measure_gain
from greenroom.studio.project import Project, Snapshot
from greenroom.studio.rehearsal import Talk, play, rehearse
from greenroom.studio.starting import Starter
from greenroom.studio.workbench import Workbench

MAX_POINTS = 300
RETRIED = 100


class Studio:
    def __init__(self, host: Host, project: Project) -> None:
        self.host, self.project = host, project
        self.inbox = Inbox(host.store.database)
        self._benches: dict[Path, Workbench] = {}
        self._templates: list[dict[str, Any]] = []
        self._lock = threading.Lock()

    def bench(self, id: str) -> Workbench:
        path = self.project.path(id)
        with self._lock:
            return self._benches.setdefault(path, Workbench(id, path, self.project, self.inbox))

    def starter(self) -> Starter:
        return Starter(
            self.project, self.project.characters() | self.host.store.versions.published()
        )

    def characters(self) -> list[dict[str, Any]]:
        """A card for each character, the last edited first."""
        talks = self.host.store.conversations.counts("character")
        cards = []
        for id, path in self.project.characters().items():
            try:
                draft = self.bench(id).draft()
            except GreenroomError:
                continue
            state = self.state(id, draft) | {"changed": path.stat().st_mtime}
            cards.append(_card(id, draft) | state | {"conversations": talks.get(id, 0)})
        return sorted(cards, key=lambda card: -card["changed"])

    def outside(self) -> list[dict[str, Any]]:
        files = self.project.outside()
        return [_card(id, Draft.of(Snapshot.of(path))) for id, path in files.items()]

    def templates(self) -> list[dict[str, Any]]:
        if not self._templates:
            files = templates().items()
            self._templates = [_card(id, Draft.of(Snapshot.of(path))) for id, path in files]
        return self._templates

    def state(self, id: str, draft: Draft) -> dict[str, Any]:
        """What can change while a page stands open."""
        doubtful = self.inbox.doubtful(id, SURE, inbox.MAX_WORDINGS)
        return {
            "revision": draft.snapshot.revision,
            "standing": publishing.standing(self.host, id, draft),
            "doubtful": inbox.count_new(draft.domain, doubtful) if draft.domain else 0,
        }

    def view(self, id: str, draft: Draft | None = None) -> dict[str, Any]:
        """All that the editor shows of a draft."""
        draft = draft or self.bench(id).draft()
        return self.state(id, draft) | {
            "id": id,
            "file": draft.snapshot.path.name,
            "loads": draft.manager is not None,
            "document": draft.document,
            "order": dict(_numbered(draft.document, ())),
            "problems": list(map(draft.finding, draft.problems)),
            "acts": list_acts(draft.domain) if draft.domain else [],
            "conditions": draft.conditions.readings if draft.domain else {},
            "menus": draft.conditions.menus() if draft.domain else {},
            "behaviours": BEHAVIOURS,
        }

    def checkup(self, id: str) -> dict[str, Any]:
        draft = self.bench(id).draft()
        found = draft.checkup
        return {
            "revision": draft.snapshot.revision,
            "summary": found.summary,
            "problems": list(map(draft.finding, found.problems)),
            "secrets": [asdict(each) | {"summary": each.summary} for each in found.secrets],
            "scope": SCOPE,
        }

    def rehearse(self, id: str, talk: Talk) -> dict[str, Any]:
        draft, (character, exact) = self.bench(id).ready(exact=talk.exact)
        about = {"revision": draft.snapshot.revision, "exact": exact}
        return rehearse(character, draft.conditions, talk) | about

    def save_test(self, id: str, talk: Talk) -> dict[str, str]:
        from greenroom.checking.scripts import save_script

        bench = self.bench(id)
        if not talk.said:
            raise Refusal("Say something to the character first.")
        said = list(zip(talk.said, play(bench.character(), talk)[0], strict=True))
        path = self._scripts(bench)
        name = save_script(
            path, said, seed=talk.seed, variables=talk.variables, name=talk.name or None
        )
        return {"name": name, "file": path.name}

    def picture(self, id: str, chart: str) -> str:
        """One of the draft's state charts as SVG, or the whole character."""
        from greenroom.checking.pictures import draw_character, draw_chart

        if (manager := self.bench(id).draft().manager) is None:
            raise Refusal("The character cannot be drawn until its errors are mended.")
        chosen = [each for each in manager.charts if each.name == chart]
        return draw_chart(chosen[0]) if chosen else draw_character(manager)

    def run_tests(self, id: str) -> list[dict[str, Any]]:
        from greenroom.checking.rehearsal import run_scripts

        bench = self.bench(id)
        if not (path := self._scripts(bench)).is_file():
            return []
        return [
            {"name": each.name, "failures": [failure.message for failure in each.failures]}
            for each in run_scripts(bench.character(), [path])
        ]

    def utterances(self, id: str) -> dict[str, Any]:
        character = self.bench(id).character(exact=False)
        return inbox.sort_inbox(character, self.inbox.waiting(id, inbox.MAX_TURNS))

    def progress(self, id: str) -> dict[str, Any]:
        self.bench(id).draft()
        growth = self.inbox.growth(id)
        thinned = growth[:: -(len(growth) // MAX_POINTS + 1)][::-1]
        return {"growth": thinned, "coverage": inbox.pooled(self.inbox.coverage(id, SURE))}

    def gain(self, id: str) -> Report:
        """The newest conversations, played again against the draft."""
        character = self.bench(id).character()
        stored = self.host.store.conversations.with_turns(RETRIED, character=id)
        return gain_report(measure_gain(character, stored), character.name)

    def _scripts(self, bench: Workbench) -> Path:
        from greenroom.checking.scripts import scripts_beside

        if not self.project.holds(path := scripts_beside(bench.path)):
            raise Refusal(f"{path.name} leads outside the project's folder.")
        return path


def _card(id: str, draft: Draft) -> dict[str, Any]:
    domain = draft.domain
    return {
        "id": id,
        "name": (domain and domain.spec.name) or id,
        "scene": domain.spec.scene if domain else "",
        "loads": draft.manager is not None,
        "facts": sizes(domain)["facts"] if domain else 0,
        "secrets": sum(bool(fact.secrets) for fact in domain.facts.values()) if domain else 0,
    }


def _numbered(data: Any, keys: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    """The order of the mappings with a key that is a number, which a browser would lose."""
    if isinstance(data, dict):
        if any(key.isdigit() for key in data):
            yield "/".join(keys), list(data)
        for key, item in data.items():
            yield from _numbered(item, (*keys, key))
