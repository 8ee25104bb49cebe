import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom import Corpus, Dialogue, FileError, GreenroomError, Turn, read_corpus, write_corpus
from greenroom.corpus import iter_dialogues

TEXT = st.text(st.characters(exclude_categories=["Cs", "Cn"]), max_size=12)
NUMBER = st.floats(-1e9, 1e9) | st.integers(0, 5)
META = st.dictionaries(TEXT, TEXT | NUMBER | st.none() | st.lists(st.booleans()), max_size=2)
TURN = st.builds(
    Turn,
    st.sampled_from(["nurse", "=Mr Ruiz", "7"]),
    TEXT,
    st.sampled_from([None, "whq:van.driver", "+"]),
    st.none() | NUMBER,
    st.lists(NUMBER, max_size=3).map(tuple),
    META,
)
DIALOGUES = st.lists(st.tuples(st.lists(TURN, max_size=4), META), min_size=1, max_size=4)


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".tsv", ".xlsx"])
@settings(max_examples=25)
@given(DIALOGUES)
def test_writing_and_reading_loses_nothing(tmp_path_factory, suffix, parts):
    corpus = Corpus(tuple(Dialogue(f"0{n}", tuple(t), meta) for n, (t, meta) in enumerate(parts)))
    write_corpus(corpus, path := tmp_path_factory.mktemp("corpus") / f"c{suffix}")
    assert read_corpus(path) == corpus


def test_a_folder_of_mixed_files(tmp_path):
    (tmp_path / "week2").mkdir()
    for name, text in {
        "a.txt": "Nurse: Hi",
        "week2/a.txt": "NURSE: Hello",
        "b.csv": "dialogue,speaker,text\n1,Pat,Ow",
        "c.csv": "dialogue,speaker,text\n1,Pat,Oh",
        "README.txt": "About these.",
        "~$a.docx": "Word's lock file",
        "a.mp3": "sound",
    }.items():
        (tmp_path / name).write_text(text)
    corpus = read_corpus(tmp_path)
    assert [dialogue.id for dialogue in corpus] == ["a", "1", "c/1", "week2/a"]
    assert corpus.speakers() == {"Nurse": 2, "Pat": 2}


def test_every_files_mistakes_come_together(tmp_path):
    for name in ("a.jsonl", "b.txt", "c.doc"):
        (tmp_path / name).write_text("oops")
    with pytest.raises(FileError) as caught:
        read_corpus(tmp_path)
    assert [p.code for p in caught.value.problems] == ["bad-json", "no-speaker", "unknown-format"]


def test_streaming_yields_before_the_end_is_read(tmp_path):
    (path := tmp_path / "c.jsonl").write_text('{"id": 7, "turns": [], "site": "A"}\noops')
    dialogues = iter_dialogues(path)
    assert next(dialogues) == Dialogue("7", (), {"site": "A"})
    with pytest.raises(FileError, match=r"c\.jsonl:2"):
        next(dialogues)


@pytest.mark.parametrize(("name", "words"), [("", "no dialogues"), ("gone", "no such file")])
def test_nothing_to_read(tmp_path, name, words):
    with pytest.raises(FileError, match=words):
        read_corpus(tmp_path / name)


def test_roles():
    corpus = Corpus((Dialogue("1", (Turn("Doctor", "Hi"), Turn("Pat", "Ow"), Turn("Pat", "Oh"))),))
    assert corpus.find_role("doctor") == "Doctor"
    with pytest.raises(GreenroomError, match=r"'nurse'.*Pat \(2\), Doctor \(1\)"):
        corpus.find_role("nurse")
