"""A damaged character, condition or chart loads and plays, or is refused with file and line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom import FileError
from greenroom.loading import load_manager
from greenroom.manager import step
from tests.damage import EXAMPLES, damaged

PARTS = {
    "condition": "not (trust >= 2 or mode == calm) and offered(pay) and compliance != reticent",
    "character": """name: Ida
variables:
  trust: {start: 0, min: -3, max: 3}
  mode: {choices: [calm, cross]}
offers:
  pay: {hear: I can pay., effect: {trust: +1}}
topics:
  boat:
    facts:
      owner:
        hear: Whose is it?
        say: &line Mine.
        confess: *line
        secret:
          otherwise: {elicit: pay}
          tell_when: >-
""",
    "chart": """<scxml xmlns="http://www.w3.org/2005/07/scxml" name="sulk" initial="a">
<datamodel><data id="n" expr="0"/></datamodel>
<state id="a" initial="b"><onentry><assign location="n" expr="n + 1"/></onentry>
<state id="b"><transition event="*" cond="n &lt; 2 and trust == 0" target="a"/></state>
<transition event="*" target="c"><assign location="trust" expr="trust - 1"/></transition></state>
<final id="c"/></scxml>""",
}


def play(folder, condition, character, chart):
    (folder / "sulk.scxml").write_text(chart, "utf-8")
    text = f"{character}            {condition}\ncharts: sulk.scxml"
    manager = load_manager(folder / "c.yaml", text)
    state = manager.begin()
    for act in manager.domain.player_acts:
        state, _, _ = step(manager, state, act)
    return state


def test_the_undamaged_parts_play(tmp_path):
    assert play(tmp_path, **PARTS).values["sulk.n"] == 2


@pytest.mark.parametrize("part", PARTS)
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_damage_never_crashes(tmp_path_factory, part, data):
    try:
        play(tmp_path_factory.getbasetemp(), **PARTS | {part: data.draw(damaged(PARTS[part]))})
    except FileError as error:
        assert all(problem.line for problem in error.problems)
