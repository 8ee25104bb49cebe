"""A damaged file gives a character that loads, or a message and no file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom import FileError
from greenroom.importers import import_character
from greenroom.importers.workbook import cells
from greenroom.loading import load_manager
from tests.damage import EXAMPLES, damaged

SAMPLES = {
    "sheet.csv": "topic,question,answer,unlocked by,lie,hint\n"
    'home,Who?|Whom?,"Ann, a nurse.",Trust me.,Bo.,\nwork,Why?,Money.,Trust me.|Go on.,,Well?\n',
    "domain.xml": '<domain name="ann"><character name="ann"><object name="van" type="thing">'
    '<attribute name="colour"><value>red</value><value truthiness="false">blue</value></attribute>'
    '</object></character><character name="player"><object name="player"><actions>'
    '<offer name="money"/></actions></object></character></domain>',
    "npc.csxml": '<database><utterances><utterance id="q"><field name="text">Who?</field>'
    '</utterance><utterance id="a"><field name="text">Ann.</field></utterance></utterances>'
    '<links><link value="6"><utterances>q a</utterances></link></links></database>',
    "rasa.yml": "nlu:\n- intent: who\n  examples: |\n    - who is [Ann](name)\nrules:\n- rule: r\n"
    "  steps: [{intent: who}, {action: utter_me}]\nresponses:\n  utter_me: [{text: Me.}]\n",
    "agent/intents/who.json": '{"name": "who", "userSays": [{"data": [{"text": "Who?"}]}],'
    ' "responses": [{"messages": [{"type": 0, "speech": ["Me."]}]}], "events": [{"name": "x"}]}',
}


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_a_damaged_export_never_crashes(tmp_path_factory, name, data):
    folder = tmp_path_factory.mktemp("damaged")
    (folder / "agent/intents").mkdir(parents=True)
    (folder / "agent/agent.json").write_text("{}")
    (folder / name).write_text(data.draw(damaged(SAMPLES[name])), "utf-8")
    try:
        done = import_character(folder / name.partition("/")[0], folder / "c.yaml")
    except FileError:
        assert not (folder / "c.yaml").exists()
    else:
        assert load_manager(folder / "c.yaml").domain.spec == done.domain.spec


@pytest.mark.parametrize(
    ("spelling", "text"),
    [
        (cells.LINES, "[when trust < 0] [media a.ogg] No.\n\\[when] \\u0020Yes."),
        (cells.CHANGES, 'trust: +1\nmode = "calm"'),
    ],
)
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_a_mistyped_cell_is_refused_or_survives_a_second_trip(spelling, text, data):
    try:
        value = spelling.read(data.draw(damaged(text)))
    except ValueError as error:
        assert type(error) is ValueError
    else:
        full = (
            value
            if spelling is cells.CHANGES
            else [{"text": line} if isinstance(line, str) else line for line in value]
        )
        assert spelling.read(spelling.write(full)) == value
