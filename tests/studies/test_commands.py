import json

import pytest

from greenroom.cli import study
from greenroom.errors import FileError, GreenroomError
from tests.studies.rig import DESK


def test_new_and_check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    study.new(path := tmp_path / "pilot.yaml", template="ordering")
    capsys.readouterr()
    study.check(path, json=True)
    first = json.loads(capsys.readouterr().out)["tasks"][0]
    assert (first["screens"], first["each"], first["cycle"]) == (6, 2, 3)
    assert {each.name for each in tmp_path.iterdir()} == {"pilot.yaml", "library-desk.jsonl"}
    with pytest.raises(GreenroomError, match="already exists"):
        study.new(path)

    path.write_text("tasks:\n  - kind: tak\n")
    with pytest.raises(FileError):
        study.check(path, json=True)
    assert json.loads(capsys.readouterr().out)["problems"][0]["line"] == 2


def test_export_report_and_delete(rig, capsys):
    rig.open(f"tasks: [{{kind: transcripts, {DESK}, per: dialogue}}]")
    rig.take_part(name="ana")
    where = {"database": str(rig.folder / "greenroom.db")}
    study.export("study.yaml", output=rig.folder / "answers.xlsx", **where)
    assert "6 rows" in capsys.readouterr().out
    study.report(str(rig.folder / "answers.xlsx"), json=True)
    [task] = json.loads(capsys.readouterr().out)["tasks"].values()
    assert task["questions"]["coherence"]["systems"][0]["items"] == 6

    for mistake, words in (
        (lambda: study.report("stud", **where), "Did you mean 'study'"),
        (lambda: study.report("study", human="nobody", **where), "No system is called"),
        (
            lambda: study.export("study", output=rig.folder / "a.csv", table="votes", **where),
            "no votes",
        ),
        (lambda: study.delete("study", participant="anna", yes=True, **where), "mean 'ana'"),
        (lambda: study.delete("study", **where), "add --yes"),
    ):
        with pytest.raises(GreenroomError, match=words):
            mistake()
    assert rig.runner.studies.participants("study")
    study.delete("study", yes=True, **where)
    assert rig.runner.studies.all() == rig.runner.studies.participants("study") == []
