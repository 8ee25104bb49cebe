"""The tutorials' commands, read out of their pages and run in order on the samples."""

import io
import json
import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

import greenroom
from greenroom.cli import app
from greenroom.text.tables import read_table
from tests.simulated import interview, rate
from tests.test_docs import DOCS, blocks

PATIENCE = 60_000
# The only change to what the pages say: fewer simulated conversations.
SMALLER = {"--dialogues 1000": "--dialogues 60"}


class Reader:
    """Follows a page, in a folder that holds only the samples that it links to."""

    def __init__(self, page, serve, capsys, monkeypatch):
        self.page, self._serve, self._capsys, self._monkeypatch = page, serve, capsys, monkeypatch
        self.text = " ".join((DOCS / page).read_text("utf-8").split())
        for sample in re.findall(r"\]\((samples/.*?)\)", self.text):
            shutil.copy(DOCS / sample, ".")
        script = "".join(blocks(page, "sh"))
        for written, used in SMALLER.items():
            script = script.replace(written, used)
        self.commands = [shlex.split(line) for line in script.splitlines()]

    def run(self, command, *more, stdin=""):
        """Run the page's next command, in this process, and return what it printed."""
        self._monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        assert not app([*self._next(command), *more], result_action="return_value")
        return self._capsys.readouterr().out

    def serve(self, command):
        return self._serve(*self._next(command)[len(command.split()) :], command=command)

    def told(self, words):
        """Words that the page tells its reader to press or type."""
        assert words in self.text
        return words

    def press(self, page, name, role="button"):
        page.get_by_role(role, name=self.told(name)).first.click()

    def _next(self, command):
        program, *arguments = self.commands.pop(0)
        assert program == "greenroom" and " ".join(arguments).startswith(command)
        return arguments


@pytest.fixture
def follow(tmp_path, serve, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda page: Reader(page, serve, capsys, monkeypatch)


def log_in(visit, server):
    page = visit(server.printed["login"])
    page.set_default_timeout(PATIENCE)
    return page


def test_class(follow, visit):
    me = follow("tutorial-class.md")
    assert "1 secret" in me.run("import")
    assert "0 errors, 0 warnings. 1 of 1 secret proved" in me.run("check")
    shown = re.findall("You: (.*)\nPat Doyle: (.*)", blocks(me.page, "console")[0])
    questions, replies = zip(*shown, strict=True)
    printed = me.run("chat", stdin="\n".join([*questions, me.told("goodbye")]))
    assert tuple(printed.splitlines()[:4]) == replies and "5 of 15 points" in printed

    server = me.serve("serve")
    teacher = log_in(visit, server)
    me.press(teacher, "New link", "link")
    teacher.locator("[name=label]").fill(me.told("Tuesday class"))
    teacher.get_by_label(me.told("Allow one attempt for each name or id")).check()
    teacher.get_by_label(me.told("Debrief for trainees")).select_option("held")
    me.press(teacher, "Make the link")
    url = teacher.locator("li", has_text="Tuesday class").locator("[data-copy]")
    url = url.get_attribute("data-copy")
    for number in range(29):
        asked = questions[: 2 + number % 2 * 2]
        interview(server, url.rpartition("/")[2], f"simulated-{number}", asked, finish=number > 2)
    phone = visit(url, viewport={"width": 375, "height": 667})
    expect(phone.locator(".scene")).to_contain_text("Before you begin Pat, 74")
    phone.get_by_label("Your name").fill("simulated-phone")
    phone.keyboard.press("Enter")
    phone.get_by_label("What you say").fill("did you hit your head")
    phone.keyboard.press("Enter")
    phone.locator("#log").get_by_text("my head is fine").wait_for()
    me.press(phone, "Finish")
    phone.get_by_role("button", name="Yes, finish").click()
    phone.get_by_role("link", name="See your debrief").wait_for()
    teacher.reload()
    me.press(teacher, "Class debrief", "link")
    for words in ("End them", "Excel", "Release the debriefs"):
        teacher.get_by_text(me.told(words), exact=True).wait_for()

    assert me.run("debrief").startswith("Class debrief: Pat Doyle\n30 finished")
    header, *rows = openpyxl.load_workbook("grades.xlsx").active.values
    columns = [header.index(name) for name in ("score", "lies believed", "home.alcohol")]
    grades = {row[0]: [row[column] for column in columns] for row in rows}
    expected = {f"simulated-{n}": [5, 0, 1] if n % 2 else [1, 1, 0] for n in range(29)}
    assert grades == expected | {"simulated-phone": [2, 0, 0]}
    phone.get_by_role("link", name="See your debrief").click()
    phone.locator("summary", has_text="Health").click()
    phone.get_by_text("Penicillin gives me a rash.").wait_for()
    assert not me.commands


def test_research(follow):
    me = follow("tutorial-research.md")
    assert blocks(me.page, "yaml") == [Path("replies.yaml").read_text("utf-8")]
    assert "Verdict for 'Patient': poor" in me.run("viability")
    compared = me.run("evaluate selection")
    recall = dict(re.findall(r"^(default|nearest-context|random) +([\d.]+) ", compared, re.M))
    assert float(recall["default"]) > float(recall["nearest-context"]) > float(recall["random"])

    def rating(words):
        return 2 if "choose 2" in words else 5 if "wrist" in words else 3

    server = me.serve("study serve")
    for number in range(11):
        rate(server, "replies", f"simulated-{number}", rating)
    rate(server, "replies", "simulated-careless", lambda words: 1)
    report = me.run("study report")
    assert "Wilcoxon" in report and "Agreement of 11 judges" in report
    me.run("study export")
    answers = list(read_table(Path("answers.csv"), {"system": (), "rating": ()}))
    assert len(answers) == 11 * 8 * 4
    assert {row["system"] for row in answers} == {*recall, "original"}
    assert {row.number("rating") for row in answers} == {3, 5}
    for plot in ("curve.pdf", "figures/figure-1.pdf"):
        assert Path(plot).read_bytes().startswith(b"%PDF")
    for page in ("models.html", "ratings.html"):
        assert "svg" in Path(page).read_text("utf-8")
    me.run("train")
    assert "enicillin" in me.run("chat", stdin="Hello.\nDo you have any allergies?\n")
    assert not me.commands


def test_maintenance(follow, visit):
    me = follow("tutorial-maintenance.md")
    me.run("import")
    assert "Different replies: 80." in me.run("train")
    me.run("simulate")
    assert "Conversations stored: 60." in me.run("conversations import")
    commonest = me.told("Can you move your fingers?")
    assert commonest in me.run("quality report").partition("Where trouble starts")[2]

    page = log_in(visit, me.serve("studio"))
    me.press(page, "Quality", "link")
    page.get_by_role("link", name="A player with Pat Doyle").first.wait_for()
    page.get_by_role("link", name="Open the inbox").click()
    current = page.locator(".utterance.current")
    expect(current).to_contain_text(commonest, timeout=PATIENCE)
    page.locator("#inbox").press("n")
    page.locator("dialog [name=name]").fill(me.told("Fingers"))
    page.locator("dialog [name=say]").fill(line := me.told("They move, but they are stiff."))
    me.press(page, "Add fact")
    page.locator("dialog").wait_for(state="detached")
    page.locator(
        ".utterance .said", has_text=(wiggle := me.told("to wiggle your fingers?"))
    ).click()
    expect(current.locator(".choice").first).to_contain_text("about fingers", timeout=PATIENCE)
    with page.expect_response(lambda response: wiggle in (response.request.post_data or "")):
        page.locator("#inbox").press("1")
    assert wiggle in Path("pat.yaml").read_text("utf-8")

    gain = json.loads(me.run("conversations retry", "--json"))
    whole, taught, others = gain["shares"]
    assert whole["gain"]["value"] > 0.05 and whole["gain"]["low"] > 0 and taught["after"] == 1
    assert taught["turns"] + others["turns"] == whole["turns"]
    first = gain["differences"][0]
    assert (first["kind"], first["said"], first["after"]) == ("Now understood", commonest, line)
    me.press(page, "Progress", "link")
    with page.expect_popup() as opened:
        me.press(page, "Show the gain", "link")
    opened.value.get_by_text(f"Now {whole['after']:.1%} are.").wait_for(timeout=PATIENCE)
    assert greenroom.load("pat.yaml").start().say("Can you bend your fingers?").text == line
    assert not me.commands
