import difflib
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.domain.source import read_source
from greenroom.hosting.refusals import Refusal
from greenroom.importers.templates import templates
from greenroom.studio.edits import at
from greenroom.studio.patching import rewrite

TEXT = """\
# About the file
name: Zoë 😀   # beside the name
scene: >
  A first line of the scene,
  and a second one.

variables:
  trust: {start: 0,   max: +2}
  empty:
topics:
  # above the first
  one:
    hear: Alone.  # beside the text
    say: [Yes?, "No, never"]

  # above the second
  two:
    hear:         # beside the list
    - First.
    # above an item
    - 'Second.'   # beside an item
    say:
      - text: Wrapped over
          two lines.
        when: always
      - |
        Kept
        apart.
# The end
"""


def read(text):
    return read_source(Path("x.yaml"), text).data


def changed(text, keys, value):
    new = json.loads(json.dumps(read(text)))
    holder = at(new, keys[:-1])
    if value is None:
        del holder[keys[-1]]
    else:
        holder[keys[-1]] = value
    return rewrite(text, read(text), new)


def diff(before, after):
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return [line for line in lines if line[0] in "+-"]


def leaves(data, keys=()):
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*keys, key)
        if isinstance(item, dict | list):
            yield from leaves(item, (*keys, key))


@pytest.mark.parametrize(
    ("keys", "value", "line"),
    [
        (("name",), "Note: #1", "name: 'Note: #1'   # beside the name"),
        (("scene",), "A first line of the scene, and a last one.\n", "  and a last one."),
        (("variables", "trust", "start"), 1, "  trust: {start: 1,   max: +2}"),
        (("topics", "one", "hear"), "no", '    hear: "no"  # beside the text'),
        (("topics", "one", "say", 0), "Well, yes", '    say: ["Well, yes", "No, never"]'),
        (("topics", "two", "hear", 1), "42", '    - "42"   # beside an item'),
        (("topics", "two", "say", 0, "text"), "Wrapped over 2 lines.", "          2 lines."),
    ],
)
def test_one_field_is_one_line(keys, value, line):
    removed, added = sorted(diff(TEXT, changed(TEXT, keys, value)), reverse=True)
    assert (removed[0], added) == ("-", f"+ {line}")


def test_an_item_joins_its_list_at_the_lists_own_indentation():
    after = changed(TEXT, ("topics", "two", "hear"), ["First.", "Second.", "Third."])
    assert diff(TEXT, after) == ["+     - Third."]


def test_a_removed_item_takes_only_its_own_line():
    assert diff(TEXT, changed(TEXT, ("topics", "two", "hear", 0), None)) == ["-     - First."]


def test_a_moved_or_renamed_entry_keeps_its_text():
    old = read(TEXT)
    one, two = old["topics"].values()
    swapped = rewrite(TEXT, old, old | {"topics": {"two": two, "one": one}})
    assert list(read(swapped)["topics"]) == ["two", "one"]
    assert sorted(swapped.split()) == sorted(TEXT.split())
    renamed = rewrite(TEXT, old, old | {"topics": {"1": one, "two": two}})
    assert diff(TEXT, renamed) == ["-   one:", '+   "1":']


def test_a_change_that_an_alias_would_spread_is_refused():
    with pytest.raises(Refusal, match="refer to this one"):
        changed("a: &shared\n  - One.\nb: *shared\n", ("a", 0), "Two.")


def test_every_text_of_the_starter_can_be_changed_in_one_line():
    text = templates()["starter"].read_text(encoding="utf-8")
    data = read(text)
    for keys in leaves(data):
        if isinstance(value := at(data, keys), str):
            assert len(diff(text, changed(text, keys, f"So {value}"))) == 2, keys


texts = st.text(st.characters(exclude_categories=["Cs"]), max_size=12) | st.sampled_from(
    ["yes", "1.5", "a: b", "- x", "x #y", "*a", "", " lead", "one\ntwo", "{a}", "~", "it's", "? x"]
)
values = st.recursive(
    texts | st.integers(-9, 9) | st.booleans(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "no", "7"]), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=200)
@given(st.sampled_from(list(leaves(read(TEXT)))), st.none() | values)
def test_any_change_reads_back_and_keeps_the_comments_outside_it(keys, value):
    after = changed(TEXT, keys, value)
    if value is not None:
        assert json.dumps(at(read(after), keys)) == json.dumps(value)
    kept = ["# About the file", "# The end"]
    if keys[0] != "topics":
        kept = [c for c in re.findall("#.*", TEXT) if keys != ("name",) or "name" not in c]
    assert [comment for comment in kept if comment not in after] == []
