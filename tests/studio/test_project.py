import base64

import pytest

from greenroom.errors import FileError
from greenroom.hosting.refusals import Conflict, NotFound, Refusal
from greenroom.loading import locate
from greenroom.studio import publishing
from greenroom.studio.project import Project
from greenroom.studio.studio import Studio
from greenroom.studio.uploads import Upload

SHEET = "Question,Answer\nHow old are you?,Seventy.\nWhere does it hurt?,My hip.\n"


def upload(name, text):
    return Upload(name=name, content=base64.b64encode(text.encode()))


def test_only_characters_inside_the_folder_are_listed(studio, write, folder, lock_keeper):
    write("keeper.tests.yaml", "player: x\n")
    write("study.yaml", "title: A study\ntasks: []\n")
    write("bare.yaml", "name: Bare\n")
    (folder / "linked.yaml").symlink_to(lock_keeper)
    assert sorted(studio.project.characters()) == ["bare", "keeper"]
    with pytest.raises(NotFound):
        studio.bench("../project/keeper")


@pytest.mark.parametrize("name", ["../../out", "/etc/x", "..", "C:\\x", "keeper", "a\0b", "李"])
def test_any_name_gives_a_new_file_in_the_folder(studio, folder, name):
    path = studio.starter().blank(name)
    assert path.parent == folder and path.name != "keeper.yaml"
    assert studio.view(path.stem)["document"]["name"] == name


@pytest.mark.parametrize("name", ["../a.csv", "/a.csv", "x/../../a.csv", "..\\a.csv", "C:a.csv"])
def test_an_upload_cannot_name_a_place_of_its_own(studio, name):
    with pytest.raises(Refusal, match="cannot be used"):
        studio.starter().imported([upload(name, SHEET)])


def test_a_character_cannot_be_made_to_name_a_file_outside(studio, edit, folder):
    bench, before = studio.bench("keeper"), (folder / "keeper.yaml").read_bytes()
    text = "name: X\ntopics:\ngoals:\n  g:\n    say: {text: Hi., media: ../test.db}\n"
    for attempt in (
        lambda: edit(keys=("include",), value=["../other.yaml"]),
        lambda: bench.replace(bench.draft().snapshot.revision, text),
        lambda: studio.starter().imported([upload("x.yaml", text)]),
    ):
        with pytest.raises(Refusal, match="outside the project's folder"):
            attempt()
    assert [path.read_bytes() for path in folder.iterdir()] == [before]


def test_a_packaged_example_is_edited_only_as_a_copy(studio, folder):
    studio = Studio(studio.host, Project(folder, {"patient": "patient"}))
    with pytest.raises(NotFound):
        studio.bench("patient")
    assert studio.starter().copy("patient").read_bytes() == locate("patient").read_bytes()
    assert studio.bench("patient").path == folder / "patient.yaml"
    assert studio.outside() == []


def test_a_sheet_becomes_a_character_and_a_bad_one_is_named_without_its_scratch_folder(studio):
    path, _ = studio.starter().imported([upload("Mrs Lee.csv", SHEET)])
    assert (path.name, len(studio.bench("mrs-lee").draft().domain.facts)) == ("mrs-lee.yaml", 2)
    with pytest.raises(FileError, match=r"^photo\.png: error"):
        studio.starter().imported([upload("photo.png", "x")])


def test_the_answers_in_transcripts_become_facts(studio):
    talks = [
        upload("a.txt", "Nurse: Where does it hurt?\nPat: My hip.\nNurse: I see.\nPat: Yes.\n"),
        upload("b.txt", "Nurse: What is sore?\nPat: My hip.\nNurse: Since when?\nPat: May.\n"),
    ]
    studio.starter().transcripts(talks, "pat")
    facts = studio.view("pat")["document"]["topics"]["general"]["facts"].values()
    assert [(fact["hear"], fact["say"][0]["text"]) for fact in facts] == [
        (["Where does it hurt?", "What is sore?"], "My hip."),
        (["Since when?"], "May."),
    ]


def test_players_get_only_what_was_published_and_earlier_versions_come_back(studio, edit):
    host, bench = studio.host, studio.bench("keeper")
    first = bench.draft()
    name = first.document["name"]
    publishing.publish(host, bench, first.snapshot.revision, "")
    second = edit(keys=("name",), was=name, value="Second")
    assert (host.library.current("keeper").character.name, studio.view("keeper")["standing"]) == (
        name,
        "changed",
    )
    with pytest.raises(Conflict):
        publishing.publish(host, bench, first.snapshot.revision, "")
    publishing.publish(host, bench, second.snapshot.revision, "Renamed")

    broken = bench.replace(second.snapshot.revision, "name: [Half typed\n")
    assert (bench.path.read_text(), broken.document) == ("name: [Half typed\n", None)
    with pytest.raises(Refusal, match="Mend"):
        publishing.publish(host, bench, broken.snapshot.revision, "")
    assert host.library.current("keeper").character.name == "Second"

    earliest = publishing.history(host, bench)[-1]["version"]
    assert (
        publishing.restore(host, bench, broken.snapshot.revision, earliest).snapshot
        == first.snapshot
    )
    assert host.library.current("keeper").character.name == "Second"
    publishing.republish(host, bench, earliest)
    assert studio.view("keeper")["standing"] == "published"


def test_a_model_written_character_waits_for_review(studio, edit):
    draft = edit(keys=("draft",), value="some-model")
    with pytest.raises(Refusal, match="some-model wrote"):
        publishing.publish(studio.host, studio.bench("keeper"), draft.snapshot.revision, "")
