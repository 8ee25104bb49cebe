import json

import docx
import pytest

from greenroom import FileError, Turn, read_corpus


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return read_corpus(tmp_path / name)

    return read


def said(dialogue):
    return [(turn.speaker, turn.text) for turn in dialogue.turns]


VISIT = [("Nurse", "Since when?"), ("Mr Ruiz", "Since 10:30. Look: it’s red.")]


@pytest.mark.parametrize(
    "text",
    [
        "Nurse: Since when?\n\nMr Ruiz: Since 10:30. Look: it’s red.\n",
        "Title: A visit\nDate: 3 May\nNurse : Since\nwhen?\nMr Ruiz:\nSince 10:30. Look: it’s red.",
        "**Nurse:** Since when?\n**Mr Ruiz**: Since 10:30. Look: it’s red.",
        "1. Nurse:\tSince when?\n2. Mr Ruiz:\tSince 10:30. Look: it’s red.",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_typed_transcripts(read, text, encoding):
    assert said(read("visit.txt", text, encoding)[0]) == VISIT


@pytest.mark.parametrize(
    "line",
    ["[00:01:05] Ann: Hi", "1:05 Ann: Hi", "Ann (01:05): Hi", "Ann  1:05\nHi", "Ann [1:05]\nHi"],
)
def test_typed_times(read, line):
    assert read("t.txt", line)[0].turns == (Turn("Ann", "Hi", time=65),)


def test_slips_of_the_typist(read, caplog):
    text = "Doctor: Go on.\nPat: Well.\nHere is the thing: it hurts.\nDOCTOR; Where?\n---\nPat: Hi"
    first, second = read("t.txt", text)
    assert said(first) == [
        ("Doctor", "Go on."),
        ("Pat", "Well. Here is the thing: it hurts."),
        ("Doctor", "Where?"),
    ]
    assert (first.id, second.id) == ("t", "t-2")
    assert "t.txt:3: warning" in caplog.text


def test_word_paragraphs_and_tables(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph()
    paragraph.add_run("Nurse:").bold = True
    paragraph.add_run(" Since when?")
    table = document.add_table(2, 2)
    for row, texts in zip(table.rows, [("Speaker", "Text"), VISIT[1]], strict=True):
        row.cells[0].text, row.cells[1].text = texts
    document.save(tmp_path / "visit.docx")
    assert said(read_corpus(tmp_path / "visit.docx")[0]) == VISIT


def test_zoom(read):
    text = """WEBVTT

NOTE made by hand

1
00:00:01.500 --> 00:00:02.000
ann's tablet (she/her): Since

2
00:00:02.100 --> 00:00:03.000
ann's tablet (she/her): when?
3
01:00:04.000 --> 01:00:05.000
Bo: Look: red.

4
01:00:06.000 --> 01:00:07.000
Mm.
"""
    assert read("z.vtt", text)[0].turns == (
        Turn("ann's tablet (she/her)", "Since when?", time=1.5),
        Turn("Bo", "Look: red.", time=3604),
        Turn("unknown", "Mm.", time=3606),
    )


def test_teams(read):
    text = "WEBVTT\n\nab-1/2\n0:1:4.5 --> 0:1:6.0\n<v Ek, Bo>Note: <i>salt</i> &amp;\npepper</v>\n"
    assert read("t.vtt", text)[0].turns == (Turn("Ek, Bo", "Note: salt & pepper", time=64.5),)


def test_transcriber(read):
    text = """<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE Trans SYSTEM "trans-14.dtd">
<Trans><Speakers><Speaker id="a" name="Zoé"/><Speaker id="b" name="Luc"/></Speakers><Episode>
<Turn startTime="0"><Event desc="music"/></Turn>
<Turn speaker="a b" startTime="1.250"><Who nb="1"/>très <Event desc="rire"/> bien
<Who nb="2"/>oui</Turn></Episode></Trans>"""
    assert read("t.trs", text, "latin-1")[0].turns == (
        Turn("Zoé", "très bien", time=1.25),
        Turn("Luc", "oui", time=1.25),
    )


MESSAGES = [
    {"role": "system", "content": "Be kind."},
    {"role": "user", "content": [{"type": "text", "text": "Hi"}]},
    {"role": "assistant", "content": "Hello"},
]


@pytest.mark.parametrize("name", ["m.json", "m.jsonl"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("value", [MESSAGES, {"messages": MESSAGES}, [{"messages": MESSAGES}]])
def test_chat_messages(read, name, indent, value):
    (dialogue,) = read(name, json.dumps(value, indent=indent))
    assert said(dialogue) == [("user", "Hi"), ("assistant", "Hello")]
    assert dialogue.meta == {"unspoken": MESSAGES[:1]}


def test_a_sheet_as_a_researcher_keeps_it(read):
    first, second = read(
        "t.csv",
        "Study 2\nConversation ID;Turn;Role;Utterance;Start;Rating 1;Rating 2;Mood\n"
        "a;2;Pat;42;0:01:05;3;4,5;calm\n;1;Doc;Age?;2,5;;;\nb;1;doc;Hi;;;;\n",
    )
    assert first.turns == (
        Turn("Doc", "Age?", time=2.5),
        Turn("Pat", "42", time=65, ratings=(3, 4.5), meta={"Mood": "calm"}),
    )
    assert (second.id, said(second)) == ("b", [("Doc", "Hi")])


def test_dates_count_from_the_first_turn(read):
    text = "speaker,text,timestamp\na,x,2025-03-31 23:59:50\nb,y,2025-04-01 00:00:05\n"
    assert [turn.time for turn in read("t.csv", text)[0].turns] == [0, 15]


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("t.jsonl", '{"turns": []}\n{"turns": [}', 2, "not valid JSON"),
        ("t.jsonl", '\n{"turns": [{"speaker": "a", "txt": "b"}]}', 2, "Rename 'txt'"),
        ("t.jsonl", '{"turns": [{"speaker": "a", "text": "b", "time": "x"}]}', 1, "'time'"),
        ("t.jsonl", "[" * 100_000, 1, "nested"),
        ("t.jsonl", "7", 1, "not a dialogue"),
        ("t.vtt", "WEBVTT\n\n1\n00:01.0 -> 00:02.0\nA: x\n", 4, "times"),
        ("t.vtt", "WEBVTT\n\n00:01.0 --> 00:02.0\nA: x\n\nB: lost\n", 6, "times"),
        ("t.txt", "\nJust some prose.", 2, "names a speaker"),
        ("t.csv", "speaker,text\na,x\n,y\n", 3, "no speaker"),
        ("t.csv", 'speaker,text,ratings\na,x,"3,4"\n', 2, "one rating or two"),
        ("t.trs", '<Trans>\n<Turn speaker="a"><Who nb="2"/>x</Turn></Trans>', 2, "no such speaker"),
        ("t.docx", "plain", None, "damaged"),
        ("t.pdf", "plain", None, "cannot be read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes_name_file_and_line(read, name, text, line, words):
    with pytest.raises(FileError) as caught:
        read(name, text)
    (problem,) = caught.value.problems
    assert (problem.file.endswith(name), problem.line) == (True, line)
    assert words in str(problem)


@pytest.mark.parametrize(
    ("cues", "turns"),
    [
        ("NOTE 1\n0:01.0 --> 0:02.0\n<v A>Hi", [("A", "Hi")]),
        ("STYLE\n::cue { color: red }\n\n0:01.0 --> 0:02.0 line:0\n<v.loud A>Hi", [("A", "Hi")]),
        ("0:01.0 --> 0:02.0\n \n<v A>Hi", [("A", "Hi")]),
        (
            "0:01.0 --> 0:02.0\n<v A>I am\n42\n0:03.0 --> 0:04.0\n<v B>Oh",
            [("A", "I am 42"), ("B", "Oh")],
        ),
        (
            "0:01.0 --> 0:02.0\n<v A>Hi</v>. <v B>Oh</v> Bang",
            [("A", "Hi."), ("B", "Oh"), ("unknown", "Bang")],
        ),
        ("0:01.0 --> 0:02.0\n<v A><ruby>頭<rt>あたま</rt></ruby><0:01.5>痛", [("A", "頭痛")]),
    ],
)
def test_webvtt_blocks_and_spans(read, cues, turns):
    assert said(read("t.vtt", f"WEBVTT - a visit\nKind: captions\n\n{cues}")[0]) == turns


def test_broken_times_within_a_cue_are_not_speech(read):
    with pytest.raises(FileError, match=r"t.vtt:5: .*times"):
        read("t.vtt", "WEBVTT\n\n0:01.0 --> 0:02.0\nA: x\n0:03.0 -> 0:04.0\nB: y")


def test_a_refusal_is_a_turn_and_a_missing_message_a_mistake(read):
    message = {"role": "assistant", "content": None, "refusal": "I cannot."}
    assert said(read("m.json", json.dumps([message]))[0]) == [("assistant", "I cannot.")]
    with pytest.raises(FileError, match="Turn 1 has no 'content'"):
        read("m.json", json.dumps([{"role": "user", "content": None}]))
