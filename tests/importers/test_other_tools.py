import json
import plistlib
import zipfile

import pytest

from greenroom import FileError
from greenroom.importers import import_character, read_draft


def run(path, **options):
    """The document and the notes, once the character is known to load."""
    done = import_character(path, path.parent / "out.yaml", **options)
    return read_draft(path, **options).document, "\n".join(map(str, done.notes))


def facts(document):
    return document["topics"]["general"]["facts"]


def test_npceditor_plist(tmp_path):
    links = [(0, 0, 6), (0, 1, 6), (1, 0, 6), (1, 1, 6), (1, 2, 2), (9, 0, 6)]
    database = {
        "questions": [{"text": "Who are you?"}, {"text": "Your name?"}],
        "answers": [{"text": text, "speaker": 0} for text in ("Ida.", "I'm Ida.", "Rain.")],
        "map": [{"qid": q, "aid": a, "value": value} for q, a, value in links],
        "speakers": [{"firstName": "Ida", "lastName": "Holm"}],
        "dialog_manager": {"param": {"scriptText": "println 1"}},
    }
    (path := tmp_path / "ida.plist").write_bytes(plistlib.dumps(database))
    document, notes = run(path)
    assert document["name"] == "Ida Holm"
    assert list(facts(document).values()) == [
        {"hear": ["Who are you?", "Your name?"], "say": ["Ida.", "I'm Ida."]}
    ]
    for words in ("rated 2 of 6", "does not exist", "'Rain.' has no usable link", "script"):
        assert words in notes


CSXML = """<database><utterances>
<utterance id="1"><field name="text">&lt;import id="it's"/&gt; &lt;import id="b"/&gt;</field>
  <field name="externalID">both</field></utterance>
<utterance id="2"><field name="externalID">it's</field>
  <field name="text">It's Ida.</field></utterance>
<utterance id="3"><field name="externalID">b</field><field name="text">And Bo.</field></utterance>
<utterance id="4"><field name="text">Who is there?</field></utterance>
<utterance id="5"><field name="type">ot1</field><field name="text">Come again?</field></utterance>
</utterances><links><link value="6"><utterances>4 1</utterances></link></links></database>"""


def test_npceditor_csxml_puts_sequences_together(tmp_path):
    (path := tmp_path / "two.plist.csxml").write_text(CSXML)
    document, notes = run(path)
    assert facts(document) == {"who": {"hear": ["Who is there?"], "say": ["It's Ida. And Bo."]}}
    assert (document["everyday"], notes) == ({"request-repair": {"say": ["Come again?"]}}, "")


def test_an_utterance_that_imports_itself(tmp_path):
    (path := tmp_path / "loop.csxml").write_text(CSXML.replace('id="b"', 'id="both"'))
    with pytest.raises(FileError, match=r"csxml:2: .*imports itself"):
        run(path)


def agent(path, **intents):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("shop/agent.json", '{"language": "en", "supportedLanguages": ["fr"]}')
        for name, (example, speeches, more) in intents.items():
            messages = [{"type": "0", "lang": "en", "speech": speech} for speech in speeches]
            intent = {"name": name, "responses": [{"messages": messages}], **more}
            archive.writestr(f"shop/intents/{name}.json", json.dumps(intent))
            parts = [{"text": part} for part in example]
            archive.writestr(f"shop/intents/{name}_usersays_en.json", json.dumps([{"data": parts}]))
    return path


def test_dialogflow(tmp_path):
    path = agent(
        tmp_path / "shop.zip",
        OpeningHours=(["Open on ", "Monday", "?"], [["Yes.", "Sure.", "On $day"], "From $9."], {}),
        Start=(["hi"], ["Welcome."], {"events": [{"name": "WELCOME"}], "webhookUsed": True}),
        Lost=([], ["Pardon?"], {"fallbackIntent": True}),
        Confirm=(["yes"], ["Booked."], {"contexts": ["booking"]}),
    )
    document, notes = run(path)
    assert facts(document) == {
        "opening-hours": {"hear": ["Open on Monday?"], "say": ["Yes. From $9.", "Sure. From $9."]}
    }
    assert document["everyday"]["greeting"] == {"hear": ["hi"], "say": ["Welcome."]}
    assert document["everyday"]["request-repair"] == {"say": ["Pardon?"]}
    for words in ("'On $day'", "webhook", "'Confirm' is a follow-up", "languages are left out: fr"):
        assert words in notes


def test_a_damaged_dialogflow_intent_is_named(tmp_path):
    path = agent(tmp_path / "shop.zip", Hours=(["x"], [], {"responses": 7}))
    with pytest.raises(FileError, match=r"intents/Hours.json: .*at responses"):
        run(path)


RASA = {
    "domain.yml": """
slots: {shop: {type: text, initial_value: Holm's}, user: {type: text}}
actions: [action_book]
responses:
  utter_hi: [{text: "Welcome to {shop}."}, {text: "Hello, {user}."}]
  utter_price: [{text: 42, buttons: [{title: Buy}]}]
  utter_more: [{text: Anything else?}]
  utter_done: [{text: Booked!}]
  utter_faq/dogs: [{text: yes}]
""",
    "data/nlu.yml": """
nlu:
- intent: greet
  examples: |
    - hey
- intent: ask_price
  examples: |
    - what is a [bell](item)?
    - cost of [tyres]{"entity": "item"}
- intent: book
  examples: [{text: book me in}]
- intent: faq/dogs
  examples: "- are dogs allowed?"
""",
    "data/rules.yml": """
rules:
- {rule: a, steps: [intent: greet, action: utter_hi]}
- {rule: b, steps: [intent: book, action: action_book, action: utter_done]}
stories:
- {story: c, steps: [intent: greet, action: utter_more, intent: ask_price, action: utter_price, action: utter_more]}
""",  # noqa: E501
    "actions/actions.py": "raise SystemExit('never run')",
}


@pytest.mark.parametrize("given", ["", "domain.yml"])
def test_rasa(tmp_path, given):
    for name, text in RASA.items():
        (tmp_path / "bot" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "bot" / name).write_text(text)
    document, notes = run(tmp_path / "bot" / given)
    assert facts(document) == {
        "ask-price": {"hear": ["what is a bell?", "cost of tyres"], "say": ["42 Anything else?"]},
        "book": {"hear": ["book me in"]},
        "faq-dogs": {"hear": ["are dogs allowed?"], "say": ["yes"]},
    }
    assert document["everyday"] == {"greeting": {"hear": ["hey"], "say": ["Welcome to Holm's."]}}
    for words in ("action_book", "Hello, {user}.", "buttons", "utter_done"):
        assert words in notes


def test_a_yaml_tag_is_refused_not_obeyed(tmp_path):
    (path := tmp_path / "nlu.yml").write_text("nlu: !!python/name:os.getcwd ''")
    with pytest.raises(FileError, match=r"nlu.yml:1: .*tag"):
        run(path)


DOMAIN = """<domain name="harbour">
<character name="ida">
  <object name="ida" type="person"><actions><offer name="testify"/><threat name="leave"/></actions>
    <goals><goal name="safety"/></goals></object>
  <object name="boat"><attribute name="owner">
    <value truthiness="true">ida</value><value truthiness="false">the mayor</value>
  </attribute></object>
</character>
<character name="player"><object name="player">
  <attribute name="job"><value>inspector</value></attribute>
  <actions><offer name="give-money"/><threat name="arrest"/></actions>
  <compliments><object name="house"/></compliments>
</object></character>
</domain>"""


def test_domain_xml(tmp_path):
    (path := tmp_path / "harbour.xml").write_text(DOMAIN)
    done = import_character(path, tmp_path / "ida.yaml")
    assert done.domain.player_acts.keys() >= {
        *("whq:boat.owner", "ynq:boat.owner=the-mayor", "offer:give-money", "threat:arrest"),
        *("compliment:house", "assert:player-job-inspector", "elicit-offer:testify"),
    }
    assert done.domain.character_acts.keys() >= {
        *("assert:boat.owner=ida", "assert-lie:boat.owner=the-mayor", "goal:safety")
    }
    assert (done.notes[0].line, "threat 'leave'" in done.notes[0].message) == (3, True)


def test_a_domain_with_several_characters_needs_a_choice(tmp_path):
    text = DOMAIN.replace("</domain>", '<character name="bo"/></domain>')
    (path := tmp_path / "harbour.xml").write_text(text)
    with pytest.raises(FileError, match=r"--character.*ida, bo"):
        run(path)
    assert run(path, character="Ida")[0]["name"] == "Ida"
