"""`check`, `test` and `draw`, as a user runs them."""

import json

from greenroom.loading import EXAMPLES

STARTER = (EXAMPLES / "templates" / "starter.yaml").read_text("utf-8")


def test_check_prints_the_route_as_a_dialogue(cli, tmp_path):
    (tmp_path / "tom.yaml").write_text(STARTER)
    done = cli("check", "tom.yaml")
    assert done.returncode == 0 and "heuristic" in done.stdout
    assert "Librarian: I will waive the fine." in done.stdout
    assert "Tom Birch: I was reading it in the bath" in done.stdout
    (secret,) = json.loads(cli("check", "tom.yaml", "--json").stdout)["secrets"]
    assert [secret[key] for key in ("fact", "reachable", "guarded", "route")] == [
        *("atlas.damage", True, True),
        ["offer:no-fine", "whq:atlas.damage"],
    ]


def test_check_prints_json_when_it_fails(cli, tmp_path):
    for wrong, code, secrets in (("trust > 1", "unreachable-secret", 1), ("x", "unknown-name", 0)):
        (tmp_path / "tom.yaml").write_text(STARTER.replace("offered(no-fine)", wrong))
        done = cli("check", "tom.yaml", "--json")
        report = json.loads(done.stdout)
        assert done.returncode == 1 and len(report["secrets"]) == secrets
        assert {"file": "tom.yaml", "code": code}.items() <= report["problems"][0].items()
    done = cli("check", "nobody.yaml", "--json")
    assert done.returncode == 1 and json.loads(done.stdout)["problems"][0]["code"] == "missing-file"


def test_a_saved_chat_catches_a_change(cli, tmp_path):
    (tmp_path / "tom.yaml").write_text(STARTER + "encoder: none\n")
    assert (
        "--save" in json.loads(cli("test", "tom.yaml", "--json").stdout)["problems"][0]["message"]
    )
    cli("chat", "tom.yaml", "--save", "tom.tests.yaml", stdin="How did it get wet?\n")
    done = cli("test", "tom.yaml", "--json")
    assert done.returncode == 0 and json.loads(done.stdout)["passed"]
    changed = STARTER.replace("offered(no-fine)", "always") + "encoder: none\n"
    (tmp_path / "tom.yaml").write_text(changed)
    done = cli("test", "tom.yaml", ".")
    assert done.returncode == 1 and "0 of 1 test passed" in done.stdout
    assert "tom.tests.yaml:6: error: Expected" in done.stdout and "in the bath" in done.stdout


def test_draw_writes_pictures(cli, tmp_path):
    assert cli("draw", "patient").returncode == cli("draw", "patient", "--charts").returncode == 0
    assert (tmp_path / "patient.svg").is_file()
    assert (tmp_path / "patient-charts" / "question-answer.svg").is_file()
    assert "Did you mean 'repair'?" in cli("draw", "patient", "--chart", "repiar").stderr
