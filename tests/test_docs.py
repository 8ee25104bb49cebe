"""The manual's examples run, and the manual keeps up with the code."""

import re
from pathlib import Path

import pytest

import greenroom
from docs.regenerate import PAGES
from greenroom.domain.schema import json_schema
from greenroom.loading import load_manager
from greenroom.manager import step

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(), re.M | re.S)


def test_the_first_character_talks_as_shown(tmp_path):
    page, text = "first-character.md", ""
    for addition, session in zip(blocks(page, "yaml"), blocks(page, "console"), strict=True):
        text += addition
        (tmp_path / "guard.yaml").write_text(text)
        conversation = greenroom.load(tmp_path / "guard.yaml").start()
        exchanges = re.findall(r"You: (.*)\nOtto: (.*)", session)
        assert exchanges
        assert [(said, conversation.say(said).text) for said, _ in exchanges] == exchanges


@pytest.mark.parametrize("block", blocks("format.md", "yaml"))
def test_the_format_examples_load(block):
    assert not load_manager("c.yaml", f"name: A\n{block}").domain.source.problems


def test_every_key_of_the_format_is_documented():
    schema = json_schema()
    keys = {key for part in (schema, *schema["$defs"].values()) for key in part["properties"]}
    page = (DOCS / "format.md").read_text()
    assert [key for key in keys if not re.search(rf"[`{{]{key}[`:]", page)] == []


@pytest.mark.parametrize("name", PAGES)
def test_generated_pages_are_up_to_date(name):
    assert (DOCS / name).read_text("utf-8") == PAGES[name](), "Run: python docs/regenerate.py"


def test_every_page_is_listed_in_the_readme():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_methods_are_where_the_page_says():
    modules = re.findall(r"`(\w+/[\w/.]*)`", (DOCS / "methods.md").read_text("utf-8"))
    assert len(modules) > 20
    assert [name for name in modules[1:] if not (ROOT / "src/greenroom" / name).exists()] == []


def test_the_readme_talks_as_shown():
    exchanges = re.findall(
        r"^Student: (.*)\n.*?: (.*)", (ROOT / "README.md").read_text("utf-8"), re.M
    )
    conversation = greenroom.load("patient").start()
    assert exchanges and [(said, conversation.say(said).text) for said, _ in exchanges] == exchanges


def test_the_example_chart_sulks(tmp_path):
    (tmp_path / "sulk.scxml").write_text(blocks("charts.md", "xml")[0])
    text = "name: A\ntopics: {sea: {}}\n" + blocks("charts.md", "yaml")[0]
    manager = load_manager(tmp_path / "c.yaml", text)
    state = manager.begin()
    for _ in range(3):
        state, acts, _ = step(manager, state, "set-topic:sea")
    assert acts == ("repeat-back:sea", "remark:sulk") and state.values["trust"] == -1


def test_the_python_example_runs(capsys):
    exec(blocks("conversation.md", "python")[0], {})
    assert "assert:" in capsys.readouterr().out


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
