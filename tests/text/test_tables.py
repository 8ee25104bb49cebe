import csv
import datetime
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.errors import FileError, GreenroomError
from greenroom.text.containers import open_zip, read_xml
from greenroom.text.numbers import parse_number
from greenroom.text.tables import read_table, write_table

COLUMNS = {"name": ["who"], "score": ["points"]}


@pytest.fixture
def table(tmp_path):
    def read(text, columns=COLUMNS):
        (path := tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return read_table(path, columns)

    return read


@pytest.mark.parametrize(
    "text",
    [
        'name,score\n"Ann, RN",1.5\nBo,2\n',
        "Scores, spring\n\nNAME;Score\nAnn, RN;1,5\n;\nBo;2\n",
        "Points\tWho\n1.5\tAnn, RN\n2\tBo\n",
        'name, score\n"Ann, RN", "1,5"\nBo, 2\n',
        "sep=|\nname|score\nAnn, RN|1.5\nname|score\nBo|2",
    ],
)
def test_a_table_as_people_save_it(table, text):
    assert [(r["name"], r.number("score")) for r in table(text)] == [("Ann, RN", 1.5), ("Bo", 2)]


def test_a_table_with_unknown_columns(table):
    found = table("Study one;;\nkappa;turns;joy\n0,5;10;3\n0,25;12;4\n0,75;9;1\n", None)
    assert found.header == ["kappa", "turns", "joy"]
    assert [record.number("kappa") for record in found] == [0.5, 0.25, 0.75]


def test_lines_count_breaks_within_cells(table):
    assert [r.line for r in table('name,score\n"a\nb",1\n\nc,2\n')] == [2, 5]


def test_quotation_marks_in_tsv_may_be_plain_text(table):
    assert [r["name"] for r in table('name\tscore\n"Bo" Ek\t1\n')] == ['"Bo" Ek']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name,score\nAnn,1\n"Bo,2\nCy,3\n', r"t.csv:3: .*quotation mark"),
        ("name,score\nAnn, RN,1\n", r"t.csv:2: .*more cells"),
        ("name,grade\nAnn,1\n", r"t.csv:1: .*'score'.*'grade'"),
        ("name,score\nAnn,high\n", r"t.csv:2: .*'high' is not a number"),
        ('name,score\nAnn,"1,234"\n', r"t.csv:2: .*could mean 1.234 or 1234"),
        ("", "no rows"),
    ],
)
def test_mistakes_name_their_line(table, text, message):
    with pytest.raises(FileError, match=message):
        [record.number("score") for record in table(text)]


def test_a_column_settles_its_own_decimal_mark(table):
    found = table('name,score\nAnn,"1,234"\nBo,"0,5"\n')
    assert [record.number("score") for record in found] == [1.234, 0.5]


@pytest.mark.parametrize(
    ("text", "value"),
    {"1.234,5": 1234.5, "1,234.5": 1234.5, "1 234,5": 1234.5, "−2": -2, "40%": 0.4}.items(),
)
def test_numbers(text, value):
    assert parse_number(text) == value


def test_workbook_cells_become_the_text_that_was_seen(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Title"], [], ["Who", "Points"], ["a", 42], ["b", datetime.date(1960, 8, 10)]]:
        book.active.append(row)
    book.active.append(["c"])
    book.active.merge_cells("B5:B6")
    book.save(path := tmp_path / "t.xlsx")
    rows = [(record.line, record["score"]) for record in read_table(path, COLUMNS)]
    assert rows == [(4, "42"), (5, "1960-08-10"), (6, "1960-08-10")]


def test_a_stray_far_cell_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "name", "x"
    book.save(path := tmp_path / "t.xlsx")
    with pytest.raises(FileError, match="column XFD"):
        read_table(path)


def test_text_under_a_workbooks_name_is_refused(tmp_path):
    (path := tmp_path / "t.xlsx").write_text("name,score")
    with pytest.raises(FileError, match="damaged"):
        read_table(path)


PIECES = [
    "=",
    "+",
    "-",
    "@",
    "'",
    '"',
    ",",
    ";",
    "\t",
    "\r",
    "\n",
    " ",
    "_x000D_",
    "_",
    "\0",
    "é",
    "1",
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@settings(max_examples=25)
@given(st.lists(st.tuples(TEXT, st.floats(allow_nan=False, allow_infinity=False)), max_size=20))
def test_our_own_files_round_trip(tmp_path_factory, suffix, rows):
    path = tmp_path_factory.mktemp("table") / f"t{suffix}"
    write_table(path, ["name", "score"], rows)
    assert [(r.raw("name"), r.number("score")) for r in read_table(path, COLUMNS)] == rows


def test_text_is_never_a_formula(tmp_path):
    rows = [["=1+1", -2], ["@SUM(A1)", 1], [" +1", 1]]
    write_table(tmp_path / "t.csv", ["name", "score"], rows)
    write_table(tmp_path / "t.xlsx", ["name", "score"], rows)
    written = list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))
    assert written[1:] == [["'=1+1", "-2"], ["'@SUM(A1)", "1"], ["' +1", "1"]]
    cell = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "t.xlsx").write_text("old")
    with pytest.raises(GreenroomError, match="32,767"):
        write_table(path, ["name"], [["x" * 40_000]])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_archive_is_measured_unpacked(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", bytes(2**21))
    with pytest.raises(FileError, match="more than 1 MB"), open_zip(path, limit=2**20):
        pass


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("<a>" * 200, "nested"),
        ("<a>\n<b>\n</a>", r"a.xml:3: .*mismatched tag"),
    ],
)
def test_xml_limits(tmp_path, text, message):
    (path := tmp_path / "a.xml").write_text(text)
    with pytest.raises(FileError, match=message):
        read_xml(path, limit=2**20)


def test_no_formula_appears_where_semicolons_separate_cells(tmp_path):
    write_table(path := tmp_path / "t.csv", ["said"], [[text := "a;=1+1\n@b;'=c"]])
    assert "a;'=1+1\n'@b;''=c" in path.read_text("utf-8")
    assert [record["said"] for record in read_table(path)] == [text]
