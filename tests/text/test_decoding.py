import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom.errors import FileError
from greenroom.text import decoding
from greenroom.text.decoding import decode, read_lines, read_text, read_unicode

WESTERN = [
    "name,José\n",
    "A: It’s fine.\nB: “Really?”\n",
    "A: I’m\n",
    "question,answer\nHow much is it?,It costs £5.\n",
    "cost;5 €\n",
    "½ tablet, 5 µg\n",
    "Grüße, schön!\n",
    "¿Qué pasó, señor?\n",
    "a,b\nx,\xa0y\n",
]
RUSSIAN = "Врач: Что вас беспокоит?\nПациент: У меня болит голова.\n"
CHINESE = "医生: 你哪里不舒服？\n病人: 我头疼，已经三天了。\n"
POLISH = "Lekarz: Co się dzieje? Zażółć gęślą jaźń\nPacjent: Boli mnie głowa, źle się czuję."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_short_western_files(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(RUSSIAN, "cp1251"), (CHINESE, "gb18030"), (POLISH, "cp1250"), ("A: hello\n", "utf-16-le")],
)
def test_other_code_pages(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@given(
    st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_is_never_second_guessed(text, encoding):
    assert decode(text.encode(encoding), "f") == text


def test_text_that_mentions_an_encoding_is_not_in_it():
    assert decode("# coding: latin-1\nné".encode(), "f").endswith("né")


def test_line_ends():
    assert decode(b"a\r\nb\rc\n", "f") == "a\nb\nc\n"


def test_a_picture_is_refused():
    with pytest.raises(FileError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8, "f")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (path := tmp_path / "big.txt").write_bytes(b"x" * (2**20 + 1))
    with pytest.raises(FileError, match="more than 1 MB"):
        read_text(path, limit=2**20)


def test_a_huge_file_streams_and_names_a_bad_line(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "WHOLE_FILE", 4)
    (path := tmp_path / "huge.jsonl").write_bytes("\ufeffé\r\nb\n".encode() + b"\xe9\n")
    lines = read_lines(path)
    assert [next(lines), next(lines)] == ["é", "b"]
    with pytest.raises(FileError, match=r"huge.jsonl:3: .*UTF-8"):
        next(lines)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_unicode_format_takes_any_unicode_and_names_a_line_that_is_not(tmp_path, encoding):
    (path := tmp_path / "c.yaml").write_bytes("a: b\r\nname: Zoë".encode(encoding))
    assert read_unicode(path, limit=99) == "a: b\nname: Zoë"
    path.write_bytes("a: b\r\nname: Zoë".encode("cp1252"))
    with pytest.raises(FileError, match=r"c.yaml:2: .*UTF-8"):
        read_unicode(path, limit=99)
