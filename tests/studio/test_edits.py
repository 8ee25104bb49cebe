import codecs

import pytest

from greenroom.hosting.refusals import Conflict, Refusal
from greenroom.studio.edits import at
from greenroom.studio.project import Snapshot
from greenroom.studio.rehearsal import Talk

SMALL = """\
name: Ada
variables:
  trust: {start: 0}
topics:
  van:
    facts:
      colour:   # seen at dusk
        hear: What colour was it?
        say: White.
      driver:
        hear:
          - Who drove?
          - Who was at the wheel?
        say: My brother.
        secret:
          tell_when: offered(trust) and (trust >= 1) or told(van.colour)
          otherwise: {elicit: trust}
  yard:
offers:
  trust:
    hear: You can trust me.
    effect: {trust: +1}
"""
COLOUR, DRIVER = (("topics", "van", "facts", name) for name in ("colour", "driver"))


@pytest.fixture
def file(write):
    return write("keeper.yaml", SMALL)


def reply(studio, text):
    return studio.rehearse("keeper", Talk(said=[text]))["turns"][0]["reply"]


def test_an_edit_is_in_the_file_and_in_the_rehearsal(studio, edit, file):
    edit(keys=(*COLOUR, "say", 0, "text"), was="White.", value="Blue: navy, even.")
    assert file.read_text() == SMALL.replace("White.", "'Blue: navy, even.'")
    assert reply(studio, "What colour was it?") == "Blue: navy, even."


def test_another_programs_edit_is_kept_and_never_overwritten(edit, file):
    file.write_text(SMALL.replace("White.", "Red.") + "# mine\n")
    edit(keys=("name",), was="Ada", value="Ida")
    with pytest.raises(Conflict, match="It now reads: “Red"):
        edit(keys=(*COLOUR, "say", 0, "text"), was="White.", value="Blue.")
    assert file.read_text() == SMALL.replace("White.", "Red.").replace("Ada", "Ida") + "# mine\n"
    edit(keys=(*COLOUR, "say", 0, "text"), was="White.", value="Blue.", force=True)
    assert "Blue." in file.read_text()


def test_an_edit_to_a_deleted_entry_does_not_bring_it_back(edit, file):
    with pytest.raises(Conflict, match="removed"):
        edit(do="add", keys=("topics", "van", "facts", "gone", "hear"), value=["Well?"])
    assert file.read_text() == SMALL


def test_a_change_just_before_the_write_is_noticed(studio, file):
    before = Snapshot.of(file)
    file.write_text("name: Theirs\n")
    with pytest.raises(Conflict):
        studio.project.write(before, b"name: Mine\n")
    assert [path.read_text() for path in file.parent.iterdir()] == ["name: Theirs\n"]


def test_undo_restores_the_very_bytes_unless_the_file_has_moved_on(studio, edit, file):
    bench = studio.bench("keeper")
    first = bench.draft()
    second = edit(keys=COLOUR, was=at(first.document, COLOUR))
    bench.revert(second.snapshot.revision, first.snapshot.revision)
    assert file.read_text() == SMALL
    file.write_text(SMALL + "# mine\n")
    with pytest.raises(Conflict):
        bench.revert(first.snapshot.revision, second.snapshot.revision)


def test_line_ends_the_byte_order_mark_and_permissions_stay(edit, file):
    windows = codecs.BOM_UTF8 + SMALL.replace("\n", "\r\n").encode()
    file.write_bytes(windows)
    file.chmod(0o640)
    edit(keys=("name",), was="Ada", value="Ida")
    assert file.read_bytes() == windows.replace(b"Ada", b"Ida")
    assert file.stat().st_mode & 0o777 == 0o640


def test_renaming_follows_references_and_leaves_namesakes_alone(edit, file):
    edit(do="rename", keys=("variables", "trust"), name="Good will")
    edit(do="rename", keys=("offers", "trust"), name="Promise")
    draft = edit(do="rename", keys=("topics", "van"), name="Truck")
    assert draft.problems == ()
    assert "offered(promise) and (good-will >= 1) or told(truck.colour)" in file.read_text()


def test_a_fact_moves_to_another_topic_with_its_comments(edit, file):
    draft = edit(do="move", keys=COLOUR, name="yard")
    assert (draft.problems, list(draft.domain.facts)) == ((), ["van.driver", "yard.colour"])
    assert "  yard:\n    facts:\n      colour:   # seen at dusk\n" in file.read_text()


def test_teaching_takes_the_example_from_the_act_that_had_it(studio, edit, file):
    draft = edit(do="teach", name="whq:van.colour", value=["who was at the  WHEEL"])
    assert draft.domain.player_acts["whq:van.driver"].examples == ("Who drove?",)
    assert reply(studio, "Who was at the wheel?") == "White."


def test_an_invalid_draft_is_saved_and_the_last_good_one_still_talks(studio, edit, file):
    offers = studio.bench("keeper").draft().document["offers"]
    edit(keys=("offers",), was=offers)
    view = studio.view("keeper")
    assert not view["loads"] and "offers" not in view["document"]
    assert (*DRIVER, "secret", "tell_when") in [problem["keys"] for problem in view["problems"]]
    assert reply(studio, "What colour was it?") == "White."


@pytest.mark.parametrize(
    "fields",
    [
        {"keys": (*COLOUR, "worth"), "value": -1},
        {"keys": ("nonsense",), "value": 1},
        {"keys": (), "value": 1},
        {"keys": ("name", "deeper", 3), "value": 1},
        {"do": "add", "keys": (*COLOUR, "hear"), "value": ["x" * 20_001]},
        {"do": "add", "keys": (*COLOUR, "hear"), "value": 3},
        {"do": "create", "keys": ("topics",), "name": "???"},
        {"do": "move", "keys": ("name",), "value": 0, "name": "yard"},
        {"do": "teach", "name": "whq:nothing", "value": ["Hm?"]},
    ],
)
def test_a_senseless_edit_is_refused_and_changes_nothing(edit, file, fields):
    with pytest.raises(Refusal):
        edit(**fields)
    assert file.read_text() == SMALL


def test_what_a_character_includes_is_added_to_but_never_copied_or_changed(edit, write):
    shared = write("shared.yaml", SMALL)
    file = write("keeper.yaml", "name: Bo\ninclude: shared.yaml\n")
    edit(do="add", keys=(*DRIVER, "hear"), value=["Who had the keys?"])
    draft = edit(keys=(*DRIVER, "secret", "lie_when"), value="always")
    assert at(draft.document, (*DRIVER, "hear"))[1:] == [
        "Who was at the wheel?",
        "Who had the keys?",
    ]
    assert at(draft.document, (*DRIVER, "secret", "otherwise")) == {"elicit": "trust"}
    assert "Who drove?" not in file.read_text()
    for keys in (COLOUR, (*DRIVER, "hear", 0), ("topics", "van")):
        with pytest.raises(Refusal, match=r"shared\.yaml"):
            edit(keys=keys, was=at(draft.document, keys))
    assert shared.read_text() == SMALL


def test_the_reasons_are_in_plain_words(studio, file):
    [act] = studio.rehearse("keeper", Talk(said=["Who drove?"]))["turns"][0]["acts"]
    assert act["reason"] == (
        "The secret is kept until (the player has made the offer “trust” and trust is at least 1) "
        "or the player has learned the truth about “colour”. The character angles for “trust”."
    )


def test_findings_are_in_the_words_of_the_forms(studio, edit, file):
    edit(keys=(*DRIVER, "secret", "lie_when"), value="trust > 500")
    edit(do="add", keys=(*COLOUR, "hear"), value=["Who drove?"])
    found = " ".join(" ".join(each["plain"]) for each in studio.checkup("keeper")["problems"])
    assert "is an example of both “driver” and “colour”." in found
    assert not [syntax for syntax in ("van.", "whq", "_when", "`", "(line") if syntax in found]


def test_a_large_character_follows_an_edit_at_once_and_is_then_fitted_exactly(studio, edit):
    id, said = studio.starter().template("patient").stem, "Has the budgie been poorly?"

    def rehearsed(exact):
        found = studio.rehearse(id, Talk(said=[said], exact=exact))
        return found["exact"], found["turns"][0]["heard"]

    assert rehearsed(False)[1] != ["whq:complaint.onset"]
    edit(id, do="teach", name="whq:complaint.onset", value=[said])
    assert rehearsed(False) == (False, ["whq:complaint.onset"])
    assert rehearsed(True) == rehearsed(False) == (True, ["whq:complaint.onset"])


def test_a_setting_that_is_put_back_leaves_no_trace(edit, file):
    edit(keys=("grounding", "clarify"), value=False)
    edit(keys=("grounding", "clarify"), was=False)
    assert file.read_text() == SMALL
