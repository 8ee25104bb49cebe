"""The examples in the pages on importing and on transcripts work as shown."""

import re

import greenroom
from greenroom.importers import import_character
from tests.test_docs import blocks


def test_the_sheet_with_secrets_talks_as_shown(tmp_path):
    (tmp_path / "pat.csv").write_text(blocks("importing.md", "csv")[1])
    assert import_character(tmp_path / "pat.csv", tmp_path / "pat.yaml").notes == ()
    conversation = greenroom.load(tmp_path / "pat.yaml").start(seed=0)
    exchanges = re.findall(r"You: (.*)\nPat: (?:… )?(.*)", blocks("importing.md", "console")[0])
    assert len(exchanges) == 4
    for said, answer in exchanges:
        assert conversation.say(said).text.endswith(answer)


def test_the_python_examples_run_on_the_samples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "transcripts").mkdir()
    for kind in ("txt", "csv", "jsonl"):
        (tmp_path / f"transcripts/a.{kind}").write_text("".join(blocks("corpus.md", kind)))
    (tmp_path / "sheet.csv").write_text(blocks("importing.md", "csv")[0])
    for page in ("corpus.md", "importing.md"):
        exec(blocks(page, "python")[0], {})
    printed = capsys.readouterr().out
    assert "'Nurse': 3, 'Patient': 2, 'user': 2" in printed and "'facts': 2" in printed
