"""The file stays the one source of truth, whatever else is editing it."""

import pytest
from playwright.sync_api import expect

from greenroom.importers.templates import templates

STARTER = templates()["starter"].read_text(encoding="utf-8")
LINE = "What Tom Birch answers, line 1"
LATE = "I kept putting it off. I didn't want to come in."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    from benchmarks.serving_rig import Server

    with Server(tmp_path_factory.mktemp("project"), command="studio") as running:
        yield running


@pytest.fixture
def file(server, request):
    (path := server.folder / f"{request.node.name}.yaml").write_text(STARTER, encoding="utf-8")
    return path


def test_typing_survives_a_change_in_a_text_editor(server, author, file):
    me = author(server, file.stem, expected=["409"])
    me.choose("Lateness")
    me.page.get_by_label(LINE).fill("Mine.")
    theirs = STARTER.replace(LATE, "Theirs.").replace("Librarian", "Clerk")
    file.write_text(theirs, encoding="utf-8")
    expect(me.page.locator("#toast")).to_contain_text("changed elsewhere")
    me.page.keyboard.press("Enter")
    expect(me.page.locator("#failures")).to_contain_text("It now reads: “Theirs.”Yours: Mine.")
    assert file.read_text(encoding="utf-8") == theirs
    me.press("Keep mine")
    me.saved()
    assert file.read_text(encoding="utf-8") == theirs.replace("Theirs.", "Mine.")
    me.press("Undo")
    expect(me.page.get_by_label(LINE)).to_have_value("Theirs.")
    me.press("Redo")
    expect(me.page.get_by_label(LINE)).to_have_value("Mine.")


def test_a_broken_file_loses_no_typing_and_a_version_comes_back(server, author, file, accessible):
    me = author(server, file.stem)
    me.press("Publish")
    me.press("Publish")
    me.page.get_by_label("Link for players").wait_for()
    me.press("Done")
    me.tab("File")
    broken = STARTER.replace("player: Librarian", "player: [Libr")
    me.page.get_by_label("The file's text").fill(broken)
    me.press("Save")
    expect(me.page.locator(".finding.error")).to_contain_text("cannot be read as YAML")
    assert file.read_text(encoding="utf-8") == broken
    me.say("Why is it late?")
    me.hears(LATE)
    accessible(me.page)
    me.tab("Versions")
    me.press("Restore as draft")
    expect(me.page.locator(".versions")).to_contain_text("Same as the draft")
    assert file.read_text(encoding="utf-8") == STARTER


def test_menus_search_and_pasting(server, author, file, accessible):
    me = author(server, file.stem)
    page = me.page
    page.get_by_label("Search everything").fill("nodded")
    me.choose("Damage")
    page.get_by_label("Search everything").fill("")
    page.evaluate("text => navigator.clipboard.writeText(text)", "1. Was it rain?\n2. Tea: was it?")
    page.get_by_label("Add a way to ask").press("Control+v")
    expect(me.group("How a player might ask")).to_contain_text("5 examples")
    truth = me.group("Tells the truth")
    truth.get_by_label("Add a condition").select_option(label="trust")
    truth.get_by_label("And, or").select_option("or")
    truth.get_by_label("Value").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".readback")).to_contain_text("“no fine” or trust is at least 2.")

    me.choose("Careless")
    me.group("Effects").get_by_label("Effect on trust", exact=True).select_option("-2")
    me.choose("Trust")
    me.type("Name", "Good will")
    me.saved()
    me.choose("Behaviour")
    me.group("Reticent").get_by_label("Add a condition").select_option(
        label="the number of insults"
    )
    expect(page.locator(".readback")).to_contain_text("when the number of insults is at least 1")
    accessible(page)
    text = file.read_text(encoding="utf-8")
    for line in (
        "          - Was it rain?\n          - 'Tea: was it?'\n",
        "tell_when: offered(no-fine) or good-will >= 2\n",
        "effect: {good-will: -2}\n",
        "compliance:\n  reticent: insults >= 1\n",
    ):
        assert line in text

    me.choose("Purpose")
    me.tab("Acts")
    expect(page.locator(".act")).to_have_count(2)
    expect(page.locator("main")).not_to_contain_text("whq:")
    page.get_by_role("switch", name="Expert view").check()
    page.get_by_role("button", name="whq:atlas.purpose").click()
    expect(page.get_by_label("Examples, example 1")).to_have_value("Why did you borrow it?")
    accessible(page)


def test_starting_from_a_sheet_and_from_transcripts(server, author):
    me = author(server, expected=["422"])

    def bring(name, text):
        chosen = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        me.page.locator("dialog [type=file]").first.set_input_files(chosen)

    me.page.get_by_role("button", name="From a sheet").click()
    bring("hip.csv", "just\none column\n")
    me.press("Import")
    expect(me.page.get_by_role("alert")).to_contain_text("hip.csv")
    bring("hip.csv", "Question;Answer\nWhere does it hurt?;My hip.\n")
    me.press("Import")
    me.say("Where does it hurt?")
    me.hears("My hip.")

    me.press("Studio", role="link")
    me.page.get_by_role("button", name="From transcripts").click()
    bring("talk.txt", "Nurse: Since when?\nPat: Since May.\nNurse: Why?\nPat: I fell.\n")
    me.press("Read them")
    me.page.get_by_label("Speaker").select_option("Pat")
    me.press("Create")
    me.say("Since when?")
    me.hears("Since May.")
