"""The player's and the owner's pages, in a browser."""

import pytest
from playwright.sync_api import expect

from benchmarks.serving_rig import Server

PHONE = {"viewport": {"width": 360, "height": 700}}
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def server(tmp_path_factory, lock_keeper):
    with Server(tmp_path_factory.mktemp("pages"), lock_keeper) as running:
        yield running


def say(page, text, answer):
    page.get_by_label("What you say").fill(text)
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text(answer)


def test_a_talk_on_a_phone_survives_a_reload_and_ends(server, visit, accessible):
    terms = {"character": "lock-keeper", "completion_url": "https://x.example/?p={participant}"}
    link = server.owner("POST", "/links", json=terms).json()["url"]
    page = visit(f"{link}?PROLIFIC_PID=p7", **PHONE)
    assert "nephew" not in page.content()
    say(page, "Who opened the sluice?", "Will you keep this quiet?")
    page.reload()
    say(page, "Yes", "My nephew opened it.")
    say(page, MARKUP, MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    accessible(page)
    page.get_by_role("button", name="Finish", exact=True).click()
    page.get_by_role("button", name="Yes, finish").click()
    onward = page.get_by_role("link", name="Continue")
    expect(onward).to_have_attribute("href", "https://x.example/?p=p7")


def test_a_lost_answer_does_not_double_the_turn(server, visit):
    page = visit(f"{server.url}/play/{server.link}?participant=flaky", expected=["ERR_FAILED"])
    page.route("**/turns", lambda route: (route.fetch(), route.abort()), times=1)
    say(page, "What is your name?", "I am Ines Valk.")
    (stored,) = server.owner("GET", "/conversations?participant=flaky").json()
    assert stored["turns"] == 1


def test_the_page_works_in_another_sites_frame(server, visit):
    page = visit(f"http://localhost:{server.port}/health", expected=["404"])  # For its icon.
    frame = f"{server.url}/play/{server.link}"
    page.evaluate(
        "src => document.body.append(Object.assign(document.createElement('iframe'), "
        "{src, width: 400, height: 600}))",
        frame,
    )
    inner = page.frame_locator("iframe")
    inner.get_by_label("What you say").fill("What is your name?")
    inner.get_by_role("button", name="Send").click()
    expect(inner.get_by_role("log")).to_contain_text("I am Ines Valk.")


def test_graded_work_from_link_to_debrief(server, visit, accessible):
    teacher = visit(server.printed["login"])
    teacher.get_by_role("link", name="New link").click()
    teacher.get_by_label("Name For you").fill("Exam")
    teacher.get_by_label("Debrief for trainees").select_option("at-end")
    teacher.get_by_label("Allow one attempt").check()
    accessible(teacher)
    teacher.get_by_role("button", name="Make the link").click()
    exam = teacher.get_by_role("listitem").filter(has_text="Exam")
    trainee = visit(exam.get_by_role("link", name="Try it").get_attribute("href"), **PHONE)
    trainee.get_by_label("Your name or participant id").fill(MARKUP)
    trainee.keyboard.press("Enter")
    say(trainee, "Where were you on Sunday?", "I was at my post.")
    say(trainee, "Your garden is lovely.", "Your garden")
    say(trainee, "What was the barge called?", "Heron")

    teacher.reload()
    teacher.on("dialog", lambda dialog: dialog.accept())
    exam.get_by_role("link", name="Class debrief").click()
    teacher.get_by_role("button", name="End it").click()
    expect(teacher.get_by_role("heading", name="What most people missed")).to_be_visible()
    trainee.reload()
    trainee.get_by_role("link", name="See your debrief").click()
    expect(trainee.get_by_role("heading")).to_have_text("Not yet")

    release = teacher.get_by_role("button", name="Release the debriefs")
    release.click()
    expect(release).to_be_hidden()
    accessible(teacher)
    trainee.reload()
    expect(trainee.get_by_text("Believed")).to_be_visible()
    assert "at the pub" not in trainee.content()
    assert trainee.evaluate("document.documentElement.scrollWidth") <= 360
    accessible(trainee)
    teacher.get_by_role("link", name=MARKUP).click()
    expect(teacher.get_by_text("I was at the pub.")).to_be_visible()
