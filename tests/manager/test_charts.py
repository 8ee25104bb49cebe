"""The SCXML subset, against python-statemachine as an independent interpreter."""

import random
import re
from types import SimpleNamespace

import pytest
from statemachine.io import load

from greenroom import FileError
from greenroom.domain.parsing import Scope
from greenroom.manager.behaviours import BEHAVIOURS, FOLDER, builtin_chart
from greenroom.manager.chart import assign, first_enabled
from greenroom.manager.scxml import read_chart

HEAD = '<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" name="own">'


def agree(path, events):
    chart = read_chart(path, Scope(), {}, lambda event: "")
    memory = SimpleNamespace(values={name: data.start for name, data in chart.data.items()})
    assign(chart.entry, memory)
    state = chart.initial
    oracle = load(path)()  # A new class each time: only its first instance gets the data model.
    for event in events:
        oracle.send(event)
        if taken := first_enabled(chart.listening(event).get(state, ()), memory):
            assign(taken.assignments, memory)
            state = taken.target
        assert {s.id for s in oracle.configuration if not s.states} == {state}, event
        for name, value in memory.values.items():
            assert getattr(oracle.model, name.partition(".")[2]) == value, event


@pytest.mark.parametrize("name", BEHAVIOURS)
@pytest.mark.parametrize("seed", range(3))
def test_built_in_charts_agree_with_the_oracle(tmp_path, name, seed):
    rng = random.Random(seed)
    text = (FOLDER / f"{name}.scxml").read_text()
    # The oracle cannot ask the manager, so each such condition is fixed at random.
    text = re.sub(r'cond="(?!repairs)[^"]*"', lambda _: f'cond="1 == {rng.randint(0, 1)}"', text)
    (tmp_path / "chart.scxml").write_text(text)
    names = " ".join(re.findall(r'event="([^"]*)"', text)).split()
    events = [rng.choice(names) + rng.choice(["", "", ".more"]) for _ in range(120)]
    agree(tmp_path / "chart.scxml", events)


def test_an_event_matches_by_whole_tokens():
    # The oracle is laxer here than section 3.12.1 of the standard.
    chart = builtin_chart("greeting")
    assert chart.listening("player.greeting.warm") and not chart.listening("player.greetings")


def random_chart(rng):
    tree = {"a": {"a1": {}, "a2": {"a21": {}, "a22": {}}}, "b": {}, "c": {"c1": {}, "c2": {}}}
    ids = ["a", "a1", "a2", "a21", "a22", "b", "c", "c1", "c2"]

    def assignment():
        location, value = rng.choice(
            [("n", "n + 1"), ("n", "m - 1"), ("m", "n"), ("m", "0"), ("flag", "n &gt; m")]
        )
        return f'<assign location="{location}" expr="{value}"/>'

    def transition():
        event = rng.choice(["x", "y", "x.one", "y z", "z.*", "*"])
        test = rng.choice(
            ["flag", "not flag", "n &lt; 3", "n == m or flag", "m != 0 and n &gt;= 2"]
        )
        cond = f' cond="{test}"' if rng.random() < 0.5 else ""
        target = f' target="{rng.choice(ids)}"' if rng.random() < 0.85 else ""
        return f'<transition event="{event}"{cond}{target}>{assignment()}</transition>'

    def state(id, inner):
        initial = f' initial="{rng.choice(list(inner))}"' if inner and rng.random() < 0.5 else ""
        parts = [f"<{tag}>{assignment()}</{tag}>" for tag in ("onentry", "onexit")]
        parts = rng.sample(parts, rng.randint(0, 2))
        parts += [transition() for _ in range(rng.randint(1, 3))]
        parts += [state(*child) for child in inner.items()]
        return f'<state id="{id}"{initial}>{"".join(parts)}</state>'

    data = '<data id="n" expr="0"/><data id="m" expr="1"/><data id="flag" expr="False"/>'
    states = "".join(state(*child) for child in tree.items())
    return f"{HEAD}<datamodel>{data}</datamodel>{states}</scxml>"


@pytest.mark.parametrize("seed", range(40))
def test_random_nested_charts_agree_with_the_oracle(tmp_path, seed):
    rng = random.Random(seed)
    (tmp_path / "chart.scxml").write_text(random_chart(rng))
    agree(tmp_path / "chart.scxml", rng.choices(["x", "y", "z", "x.one", "x.two", "w"], k=50))


def test_an_expert_chart_speaks_and_changes_a_variable(play, tmp_path):
    (tmp_path / "sulk.scxml").write_text(f"""{HEAD}
        <state id="calm"><transition event="player.threat.report" target="hurt"/></state>
        <state id="hurt">
          <transition event="character.remark.sulk" target="calm">
            <assign location="trust" expr="trust - 2"/>
          </transition>
        </state></scxml>""")
    play(
        """
        threat:report -> response-threat:report remark:sulk
        whq:barge.fault -> assert-lie:barge.fault=vandals
        """,
        "charts: sulk.scxml\nremarks: {sulk: {say: Charming.}}",
        folder=tmp_path,
    )


def test_a_chart_that_could_speak_for_ever_speaks_once_a_turn(play, tmp_path):
    chart = f'{HEAD}<state id="on"><transition event="character.ack"/></state></scxml>'
    (tmp_path / "loop.scxml").write_text(chart)
    play("greeting -> greeting ack", "charts: loop.scxml", folder=tmp_path)


def test_the_rest_of_scxml_is_refused_by_name_and_line(play, tmp_path):
    (tmp_path / "bad.scxml").write_text(f"""{HEAD}
        <parallel id="p"/>
        <state id="one">
          <onentry><script>1</script></onentry>
          <transition target="one"/>
          <transition event="player.greting" type="internal" target="onne" cond="trst &gt; 1"/>
        </state></scxml>""")
    with pytest.raises(FileError) as caught:
        play("", "charts: bad.scxml", folder=tmp_path)
    found = [(problem.line, str(problem)) for problem in caught.value.problems]
    for line, words in [
        (2, "<parallel>"), (4, "<script>"), (5, "without 'event'"), (6, "'type'"),
        (6, "'player.greeting'?"), (6, "'one'?"), (6, "'trust'?"),
    ]:  # fmt: skip
        assert any(at == line and words in text for at, text in found), words


def test_an_outer_states_transition_speaks_once_though_it_changes_the_inner_one(play, tmp_path):
    (tmp_path / "outer.scxml").write_text(f"""{HEAD}<state id="outer">
        <transition event="character.ack" target="two"/><state id="one"/><state id="two"/>
        </state></scxml>""")
    play("greeting -> greeting ack", "charts: outer.scxml", folder=tmp_path)


def test_an_editors_layout_and_written_out_defaults_change_nothing(tmp_path):
    head = HEAD.replace(">", ' binding="early" xmlns:qt="http://www.qt.io/2015/02/scxml-ext">')
    (path := tmp_path / "drawn.scxml").write_text(f"""{head}<qt:editorinfo/><state id="a">
        <transition type="external" event="x" target="b"><qt:editorinfo/></transition>
        </state><final id="b"/></scxml>""")
    assert read_chart(path, Scope(), {}, lambda event: "").table["a"][0].target == "b"


def test_another_kind_of_xml_is_refused(tmp_path):
    (path := tmp_path / "other.scxml").write_text("<machine><state name='a'/></machine>")
    with pytest.raises(FileError, match="<machine> is not supported"):
        read_chart(path, Scope(), {}, lambda event: "")
