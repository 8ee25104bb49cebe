import json

import pytest

import greenroom
from greenroom import FileError
from greenroom.importers import import_character

SHEET = """question,answer
When were you born?,1960-08-10 00:00:00
What is your date of birth?,1960-08-10 00:00:00
Do you smoke?,no
How old are you?,42
What do you do?,"Listen: I fix cars, #1 in town."
what do you do,I go fishing.
"""


@pytest.fixture
def imported(tmp_path):
    def run(text, name="pat.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return import_character(tmp_path / name, tmp_path / "pat.yaml")

    return run


def facts(done):
    topics = done.domain.spec.topics.values()
    return [(f.hear, [line.text for line in f.say]) for t in topics for f in t.facts.values()]


def test_answers_are_spoken_verbatim_every_time(imported, tmp_path):
    imported(SHEET)
    conversation = greenroom.load(tmp_path / "pat.yaml").start(seed=0)
    asked = ["When were you born?", "Do you smoke?", "How old are you?", "How old are you?"]
    assert [conversation.say(q).text for q in asked] == ["1960-08-10 00:00:00", "no", "42", "42"]


def test_rows_with_one_answer_are_one_fact_with_a_readable_name(imported):
    done = imported(SHEET)
    assert len(facts(done)) == 5
    assert facts(done)[0][0] == ["When were you born?", "What is your date of birth?"]
    assert {"general.smoke", "general.how-old"} < done.domain.facts.keys()


def test_a_question_under_two_answers_is_a_warning_with_its_lines(imported):
    (note,) = imported(SHEET).notes
    assert note.severity == "warning"
    assert "(line 6)" in note.message and "(line 7)" in note.message


@pytest.mark.parametrize(
    "text",
    [
        "Topics,Question,text,P1,P2\r,Who?,Ann.,Your name?,Called what?\r",
        "id,question,paraphrases,answer\n7,Who?,Your name?|Called what?|,Ann.\n",
        'Q;A;Other questions\nWho?;Ann.;"Your name?\nCalled what?"\n',
        "Who?,Ann.\nYour name?,Ann.\nCalled what?,Ann.\n",
        "Ann.,Who?\nAnn.,Your name?\nAnn.,Called what?\n",
    ],
)
def test_sheet_shapes(imported, text):
    assert facts(imported(text)) == [(["Who?", "Your name?", "Called what?"], ["Ann."])]


def test_qna_maker(imported):
    done = imported(
        "Question\tAnswer\tSource\tMetadata\tIsContextOnly\tPrompts\n"
        'Reset\t"Hold" it.\\nLet go.\tkb\t\tTrue\t[{"qnaId":2}]\nMenu\t\tkb\t\tFalse\t[]\n',
        "kb.tsv",
    )
    assert facts(done) == [(["Reset"], ['"Hold" it.\nLet go.'])]
    assert [(n.code, n.line) for n in done.notes] == [
        ("context", 2),
        ("no-answer", 3),
        ("left-out", None),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("question,anwser\nWho?,Ann.\n", "No column is headed 'answer'"),
        ("question,answer\nWho?,Ann, a nurse.\n", r"csv:2: .*more cells"),
        ("question,answer\n", "No question"),
    ],
)
def test_a_bad_sheet_writes_nothing(imported, tmp_path, text, words):
    with pytest.raises(FileError, match=words):
        imported(text)
    assert not (tmp_path / "pat.yaml").exists()


def test_the_command_replaces_a_file_only_when_asked(cli, tmp_path):
    (tmp_path / "pat.csv").write_text(SHEET)
    (tmp_path / "mine.yaml").write_text("my work")
    refused = cli("import", "pat.csv", "-o", "mine.yaml")
    assert refused.returncode and "--force" in refused.stderr
    assert (tmp_path / "mine.yaml").read_text() == "my work"
    report = json.loads(cli("import", "pat.csv", "-o", "mine.yaml", "--force", "--json").stdout)
    assert (report["facts"], report["examples"], report["warnings"][0]["line"]) == (5, 6, 6)


SECRETS = """question,answer,Unlocked by,Lie,Hint
Where does it hurt?,My back.,,,
Do you drink?,A bottle a night.,This stays between us.|I will not judge you.,Never.,
How much wine do you have?,A bottle a night.,,,
Are you safe at home?,He pushed me.,this stays between us,,Who will hear of this?
"""


def test_a_sheet_with_secrets(imported, tmp_path):
    done = imported(SECRETS)
    assert done.counts()["secrets"] == 2
    assert [(note.code, note.line) for note in done.notes] == [("secret", 4)]
    say = greenroom.load(tmp_path / "pat.yaml").start(seed=0).say
    assert say("How much wine do you have?").text == "Never."
    say("I will not judge you.")
    assert say("Do you drink?").text == "A bottle a night."
    assert say("Are you safe at home?").text == "Who will hear of this?"
    assert say("This stays between us.").text.endswith("He pushed me.")


def test_secrets_with_one_answer_keep_their_own_lies(imported, tmp_path):
    imported("q,a,unlocked by,lie\nSmoke?,Yes.,Trust me.,I quit.\nDrink?,Yes.,Trust me.,Only tea.")
    say = greenroom.load(tmp_path / "pat.yaml").start(seed=0).say
    assert [say("Smoke?").text, say("Drink?").text] == ["I quit.", "Only tea."]


@pytest.mark.parametrize("heading", ["secret", "lie", "unlockd by"])
def test_a_half_made_secret_is_not_told_freely(imported, tmp_path, heading):
    with pytest.raises(FileError, match="'unlocked by'"):
        imported(f"question,answer,{heading}\nDo you drink?,A bottle a night.,yes\n")
    assert not (tmp_path / "pat.yaml").exists()


def test_further_topics_are_listed_as_left_out(imported):
    done = imported('topic,q,a\n"Home, Work",Who?,Ann.\n')
    assert (list(done.domain.topics), [note.line for note in done.notes]) == (["home"], [2])


def test_facts_take_their_names_from_any_row_of_the_answer(imported):
    done = imported("Fact,q,a\n,When?,On Monday.\nOnset,Since when?,On Monday.\n,Who drove?,Ann.\n")
    assert list(done.domain.spec.topics["general"].facts) == ["onset", "who-drove"]


def test_the_reply_to_the_unlocking_words_is_the_authors(imported, tmp_path):
    imported("q,a,unlocked by,when unlocked\nSmoke?,Yes.,Trust me.,Bless you.\n")
    assert greenroom.load(tmp_path / "pat.yaml").start().say("Trust me.").text == "Bless you."


def test_points_become_the_worth_of_facts(imported):
    done = imported("q;a;Marks\nWhen?;Monday.;2,5\nWho?;Ann.;0\nWhere?;Home.;\nAnd who?;Ann.;\n")
    facts = done.domain.spec.topics["general"].facts
    assert [fact.worth for fact in facts.values()] == [2.5, 0, 1]


@pytest.mark.parametrize(("points", "cause"), [("-1", "negative"), ("two", "not a number")])
def test_bad_points_are_named_with_their_row(imported, points, cause):
    with pytest.raises(FileError, match=f":3: .*{cause}"):
        imported(f"q,a,points\nWhen?,Monday.,1\nWho?,Ann.,{points}\n")
