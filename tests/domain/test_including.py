import pytest

from greenroom import FileError
from greenroom.domain import read_domain

SHARED = "topics:\n  storm:\n    facts:\n      time: {hear: When?, say: At noon.}\n"


def read(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.yaml").write_text(text)
    return read_domain(folder / "main.yaml")


def test_a_character_adds_examples_and_replaces_lines(tmp_path):
    own = "topics: {storm: {facts: {time: {hear: How late?, say: Noonish.}, wind: {say: West.}}}}"
    domain = read(tmp_path, shared=SHARED, main=f"name: Ada\ninclude: shared.yaml\n{own}")
    assert domain.player_acts["whq:storm.time"].examples == ("When?", "How late?")
    assert [line.text for line in domain.character_acts["assert:storm.time"].lines] == ["Noonish."]
    assert list(domain.facts) == ["storm.time", "storm.wind"]


def test_a_file_reached_twice_counts_once(tmp_path):
    via = "include: shared.yaml"
    domain = read(tmp_path, shared=SHARED, a=via, b=via, main="name: A\ninclude: [a.yaml, b.yaml]")
    assert domain.player_acts["whq:storm.time"].examples == ("When?",)


@pytest.mark.parametrize(
    ("other", "file", "line", "words"),
    [
        ("\ninclude: main.yaml", "other", 2, "main.yaml → other.yaml → main.yaml"),
        ("include: shard.yaml", "other", 1, "'shared.yaml'?"),
        (SHARED.replace("noon", "one"), "other", 4, "shared.yaml:4"),
        ("topics:\n  sea:\n    secret:\n      tell_when: calm", "other", 4, "'calm'"),
    ],
)
def test_a_mistake_is_reported_in_its_own_file(tmp_path, other, file, line, words):
    with pytest.raises(FileError) as caught:
        read(
            tmp_path, shared=SHARED, other=other, main="name: A\ninclude: [shared.yaml, other.yaml]"
        )
    (problem,) = caught.value.problems
    assert (problem.file, problem.line) == (str(tmp_path / f"{file}.yaml"), line)
    assert words in str(problem)
