import re

import lemminflect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.errors import FileError
from greenroom.wording import lexicon
from greenroom.wording.corpora import load_realizer
from greenroom.wording.graphs import parse_graphs
from greenroom.wording.learning import learn_weights
from greenroom.wording.ngrams import train_model
from greenroom.wording.realizer import Realizer, builtin_realizer
from greenroom.wording.tokens import tokenize


def meaning(text):
    return parse_graphs(text)[0].meaning


def said(text, realizer=None, **options):
    return (realizer or builtin_realizer()).realize(meaning(text), **options)[0].text


@pytest.mark.parametrize(
    ("graph", "sentence"),
    [
        ("(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))", "The boy wants to go."),
        ("(o / open-01 :mode imperative :polarity - :ARG1 (d / door))", "Don't open the door."),
        ("(l / live-01 :ARG0 (y / you) :location (a / amr-unknown))", "Where do you live?"),
        (
            "(d / drive-01 :ARG0 (a / amr-unknown) :ARG1 (v / van) :tense past)",
            "Who drove the van?",
        ),
        (
            "(s / see-01 :mode interrogative :ARG0 (s2 / she) :ARG1 (i / i) :tense present)",
            "Does she see me?",
        ),
        ("(p / possible-01 :polarity - :ARG1 (g / go-02 :ARG0 (b / boy)))", "The boy cannot go."),
        ("(o / obligate-01 :ARG2 (g / go-02 :ARG0 (b / boy) :polarity -))", "The boy must not go."),
        (
            "(s / sleep-01 :ARG0 (c / child :quant 3) :time (y / yesterday))",
            "Three children slept yesterday.",
        ),
        (
            "(h / have-03 :ARG0 (y / you) :ARG1 (c / child :quant (a / amr-unknown)))",
            "How many children do you have?",
        ),
        (
            "(h / have-degree-91 :ARG1 (g / girl) :ARG2 (t / tall) :ARG3 (m / more) "
            ":ARG4 (b / boy))",
            "The girl is taller than the boy.",
        ),
        ("(e / engineer :domain (i / i) :tense present)", "I am an engineer."),
        ("(h / hurt-01 :ARG0 (h2 / he) :ARG1 h2 :tense past)", "He hurt himself."),
        (
            '(c / come-01 :ARG1 (p / person :name (n / name :op1 "McKay")) :tense past)',
            "McKay came.",
        ),
    ],
)
def test_known_sentences(graph, sentence):
    assert said(graph) == sentence


def test_the_tables_agree_with_the_library():
    for lemma in ("go", "swim", "stop", "try", "put", "watch"):
        tags = ("VB", "VBD", "VBN", "VBG", "VBZ")
        assert lexicon.verb(lemma) == tuple(lemminflect.getInflection(lemma, t)[0] for t in tags)
    assert list(map(lexicon.plural, ["child", "sheep", "blorpy"])) == [
        "children",
        "sheep",
        "blorpies",
    ]


OWNED = "(w / white :domain (c / car :number singular :poss (d / doctor :number singular)))"


def test_the_best_few_differ_and_come_in_order():
    found = builtin_realizer().realize(meaning(OWNED), count=5)
    assert len({each.text for each in found}) == 5
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)


def test_variety_follows_the_seed():
    texts = [said(OWNED, variety=1, seed=seed) for seed in range(20)]
    assert len(set(texts)) > 1
    assert texts == [said(OWNED, variety=1, seed=seed) for seed in range(20)]


def test_the_players_words_are_taken_up():
    assert "vehicle" not in said(OWNED)
    assert "doctor's vehicle" in said(OWNED, heard="What about the doctor's vehicle?")


def test_the_corpus_decides_between_wordings(tmp_path):
    graph = "(s / sit-01 :ARG1 (c / cat) :location (m / mat))"
    for text in ("A cat sat on the mat.", "The cats sit in a mat."):
        (tmp_path / "own.txt").write_text(f"{text}\n" * 20)
        assert said(graph, load_realizer([tmp_path / "own.txt"])) == text


@pytest.mark.parametrize(
    ("graph", "tempting", "wrong"),
    [
        ("(o / open-01 :mode imperative :ARG1 (d / door))", "Be open, the door.", "Be"),
        (
            "(h / have-03 :ARG0 (i / i) :ARG1 (c / cat :quant (a / amr-unknown)))",
            "How much cat?",
            "much",
        ),
        ("(s / stay-01 :ARG1 (i / i) :condition (r / rain-01))", "If rains, I stay.", "f rains"),
        ("(w / wash-01 :ARG0 (b / boy) :ARG1 (c / car :poss b))", "The boys wash his car.", "boys"),
    ],
)
def test_a_corpus_cannot_tempt_the_grammar_into_these_mistakes(graph, tempting, wrong):
    assert wrong not in said(graph, Realizer(train_model([tokenize(tempting)] * 20)))


def test_an_order_is_learned_from_pairs_and_carries_over_to_new_words():
    def graph(verb):
        return f"({verb[0]} / {verb}-01 :ARG0 (x / they) :time (n / now))"

    pairs = [
        (meaning(graph(verb)), f"Now they {verb}.") for verb in "sing eat walk run swim".split()
    ]
    learned = Realizer(builtin_realizer().model, learn_weights(pairs * 4))
    assert not said(graph("dance")).startswith("Now")
    assert said(graph("dance"), learned) == "Now they dance."


@pytest.mark.parametrize(
    ("text", "line", "column", "says"),
    [
        ("(a / go-02\n  :ARG0 (b / boy)", 1, 1, "never closed"),
        ("(a / go-02\n  :ARG0 (b / boy)))", 2, 19, "outside any graph"),
        ("(a / boy)\n\n(b / go-02\n  :ARG0 )", 4, 3, "no value"),
        ("(a / go-02 :ARG0 (boy))", 1, 18, "lacks"),
        ('(a / name :op1 "Ann)', 1, 16, "quotation mark"),
        ("(a / go-02\n :ARG0 x)", 2, 8, "not defined"),
        ("(a / go-02\n ARG0 (b / boy))", 2, 2, "out of place"),
        ("(a / / boy)", 1, 4, "no concept"),
        ("the boy goes", 1, 1, "outside any graph"),
        ("(a / x :mod " * 5000, 1, 481, "more than 40 levels"),
        ("(a / x" + " :mod 1" * 50_000 + ")", 1, 7008, "1,000 roles"),
    ],
    ids=range(11),
)
def test_a_malformed_graph_gives_line_and_column(text, line, column, says):
    with pytest.raises(FileError) as caught:
        parse_graphs(text)
    problem = caught.value.problems[0]
    assert problem.line == line
    assert problem.message.startswith(f"At column {column},") and says in problem.message


def test_cyclic_deep_and_wide_graphs_end():
    assert "want" in said("(w / want-01 :ARG0 w :ARG1 (x / want-01 :ARG1 w :ARG0 x))")
    assert "good" in said("(g / good-02 :op1 g :ARG1 (i / it))")
    deep = "".join(f"(t{i} / think-01 :ARG0 (b{i} / boy) :ARG1 " for i in range(38)) + "(x / it)"
    assert len(re.findall("th[io]", said(deep + ")" * 38))) >= 38
    wide = "(g / go-02" + "".join(f" :time (d{i} / day :mod {i})" for i in range(150)) + ")"
    assert said(wide).lower().count("day") == 150


CONCEPTS = st.sampled_from(
    "say-01 want-01 go-back-19 good-02 possible-01 obligate-01 cause-01 contrast-01 and or person "
    "thing boy i you amr-unknown before very multi-sentence date-entity temporal-quantity name "
    "have-degree-91 have-rel-role-91 have-quant-91 include-91 rate-entity-91 ordinal-entity "
    "multiple this - -01 be-located-at-91 have-purpose-91".split()
)
ROLES = st.sampled_from(
    "ARG0 ARG1 ARG2 ARG3 ARG0-of ARG1-of op1 op2 snt1 mod domain poss quant degree time polarity "
    "mode name unit value month manner purpose location-of tense modal aspect det form".split()
)
GRAPHS = st.recursive(
    CONCEPTS.map("(v / {})".format),
    lambda inner: st.builds(
        lambda concept, edges: f"(v / {concept} {' '.join(f':{r} {c}' for r, c in edges)})",
        CONCEPTS,
        st.lists(
            st.tuples(ROLES, inner | st.sampled_from(["v", "-", "3", '""', '"a b"', "imperative"])),
            max_size=4,
        ),
    ),
    max_leaves=12,
)


@settings(max_examples=300)
@given(GRAPHS)
def test_any_well_formed_graph_gives_one_line(graph):
    text = said(graph)
    assert text and "\n" not in text
