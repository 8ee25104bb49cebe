"""Each task in a real browser, against one real server."""

import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.serving_rig import Server
from greenroom.corpus import read_corpus
from tests.studies.rig import CORPUS, DESK

SECRETS = ("zebra", "yak", "original", "renewal")
TASKS = {
    "reading": f"""
title: <b>Reading</b>
completion_code: C0DE
tasks:
  - {{kind: side-by-side, {DESK}, dialogues: [renewal], sample: 1, original: true,
      systems: {{zebra: {{model: random}}, yak: {{model: nearest-context}}}}}}
  - {{kind: replacement, {DESK}, dialogues: [renewal], systems: {{zebra: library-desk.jsonl}}}}
  - {{kind: transcripts, {DESK}, dialogues: [renewal]}}
  - {{kind: coherence, {DESK}, dialogues: [renewal]}}
  - {{kind: acts, {DESK}, dialogues: [renewal], labels: [a, b, c, d, e, f, g, h, i]}}
  - {{kind: questionnaire, questions: [paradise, comments]}}
""",
    "stepwise": f"""
tasks:
  - {{kind: interaction-quality, {DESK}, dialogues: [fine]}}
  - {{kind: coherence, {DESK}, dialogues: [fine], per: turn}}
""",
    "reorder": f"tasks: [{{kind: reorder, {DESK}, dialogues: [room]}}]",
    "selection": f"tasks: [{{kind: selection, {DESK}, dialogues: [room], sample: 1}}]",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studies")
    shutil.copy(CORPUS, folder)
    for name, text in TASKS.items():
        (folder / f"{name}.yaml").write_text(text)
    with Server(folder, *(f"{name}.yaml" for name in TASKS), command="study serve") as started:
        yield started


def begin(visit, server, study, query=""):
    page = visit(server.printed["studies"][study] + query)
    page.get_by_label("I agree").check()
    page.get_by_role("button", name="Begin").click()
    expect(page.get_by_text("Page 1 of")).to_be_visible()
    page.wait_for_load_state()
    return page


def send(page):
    with page.expect_navigation():
        page.locator("#send").click()


def download(server, visit, study, file):
    owner = visit(server.printed["login"])
    return owner.request.get(f"{server.url}/owner/studies/{study}/export/{file}").text()


def test_from_consent_to_the_report(server, visit, accessible):
    page = begin(visit, server, "reading", "?PROLIFIC_PID=p17")
    accessible(page)
    page.locator("#send").click()
    expect(page.get_by_role("alert")).to_contain_text("still open")
    for _ in range(6):
        assert not [secret for secret in SECRETS if secret in page.content().lower()]
        page.evaluate("document.querySelectorAll('label:last-child input').forEach(i => i.click())")
        for choice in page.locator("select").all():
            choice.select_option("c")
        send(page)
    expect(page.locator("#code")).to_have_text("C0DE")

    owner = visit(server.printed["login"])
    owner.get_by_role("link", name="<b>Reading</b>").click()
    expect(owner.get_by_role("row", name="p17")).to_contain_text("Finished")
    accessible(owner)
    owner.get_by_role("link", name="Report").click()
    expect(owner.get_by_role("row", name="satisfaction")).to_contain_text("40.000")
    command = [sys.executable, "-m", "greenroom", "study", "report", "reading.yaml", "--json"]
    printed = json.loads(subprocess.check_output(command, cwd=server.folder))
    assert printed["tasks"]["acts"]["questions"]["act"]["labels"] == {"": {"c": 4}}


def test_turns_appear_as_they_are_rated_and_a_draft_survives(server, visit):
    page = begin(visit, server, "stepwise")
    shown = page.locator(".bubble:visible")
    expect(shown).to_have_count(2)
    page.get_by_role("radio").first.focus()
    page.keyboard.type("54")
    expect(shown).to_have_count(6)
    expect(page.locator("#saved")).to_have_text("Saved.")

    page.goto(server.printed["studies"]["stepwise"])
    page.get_by_role("link", name="Go on where you stopped").click()
    expect(shown).to_have_count(6)
    page.get_by_role("radio").last.focus()
    page.keyboard.type("21")
    with page.expect_navigation():
        page.locator("#send").dblclick()
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    expect(shown).to_have_count(2)
    expect(page.locator("input:checked")).to_have_count(0)
    rated = json.loads(download(server, visit, "stepwise", "rated.jsonl"))
    assert [turn["ratings"] for turn in rated["turns"][1::2]] == [[5], [4], [2], [1]]


def test_reordering_by_drag_and_by_keyboard(server, visit, accessible):
    page = begin(visit, server, "reorder")
    accessible(page)
    turns, texts = page.get_by_role("listitem"), page.locator(".bubble").all_inner_texts
    for goal, turn in enumerate(read_corpus(CORPUS)[1].turns):
        if (at := texts().index(turn.text)) == goal:
            continue
        if goal % 2:
            turns.nth(at).drag_to(turns.nth(goal))
        else:
            turns.nth(at).focus()
            for _ in range((at - goal) // 2):
                page.keyboard.press("ArrowUp")
    send(page)
    assert "1 2 3 4 5 6 7 8,1.0" in download(server, visit, "reorder", "orders.csv")


def test_choosing_replies(server, visit, accessible):
    page = begin(visit, server, "selection")
    first = page.locator("#replies label").first
    page.get_by_label("Search").fill("new card")
    expect(first).to_contain_text("new")
    page.get_by_label("The first new card is free.").check()
    page.get_by_label("Sort by").select_option("chosen")
    expect(page.locator("#replies label").nth(1)).to_contain_text("a new one")
    accessible(page)
    expect(page.locator("#saved")).to_have_text("Saved.")
    page.reload()
    expect(page.locator("#chosen")).to_have_text("The first new card is free.")
    send(page)
    assert "The first new card is free." in download(server, visit, "selection", "votes.csv")
