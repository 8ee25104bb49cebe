import json

import pytest

from greenroom import read_corpus, selection
from tests.selection.hire_shop import hire_shop, offer


@pytest.fixture
def transcripts(tmp_path):
    (tmp_path / "talks").mkdir()
    for one in hire_shop(8):
        lines = (f"{turn.speaker.title()}: Um, {turn.text}\n" for turn in one.turns)
        (tmp_path / "talks" / f"{one.id}.txt").write_text("".join(lines))
    return "talks"


def test_a_folder_of_typed_transcripts_becomes_a_character(cli, transcripts):
    done = cli("train", transcripts, "--role", "clerk", "-o", "clerk", "--clean", "--json")
    summary = json.loads(done.stdout)
    assert (summary["role"], summary["dialogues"]) == ("Clerk", 8)
    chat = cli("chat", "clerk", "--json", stdin="Hello\nI need a tent\nxqzv blorf\n")
    _, hired, lost = map(json.loads, chat.stdout.splitlines())
    assert (hired["text"], lost["acts"]) == (offer("tent"), ["request-repair"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--role", "nurse", "-o", "out"], "Customer (56), Clerk (56)"),
        (["--role", "clerk", "-o", "talks"], "new or empty folder"),
        (["--role", "clerk", "-o", "out", "--set", "ridge"], "NAME=NUMBER"),
    ],
)
def test_a_mistake_is_one_message_and_writes_nothing(cli, transcripts, tmp_path, options, message):
    done = cli("train", transcripts, *options)
    assert done.returncode and message in " ".join(done.stderr.split())
    assert not list(tmp_path.rglob("*.npz"))


def test_simulated_dialogues_are_saved_as_a_corpus(cli, trained, tmp_path):
    selection.save(trained(), tmp_path / "clerk")
    selection.save(selection.train(hire_shop(8), "customer", "nearest-context"), tmp_path / "user")
    command = "simulate", "user", "clerk", "--dialogues", 2, "--turns", 4, "-o", "made.csv"
    assert cli(*command, "--opening", "Hello.").returncode == 0
    made = read_corpus(tmp_path / "made.csv")
    assert [[turn.speaker for turn in one.turns] for one in made] == 2 * [2 * ["customer", "clerk"]]
    assert "--overwrite" in cli(*command).stderr
