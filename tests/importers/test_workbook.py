from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from greenroom import FileError
from greenroom.domain import read_domain
from greenroom.domain.schema import CharacterFile, Entry
from greenroom.importers import export_character, import_character, read_draft
from greenroom.importers.workbook import cells, write_character_workbook
from greenroom.loading import example_names, locate

CHARACTER = """
name: Ida
variables:
  trust: {start: 0}
topics:
  boat:
    facts:
      owner:
        hear: [Whose boat is it?]
        values:
          mine:
            say:
              - It is mine.
              - {text: "Mine, all right?", when: trust < 0}
          mayor: {truthful: false, say: The mayor's.}
        secret: {tell_when: offered(money), lie_when: always}
offers:
  money: {hear: I can pay., effect: {trust: +1}}
"""

PIECES = [
    "[when ",
    "[if x]",
    "[",
    "]",
    "\\",
    "n",
    "\\u0020",
    "\n",
    " ",
    ":",
    "=",
    '"',
    "no",
    "7",
    "é",
]
TEXT = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join).filter(str.strip)
NAME = st.sampled_from(["a", "back-pain", "no", "7", "é"])


def values_of(annotation):
    """Any value of a type in the schema, so that a new key is tested without being listed."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Annotated, Union, UnionType):
        return values_of(next(part for part in parts if part is not NoneType))
    if origin is Literal:
        return st.sampled_from(parts)
    if origin is list:
        return st.lists(values_of(parts[0]), min_size=1, max_size=2)
    if origin is dict:
        keys = NAME if parts[0] is str else values_of(parts[0])
        return st.dictionaries(keys, values_of(parts[1]), min_size=1, max_size=2)
    if isinstance(annotation, type) and issubclass(annotation, Entry):
        fields = annotation.model_fields
        every = {name: values_of(field.annotation) for name, field in fields.items()}
        needed = {name: every.pop(name) for name in fields if fields[name].is_required()}
        return st.fixed_dictionaries(needed, optional=every)
    whole = st.integers(-500, 500)
    simple = {str: TEXT, bool: st.booleans(), int: whole, float: st.floats(0, 1)}
    return (simple | {Any: TEXT | whole | st.booleans()})[annotation]


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(values_of(CharacterFile))
def test_any_document_survives_the_workbook(tmp_path_factory, document):
    write_character_workbook(document, path := tmp_path_factory.mktemp("book") / "c.xlsx")
    draft = read_draft(path)
    assert draft.notes == []
    # As JSON, so that the order of entries counts.
    before, after = (CharacterFile(**data).model_dump_json() for data in (document, draft.document))
    assert after == before


@settings(max_examples=300)
@given(st.fixed_dictionaries({"text": TEXT}, optional={"when": TEXT, "bml": TEXT}))
def test_any_line_survives_its_cell(line):
    assert cells.LINES.read(cells.LINES.write([line])) == [line if len(line) > 1 else line["text"]]


@pytest.mark.parametrize("name", example_names())
def test_the_examples_come_back_the_same(tmp_path, name):
    export_character(locate(name), tmp_path / "c.xlsx")
    done = import_character(tmp_path / "c.xlsx", tmp_path / "c.yaml")
    assert done.domain.spec.model_dump() == read_domain(locate(name)).spec.model_dump()


def test_a_list_too_long_for_a_cell_goes_on_below(tmp_path):
    document = {"claims": {"a": {"hear": [f"This is example {n}." for n in range(2500)]}}}
    write_character_workbook(document, tmp_path / "c.xlsx")
    assert read_draft(tmp_path / "c.xlsx").document == document


@pytest.mark.parametrize("keep", [False, True])
def test_included_files_and_recordings_are_found_from_another_folder(tmp_path, keep):
    (tmp_path / "own/shared").mkdir(parents=True)
    (tmp_path / "own/shared/hi.ogg").touch()
    (tmp_path / "own/shared/s.yaml").write_text("goals: {g: {say: {text: Hi, media: hi.ogg}}}")
    (tmp_path / "own/c.yaml").write_text("name: Ida\ninclude: shared/s.yaml")
    export_character(tmp_path / "own/c.yaml", tmp_path / "books/c.xlsx", keep_includes=keep)
    (tmp_path / "new").mkdir()
    done = import_character(tmp_path / "books/c.xlsx", tmp_path / "new/c.yaml")
    assert (
        done.domain.character_acts["goal:g"].lines[0].media.samefile(tmp_path / "own/shared/hi.ogg")
    )
    assert ("include" in (tmp_path / "new/c.yaml").read_text()) == keep


@pytest.fixture
def edited(tmp_path):
    """Import the workbook after changing cells, each given as (sheet, row, heading, value)."""
    (tmp_path / "ida.yaml").write_text(CHARACTER)
    export_character(tmp_path / "ida.yaml", path := tmp_path / "ida.xlsx")

    def run(*changes, alter=lambda book: None):
        book = openpyxl.load_workbook(path)
        for name, row, heading, value in changes:
            column = [cell.value for cell in book[name][2]].index(heading) + 1
            book[name].cell(row, column).value = value
        alter(book)
        book.save(path)
        return import_character(path, tmp_path / "new.yaml").domain.spec

    return run


def test_an_author_adds_a_fact(edited):
    spec = edited(
        ("Facts", 5, "fact", "length"),
        ("Facts", 5, "say", "[sighs] Nine.\n[If trust > 0] Nine metres."),
        ("Facts", 5, "worth", 2.5),
        ("Facts", 5, "volunteer", False),
        ("Facts", 5, "effect", "trust -1"),
        alter=lambda book: setattr(book["Facts"], "sheet_state", "hidden"),
    )
    fact = spec.topics["boat"].facts["length"]
    assert [(line.when, line.text) for line in fact.say] == [
        (None, "[sighs] Nine."),
        ("trust > 0", "Nine metres."),
    ]
    assert (fact.worth, fact.volunteer, fact.effect) == (2.5, False, {"trust": -1})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("Facts", 3, "secret tell when", "offered(mony)"), r"'Facts', row 3: .*'money'"),
        (("Facts", 3, "secret tell when", None), r"'Facts', row 3: .*tell_when"),
        (("Facts", 2, "secret lie when", "secret lie wen"), r"row 3: .*mean 'secret lie when'"),
        (("Facts", 3, "topic", "baot"), r"'Facts', row 3: .*mean 'boat'"),
        (("Values", 4, "value", "mine"), r"'Values', row 4: 'mine' is already in row 3"),
        (("Values", 4, "value", None), r"'Values', row 4: .*empty"),
        (("Values", 4, "value", "the mayor"), r"'Values', row 4: .*'the-mayor'"),
        (("Values", 4, "truthful", "maybe"), r"'Values', row 4: .*neither yes nor no"),
        (("Values", 3, "say", "[wen trust < 0] Mine."), r"'Values', row 3: .*\[when"),
        (("Values", 3, "say", "A.\n[when trst < 0] B."), r"'Values', row 3: .*'trust'"),
        (("Offers", 3, "effect", "trust: high"), r"'Offers', row 3: .*cannot be high"),
        (("Character", 4, "setting", "nmae"), r"'Character', row 4: .*mean 'name'"),
    ],
)
def test_mistakes_are_reported_by_sheet_and_row(edited, tmp_path, change, words):
    with pytest.raises(FileError, match=words):
        edited(change)
    assert not (tmp_path / "new.yaml").exists()


def test_a_renamed_sheet_is_not_passed_over(edited):
    with pytest.raises(FileError, match=r"Sheet 'Ofers'.*mean 'Offers'"):
        edited(alter=lambda book: setattr(book["Offers"], "title", "Ofers"))


def test_the_commands(cli, tmp_path):
    (tmp_path / "ida.yaml").write_text(CHARACTER)
    assert "Wrote ida.xlsx" in cli("export", "ida.yaml").stdout
    assert "already exists" in cli("export", "ida.yaml").stderr
    assert "1 fact," in cli("import", "ida.xlsx", "-o", "back.yaml").stdout


def test_a_sheet_of_the_authors_own_is_left_out_with_a_warning(tmp_path):
    write_character_workbook({"name": "Ida"}, path := tmp_path / "c.xlsx")
    book = openpyxl.load_workbook(path)
    book.create_sheet("Read me", 0).append(["For the autumn class."])
    book.save(path)
    (note,) = import_character(path, tmp_path / "c.yaml").notes
    assert "'Read me'" in note.message


def test_rows_are_high_enough_to_show_their_lists(tmp_path):
    document = {"claims": {"a": {"hear": ["One."]}, "b": {"hear": ["One.", "Two.", "Three."]}}}
    write_character_workbook(document, tmp_path / "c.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "c.xlsx")["Claims"].row_dimensions
    assert rows[3].height < 30 and rows[4].height >= 45
