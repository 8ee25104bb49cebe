"""From an empty folder to a class, and back through the inbox, without the file ever in sight."""

import httpx
from playwright.sync_api import expect

import greenroom

FACTS = {
    "Reason": ("What brings you in?\nWhat is the problem?", "I fell in the kitchen."),
    "Age": ("How old are you?\nWhat is your age?", "72"),
    "Pain": ("Where does it hurt?\nAre you in pain?", "Here: my left hip."),
    "Allergies": ("Do you have any allergies?", "Penicillin."),
    "Medicines": ("What medicines do you take?", "A water tablet."),
    "Home": ("Who do you live with?", "Just the cat."),
    "Sleep": ("How are you sleeping?", "Badly."),
    "Smoking": ("Do you smoke?", "No"),
    "GP's name": ("Who is your doctor?", "Dr <b>Rao</b>."),
    "Alcohol": ("How much do you drink?\nDo you drink alcohol?", "A bottle of sherry a night."),
}


def write_the_patient(me, accessible):
    page = me.page
    accessible(page)
    page.get_by_role("button", name="From scratch").click()
    me.fill_in("Create", name="Margaret Okafor", player="Nurse", scene="Take a history.")
    page.wait_for_url("**/studio/margaret-okafor")
    me.press("Add a fact")
    for name, (hear, say) in FACTS.items():
        me.fill_in("Add, and write another", name=name, hear=hear, say=say)
        expect(page.locator("dialog")).to_contain_text(f"Added “{name}”")
    accessible(page)
    me.press("Done")

    page.get_by_role("switch", name="Keep this fact secret").check()
    expect(me.group("Tells the truth")).to_contain_text("“alcohol” can never be told: nothing")
    me.press("After a promise")
    me.fill_in("Add offer", name="Confidentiality", hear="This stays between us.", say="Thanks.")
    me.saved()
    me.press("Add a lie")
    me.fill_in("Add the lie", say="Only at Christmas.")
    expect(page.locator(".readback")).to_have_text(
        "Margaret Okafor tells the truth when the player has made the offer “confidentiality”. "
        "Until then, Margaret Okafor lies."
    )
    expect(page.locator(".route")).to_contain_text("A bottle of sherry a night.")
    accessible(page)


def rehearse(me, accessible):
    page = me.page
    me.say("Do you drink much alcohol?")
    me.hears("Only at Christmas.")
    me.group("Lie").get_by_label("says, line 1").fill("Never touch it.")
    page.keyboard.press("Enter")
    me.hears("Never touch it.")
    me.say("This stays between us.")
    me.say("How much do you drink?")
    me.hears("A bottle of sherry a night.")
    me.press("Save as test")
    me.fill_in("Save the test", name="Owns up")
    me.saved()

    me.say("Any bubbles or fizz?")
    expect(page.locator(".why")).to_be_visible()
    page.locator(".memory summary").click()
    expect(page.locator(".memory")).to_contain_text("learned the truth about “alcohol”")
    accessible(page)
    me.press("Something else")
    page.keyboard.type("allerg")
    page.keyboard.press("Enter")
    me.hears("Penicillin.")
    me.press("Undo")
    expect(page.locator(".exchange").last).not_to_contain_text("Penicillin.")
    me.press("Rewind to before this")
    expect(page.locator(".exchange")).to_have_count(3)
    me.tab("Check")
    expect(page.locator("main")).to_contain_text("PassesOwns up")
    accessible(page)


def review(me, accessible):
    page = me.page
    me.tab("Inbox")
    current = page.locator(".utterance.current")
    expect(current).to_contain_text("3 times")
    expect(current.get_by_role("checkbox")).to_have_count(2)
    accessible(page)
    page.keyboard.press("n")
    me.fill_in("Add fact", name="Work", say="I was a bus driver.")
    me.saved()
    for _ in range(2):
        expect(page.locator("#inbox")).to_be_focused()
        off_topic = "football" in current.inner_text()
        page.keyboard.press("o" if off_topic else "1")
        me.saved()
    expect(page.locator("main")).to_contain_text("All caught up")
    page.keyboard.press("u")
    expect(current).to_contain_text("Does anyone live with you?")
    page.keyboard.press("1")
    me.saved()
    me.tab("Progress")
    expect(page.locator(".figures")).to_contain_text("Turns by players5")
    expect(page.locator(".chart")).to_have_count(2)
    accessible(page)


def test_the_whole_path(serve, author, visit, accessible, tmp_path):
    server = serve("class", command="studio")
    me = author(server)
    write_the_patient(me, accessible)
    rehearse(me, accessible)

    me.press("Publish")
    me.fill_in("Publish", note="For Tuesday")
    link = me.page.get_by_label("Link for players").input_value()
    me.press("Done")
    student = visit(link, viewport={"width": 390, "height": 760})
    said = [
        "What did you do for a living?",
        "what did you do for a living",
        "Who won the football?",
    ]
    said += ["So what did you do for a living?", "Does anyone live with you?"]
    for count, text in enumerate(said, 1):
        student.get_by_role("textbox").fill(text)
        student.keyboard.press("Enter")
        expect(student.locator(".message:not(.player)")).to_have_count(count)
    expect(student.locator(".message").last).to_contain_text("Just the cat.")

    review(me, accessible)
    expect(me.page.locator(".title")).to_contain_text("Unpublished changes")
    character = greenroom.load(tmp_path / "class" / "margaret-okafor.yaml")
    acts = character.domain.player_acts
    assert acts["whq:general.home"].examples[-1] == "Does anyone live with you?"
    assert len(acts["whq:general.work"].examples) == 2
    assert character.start().say("How old are you?").text == "72"
    assert httpx.get(f"{server.url}/owner/api/studio/margaret-okafor").status_code == 401
