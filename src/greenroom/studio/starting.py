"""A new character in the project: blank, from a template, from files or from a description."""

from __future__ import annotations

import shutil
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from greenroom.domain.source import read_source
from greenroom.domain.writing import to_yaml
from greenroom.errors import GreenroomError, Problem
from greenroom.files import replacing
from greenroom.hosting.refusals import NotFound, Refusal
from greenroom.importers import import_character
from greenroom.importers.draft import MAIN_TOPIC, Answers, Place
from greenroom.importers.templates import templates
from greenroom.studio.drafts import is_well_formed
from greenroom.studio.patching import rewrite
from greenroom.studio.project import Project, Snapshot
from greenroom.studio.uploads import Upload, by_name, read_transcripts, unpacked
from greenroom.understanding.clauses import is_request


class Starter:
    """Each method writes one new file. Imports also return notes on what was left out."""

    def __init__(self, project: Project, taken: Mapping[str, Any]) -> None:
        self._project, self._taken = project, taken

    def blank(self, name: str, player: str = "", scene: str = "") -> Path:
        if not name.strip():
            raise Refusal("Give the character a name.")
        top = {"name": name.strip(), "player": player.strip(), "scene": scene.strip()}
        document = {"format": 1, **{key: text for key, text in top.items() if text}}
        return self._new(name, to_yaml(document | {"topics": {MAIN_TOPIC: {"mention": False}}}))

    def template(self, template: str, name: str = "") -> Path:
        if template not in templates():
            raise NotFound(f"There is no template called '{template}'.")
        return self._renamed(Snapshot.of(templates()[template]), name)

    def copy(self, id: str) -> Path:
        """A served character from outside the folder. It keeps its id, and so its links."""
        if (source := self._project.outside().get(id)) is None:
            raise NotFound(f"There is no character called '{id}' to copy.")
        path = self._project.folder / f"{id}.yaml"
        return self._write(path, Snapshot.of(source).text)

    def imported(self, uploads: Sequence[Upload], name: str = "") -> tuple[Path, list[Problem]]:
        with unpacked(uploads) as source:
            if source.is_file() and source.suffix.lower() in (".yaml", ".yml"):
                data = read_source(source).data
                if is_well_formed(data) or (isinstance(data, dict) and "topics" in data):
                    return self._renamed(Snapshot.of(source), name), []
            with TemporaryDirectory() as scratch:
                output = Path(scratch, "character.yaml")
                done = import_character(source, output, name=name.strip() or None)
                text = output.read_text(encoding="utf-8")
            return self._new(done.domain.spec.name or "", text), by_name(done.notes)

    def transcripts(
        self, uploads: Sequence[Upload], role: str, name: str = "", *, fallback: bool = False
    ) -> tuple[Path, list[Problem]]:
        """A fact for each different answer that `role` gave to a question."""
        corpus = read_transcripts(uploads)
        role, answers = corpus.find_role(role), Answers()
        for dialogue in corpus:
            runs = groupby(dialogue.turns, key=lambda turn: turn.speaker == role)
            turns = [(own, " ".join(turn.text for turn in run)) for own, run in runs]
            for (own, question), (_, answer) in pairwise(turns):
                if not own and answer.strip() and is_request(question):
                    answers.add([question], [answer], Place(dialogue.id))
        draft = answers.draft("transcripts", name := name.strip() or role)
        if "topics" not in draft.document and not fallback:
            raise Refusal(f"Nobody asks {role} a question in these transcripts.")
        path = self._project.free_path(name, self._taken)
        if not fallback:
            return self._write(path, to_yaml(draft.document)), draft.notes
        from greenroom import selection

        folder = path.with_suffix(".trained")
        selection.save(selection.train(corpus, role), folder)
        try:
            return self._write(
                path, to_yaml(draft.document | {"fallback": folder.name})
            ), draft.notes
        except GreenroomError:
            shutil.rmtree(folder)
            raise

    def described(self, description: str, name: str = "") -> tuple[Path, list[Problem]]:
        """Drafted by the model that the server's owner has named, and marked as its work."""
        from greenroom.drafting.characters import draft_character
        from greenroom.drafting.endpoint import require_endpoint

        drafted = draft_character(require_endpoint(), description)
        path = self._renamed(Snapshot(Path("character.yaml"), drafted.text.encode()), name)
        place = Place(path.name)
        return path, [place.note("left-out", f"Left out: {entry}") for entry in drafted.dropped]

    def _new(self, name: str, text: str) -> Path:
        return self._write(self._project.free_path(name, self._taken), text)

    def _renamed(self, source: Snapshot, name: str) -> Path:
        text, data = source.text, read_source(source.path, source.text).data
        if name.strip():
            text = rewrite(text, data, data | {"name": name.strip()})
        return self._new(name or str(data.get("name") or source.path.stem), text)

    def _write(self, path: Path, text: str) -> Path:
        if strays := self._project.strays(path, read_source(path, text).data):
            raise Refusal(f"The character names '{min(strays)}', outside the project's folder.")
        if path.exists() or not self._project.holds(path):
            raise Refusal(f"There is already a {path.name} in the project's folder.")
        try:
            with replacing(path) as scratch:
                scratch.write_bytes(text.encode(errors="replace"))
        except OSError as error:
            raise Refusal(f"{path.name} cannot be saved: {error.strerror}.") from None
        return path
