"""Suggestions wait for the author, whoever wrote them."""

from playwright.sync_api import expect

from greenroom.importers.templates import write_template
from tests.drafting.conftest import model  # noqa: F401


def test_suggestions_enter_the_file_only_when_added(
    model,  # noqa: F811
    monkeypatch,
    serve,
    author,
    accessible,
    tmp_path,
):
    for name, value in model.env.items():
        monkeypatch.setenv(name, value)
    file = write_template(tmp_path / "tom.yaml", "starter")
    before = file.read_text(encoding="utf-8")
    me = author(serve(command="studio"), "tom")
    me.choose("Lateness")
    model.script = ["- What held you up?\n- Why the delay?"]
    me.press("More ways to ask")
    drafts = me.group("Written by tiny, not reviewed")
    expect(drafts.locator(".suggestion")).to_have_count(2)
    me.press("Suggest questions")
    expect(me.group("Generated from the fact's name and answer")).to_be_visible()
    accessible(me.page)
    assert file.read_text(encoding="utf-8") == before

    me.press("Add “Why the delay?”")
    me.press("Discard “What held you up?”")
    expect(drafts).to_have_count(0)
    me.saved()
    assert file.read_text(encoding="utf-8").replace("          - Why the delay?\n", "") == before
    assert "Why the delay?" in file.read_text(encoding="utf-8")

    me.choose("Damage")
    expect(me.page.get_by_label("Name", exact=True)).to_have_value("Damage")
    me.press("More ways to say it")
    expect(me.page.locator("dialog")).to_contain_text("Its words will be sent to tiny")
    me.press("Cancel")
    assert len(model.requests) == 1 and "bath" not in model.requests[0]

    model.script = [
        "name: Ann\ntopics:\n  hip:\n    facts:\n      pain: {hear: Sore, say: Very.}\n"
    ]
    me.press("Studio", role="link")
    me.page.get_by_role("button", name="From a case description").click()
    me.fill_in("Draft it", scene="Ann has a sore hip.")
    expect(me.page.locator("main")).to_contain_text("Written by tiny, and not reviewed")
    me.press("I have reviewed it")
    me.saved()
    assert "draft:" not in (tmp_path / "ann.yaml").read_text(encoding="utf-8")
