"""Studies on a real store, and participants who answer by a rule."""

import shutil
import textwrap
from itertools import count

from greenroom.hosting import Host
from greenroom.store import Store
from greenroom.studies import forms
from greenroom.studies.opening import open_study
from greenroom.studies.results import Results
from greenroom.studies.running import Runner
from greenroom.studies.templates import FOLDER

CORPUS = FOLDER / "library-desk.jsonl"
DESK = "corpus: library-desk.jsonl, role: assistant"


class Rig:
    def __init__(self, folder, database=None):
        shutil.copy(CORPUS, folder)
        self.folder, self.keys = folder, count()
        self.host = Host(Store(database or folder / "greenroom.db"))
        self.runner = Runner(self.host)

    def open(self, text, name="study"):
        path = self.folder / f"{name}.yaml"
        path.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        self.study = open_study(self.host, path)
        return self.study

    def join(self, name=None):
        return self.runner.join(self.study.link, name, f"key {next(self.keys)}").id

    def step(self, participant):
        return forms.next_step(self.runner, participant)

    def form(self, participant):
        return forms.form_of(self.runner, self.step(participant))

    def send(self, participant, given, done=True):
        forms.save(self.runner, self.step(participant), given, done=done)

    def fill(self, participant, answer=lambda text, question: question.options[0]):
        """Send in one page. `answer` sees only what the participant would."""
        form = self.form(participant)
        about = [(row.text, row.fields) for row in (*form.rows, *form.replies)]
        given = {
            key: answer(text, question)
            for text, fields in (*about, ("", form.closing))
            for key, question in fields
            if not question.optional
        }
        self.send(participant, given)

    def take_part(self, *answer, name=None):
        participant = self.join(name)
        while self.step(participant):
            self.fill(participant, *answer)
        return participant

    def results(self, **options):
        return Results(self.runner, self.study, **options)
