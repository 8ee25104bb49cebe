import json


def test_piped_json_gives_a_line_for_each_line(cli, lock_keeper):
    said = "Who opened the sluice?\n\nGoodbye.\r\nThis stays between us.\n"
    done = cli("chat", lock_keeper, "--json", stdin=said)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["heard"] for reply in replies] == [
        ["whq:barge.fault"], ["unknown"], ["closing"], ["offer:discretion"],
    ]  # fmt: skip
    assert replies[3] == {
        "heard": ["offer:discretion"],
        "acts": ["response-offer:discretion", "assert:barge.fault=nephew"],
        "text": "I will hold you to that. My nephew opened it.",
    }


def test_why_shows_acts_and_reasons(cli, lock_keeper):
    shown = cli("chat", lock_keeper, "--why", "--set", "mode=cagey", stdin="Whose fault was it?")
    assert "assert-lie:barge.fault=vandals" in shown.stdout and "lie_when holds" in shown.stdout


def test_new_writes_a_character_that_chats_and_never_overwrites(cli):
    assert cli("new", "tom").returncode == 0
    assert "Trieste" in cli("chat", "tom.yaml", stdin="Why did you borrow the atlas?").stdout
    again = cli("new", "tom.yaml")
    assert again.returncode == 1 and "already exists" in again.stderr


def test_mistakes_go_to_stderr_with_file_and_line(cli, tmp_path):
    (tmp_path / "bad.yaml").write_text("name: A\ntopcs: {}\nbehaviours: {greting: false}")
    done = cli("chat", "bad.yaml")
    assert (done.returncode, done.stdout) == (1, "")
    assert "bad.yaml:2:" in done.stderr and "bad.yaml:3:" in done.stderr
    assert "'bad.yaml'?" in cli("chat", "bda.yaml").stderr


def test_offline_needs_the_model_or_encoder_none(cli, tmp_path, lock_keeper):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": "empty", "GREENROOM_CACHE": "cache"}
    refused = cli("chat", lock_keeper, stdin="Hello", env=offline)
    assert refused.returncode == 1 and "encoder: none" in refused.stderr
    (tmp_path / "plain.yaml").write_text(f"name: A\nencoder: none\ninclude: {lock_keeper}")
    assert "gravel" in cli("chat", "plain.yaml", stdin="what cargo was it", env=offline).stdout
