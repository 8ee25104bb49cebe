"""Talks with two browsers, against two workers on PostgreSQL."""

import pytest
from playwright.sync_api import expect

from benchmarks.serving_rig import Server

TALK = "tasks: [{{kind: talk, role: Clerk, player: Reader, systems: {{zebra: {}}}, {}}}]"
WORDS = (
    "{wizard: words, holding: Bear with me., holding_after: 0.3, "
    "lines: [Goodbye now., 'Room {number} is yours on {day}.']}"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory, postgres, lock_keeper):
    folder = tmp_path_factory.mktemp("talks")
    studies = {
        "words": TALK.format(WORDS, "scenario: Book a room., rate: appropriateness"),
        "meaning": TALK.format(f"{{character: '{lock_keeper}', wizard: meaning}}", "turns: 1"),
        "automatic": TALK.format(f"'{lock_keeper}'", "turns: 1, questions: character"),
        "pair": TALK.format("{partner: Say no.}", "minutes: 30"),
    }
    for name, text in studies.items():
        (folder / f"{name}.yaml").write_text(text)
    options = "--workers", 2, "--database", postgres.new_database()
    files = (f"{name}.yaml" for name in studies)
    with Server(folder, *files, *options, command="study serve") as started:
        yield started


def begin(visit, server, study, **options):
    page = visit(server.printed["studies"][study], **options)
    page.get_by_label("I agree").check()
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url("**/study/page/*")
    page.get_by_role("button", name="Start the conversation").click()
    expect(page.get_by_label("What you say")).to_be_visible(timeout=20_000)
    return page


def say(page, text):
    page.get_by_label("What you say").fill(text)
    page.keyboard.press("Enter")


def hears(page, text):
    expect(page.get_by_role("log")).to_contain_text(text, timeout=20_000)


def console(visit, server, study):
    page = visit(server.printed["wizards"][study])
    page.get_by_label("Your name").fill("Wanda")
    page.get_by_role("button", name="Answer").click()
    expect(page.get_by_role("option").first).to_be_visible(timeout=20_000)
    return page


def test_a_wizard_gives_the_words_and_both_sides_reconnect(server, visit, accessible):
    player = begin(visit, server, "words", expected=["ERR_INTERNET_DISCONNECTED"])
    expect(player.get_by_text("Connecting")).to_be_visible()
    expect(player.get_by_text("Book a room.")).to_be_visible()
    assert not [word for word in ("zebra", "wizard") if word in player.content().lower()]
    wizard = console(visit, server, "words")
    expect(player.get_by_text("Connecting")).to_be_hidden()
    say(player, "A <b>room</b>, please")
    hears(wizard, "A <b>room</b>, please")
    hears(player, "Bear with me.")

    wizard.reload()
    hears(wizard, "Bear with me.")
    wizard.get_by_role("combobox").fill("yours")
    wizard.keyboard.press("Alt+1")
    expect(wizard.get_by_role("combobox")).to_have_value("Room {number} is yours on {day}.")
    wizard.keyboard.type("4")
    wizard.keyboard.press("Tab")
    wizard.keyboard.type("Monday\n")
    hears(player, "Room 4 is yours on Monday.")
    with player.expect_response("**/steps/0"):
        player.get_by_role("radio", name="4").check()
    accessible(wizard)
    accessible(player)

    player.context.set_offline(True)
    wizard.keyboard.type("Anything else?\n")
    hears(wizard, "Anything else?")
    player.context.set_offline(False)
    hears(player, "Anything else?")
    player.reload()
    expect(player.locator(".bubble")).to_have_count(4)
    expect(player.get_by_role("radio", name="4").first).to_be_checked()

    wizard.on("dialog", lambda dialog: dialog.accept())
    wizard.get_by_role("button", name="End the conversation").click()
    player.get_by_role("link", name="Continue").click()
    expect(player.locator("input:checked")).to_have_value("4")


def test_a_wizard_gives_the_meaning_and_the_character_answers(server, visit):
    player = begin(visit, server, "meaning")
    say(player, "Mumble mumble")
    wizard = console(visit, server, "meaning")
    wizard.get_by_role("combobox").fill("greeting")
    wizard.keyboard.press("Enter")
    hears(player, "Hello")
    player.get_by_role("link", name="Continue").click()
    expect(player.get_by_text("Your completion code")).to_be_visible()


def test_a_character_answers_by_itself_and_a_questionnaire_follows(server, visit):
    player = begin(visit, server, "automatic")
    say(player, "What is your name?")
    hears(player, "I am Ines Valk.")
    player.get_by_role("link", name="Continue").click()
    expect(player.get_by_text("How convincing")).to_be_visible()


def test_two_people_role_play(server, visit):
    first = begin(visit, server, "pair")
    expect(first.get_by_text("Waiting for the other person")).to_be_visible()
    second = begin(visit, server, "pair")
    expect(second.get_by_text("Say no.")).to_be_visible()
    say(first, "May I?")
    hears(second, "Reader: May I?")
    say(second, "No.")
    hears(first, "Clerk: No.")
    expect(first.get_by_role("timer")).to_contain_text("to go")
    assert "Say no." not in first.content()
