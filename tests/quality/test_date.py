import json

import pytest

from greenroom import GreenroomError
from greenroom.corpus import Dialogue, Turn, read_corpus, write_corpus
from greenroom.loading import load_manager
from greenroom.quality.date import scheme
from greenroom.quality.date.accuracy import Tally
from greenroom.quality.date.english import english_tags
from greenroom.quality.date.taggers import LearnedTagger, PatternTagger, read_patterns
from tests.quality.desk import desk, talk


@pytest.mark.parametrize(
    ("act", "tags"),
    {
        "whq:van.driver": "about-task:request-info:van",
        "yes assert-lie:van.driver=x": "about-task:present-info:meta about-task:present-info:van",
        "request-repair": "about-communication:apology:meta",
        "Hotel-NoOffer": "about-task:apology:hotel",
        "utter_ask_name": "about-task:request-info:utter-name",
        "CONFIRM": "about-communication:explicit-confirm:meta",
        "about-task:offer:hotel": "about-task:offer:hotel",
        "sd": "",
    }.items(),
)
def test_acts_map_to_date(act, tags):
    assert " ".join(map(str, scheme.tags_of(act))) == tags


def test_every_type_of_act_that_a_character_has_is_mapped(lock_keeper):
    domain = load_manager(lock_keeper).domain
    kinds = {id.partition(":")[0] for id in (*domain.player_acts, *domain.character_acts)}
    assert kinds <= scheme._OURS.keys()


@pytest.mark.parametrize(
    ("text", "speech_acts"),
    {
        "Sorry, I didn’t catch that. Where to?": ["apology"],
        "There are no seats. Which day suits you?": ["apology", "request-info"],
        "This is the highest deck.": ["present-info"],
        " ": [],
    }.items(),
)
def test_english_cues(text, speech_acts):
    assert [tag.speech_act for tag in english_tags(text)] == speech_acts


def test_patterns_match_with_names_and_numbers_masked():
    cities = {"Ayr": "city", "Fort William": "city"}
    tagger = PatternTagger([("To Ayr on Monday at 9:15?", "confirm")], cities)
    assert tagger.match("to fort william on Friday at 11?") == "confirm"
    assert tagger.match("Ayr is lovely") is None


def test_the_contextual_pass_labels_what_no_pattern_fits():
    known = talk("", ("Hello", "open"), "", ("Your name?", "ask"), "", ("Bye", "close"))
    new = talk("hi", "Hello", "a ticket", "And who might you be", "Ann", "Bye")
    assert PatternTagger.learn([known]).label(new) == [None, "open", None, "ask", None, "close"]
    run_on = Dialogue("", (Turn("s", "Hello"), Turn("s", "and a warm welcome"), Turn("u", "hm")))
    assert PatternTagger([("Hello", "open")]).label(run_on) == ["open", "open", None]


def test_a_learned_tagger_generalises_and_does_not_read_acts():
    tagger, tally = LearnedTagger.learn(desk(20)), Tally()
    new = talk(("So when does it leave?", "whq:time"), ("It leaves at ten.", "wrong"))
    assert list(tally.tag([new], tagger)) == [new]
    assert tagger.label(new) == ["whq:time", "assert:time"]
    assert tally.accuracy == 0.5


def test_a_mistyped_tag_is_named(tmp_path):
    (path := tmp_path / "p.csv").write_text(
        "text,speech act,domain\nHi,opening,task\nOh,oops,task\n"
    )
    with pytest.raises(GreenroomError, match=r"p\.csv:3: .*'oops' is not a DATE speech act"):
        read_patterns(path)


def test_the_command_fills_in_missing_acts(cli, tmp_path):
    write_corpus([talk(("hi", "greeting"), "Off to Oban?")], tmp_path / "log.jsonl")
    (tmp_path / "p.csv").write_text(
        "Text;Speech act;Domain;Task\nOff to Ayr?;Explicit confirm;Communication;to\n"
    )
    (tmp_path / "e.csv").write_text("name,kind\nAyr,city\nOban,city\n")
    options = ("--patterns", "p.csv", "--entities", "e.csv", "-o", "out.jsonl", "--json")
    assert json.loads(cli("quality", "tag", "log.jsonl", *options).stdout)["labelled"] == 1
    acts = [turn.act for turn in read_corpus(tmp_path / "out.jsonl")[0].turns]
    assert acts == ["greeting", "about-communication:explicit-confirm:to"]
