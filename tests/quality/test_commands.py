import json
from itertools import cycle, islice

from distributed import LocalCluster

from greenroom.cli import app
from greenroom.corpus import read_corpus, write_corpus
from greenroom.quality import scoring
from greenroom.studies.opening import read_study
from tests.quality.desk import desk, unlabelled
from tests.test_parallel import LOOPBACK


def run(capsys, *arguments):
    app(["quality", *map(str, arguments)], result_action="return_value")
    return capsys.readouterr().out


def test_train_and_score(cli, capsys, tmp_path):
    write_corpus(desk(25), tmp_path / "rated.jsonl")
    write_corpus(new := list(map(unlabelled, desk(3, seed=1))), tmp_path / "new.jsonl")
    assert "correlate" in run(capsys, "train", tmp_path / "rated.jsonl", "-o", tmp_path / "model")
    printed = cli("quality", "score", "model", "new.jsonl", "--json").stdout
    lines = list(map(json.loads, printed.splitlines()))
    assert [line["id"] for line in lines] == [dialogue.id for dialogue in new]
    assert list(lines[0]) == ["id", "satisfaction", "completed", "turns"]
    assert list(lines[0]["turns"][0]) == ["index", "quality", "expected"]
    assert [turn["index"] for turn in lines[0]["turns"]] == [*range(1, len(new[0].turns), 2)]


def test_a_character_changes_tack(cli, tmp_path):
    (tmp_path / "desk.yaml").write_text(
        """\
format: 1
name: Desk
topics:
  ferry:
    facts:
      time:
        hear: When does the ferry leave?
        say:
          - At nine.
          - {text: Sorry for the muddle. At nine., when: quality <= 2}
"""
    )
    ask = "When does the ferry leave?\n"
    said = cli("chat", "desk.yaml", "--json", stdin=ask + "zzkq vrrp\n" * 3 + ask).stdout
    first, *_, last = (json.loads(line)["text"] for line in said.splitlines())
    assert ("muddle" in first, "muddle" in last) == (False, True)


def test_a_report_offers_a_study(capsys, tmp_path):
    write_corpus(map(unlabelled, desk(30)), log := tmp_path / "log.jsonl")
    found = json.loads(run(capsys, "report", log, "--study", tmp_path / "rate.yaml", "--json"))
    assert found["basis"] == "visible trouble"
    (task,) = read_study(tmp_path / "rate.yaml")[1].tasks
    assert [dialogue.id for dialogue in read_corpus(tmp_path / task.corpus)] == found["to_rate"]


def test_parameters_leave_what_is_missing_empty(capsys, tmp_path):
    write_corpus(desk(1), log := tmp_path / "log.jsonl")
    run(capsys, "parameters", log, "-o", tmp_path / "out.csv")
    header, row = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert dict(zip(header.split(","), row.split(","), strict=True))["elapsed_time"] == ""
    lines = run(capsys, "parameters", log, "--level", "exchange").splitlines()
    assert [json.loads(line)["dialogue.exchanges"] for line in lines[:3]] == [1, 1, 2]


def test_scoring_reads_only_as_far_as_it_has_got(trained, monkeypatch):
    monkeypatch.setattr(scoring, "BATCH_TURNS", 50)
    assert len(list(islice(scoring.score_all(trained(), cycle(desk(3))), 20))) == 20


def test_a_cluster_gives_the_same_scores(trained, monkeypatch):
    monkeypatch.setattr(scoring, "BATCH_TURNS", 50)
    dialogues = desk(12, seed=1)
    with LocalCluster(n_workers=1, **LOOPBACK) as cluster:
        there = list(scoring.score_all(trained(), dialogues, scheduler=cluster.scheduler_address))
    assert there == trained().score(dialogues)
