import json

import pytest
import sacrebleu

import greenroom
from greenroom.corpus import Corpus, Dialogue, Turn, read_corpus, write_corpus
from greenroom.errors import FileError
from greenroom.evaluation.replacement import replace_turns
from greenroom.evaluation.wording import evaluate_wording
from greenroom.evaluation.wording_references import read_references, with_tree
from greenroom.measures.wording import bleu, bleu_counts, string_accuracy, tree_accuracy
from greenroom.wording.graphs import parse_graphs

WANTS = "(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))"


def test_moving_a_phrase_costs_the_tree_less_than_the_string():
    reference, moved = "we left on the last bus".split(), "on the last bus we left".split()
    heads = [1, -1, 1, 5, 5, 2]
    assert string_accuracy(moved, reference) == pytest.approx(1 - 4 / 6)
    assert tree_accuracy(moved, reference, heads) == pytest.approx(1 - 2 / 6)
    assert tree_accuracy(reference, reference, heads) == 1
    assert tree_accuracy("we left on the first bus".split(), reference, heads) == pytest.approx(
        5 / 6
    )


def test_bleu_is_sacrebleus_with_several_references():
    ours = ["The van was white, I think.", "He left at six on foot."]
    first = ["I think the van was white.", "He left on foot at six."]
    second = ["The van was white.", "At six he left on foot."]
    counts = [
        bleu_counts(text, references) for text, *references in zip(ours, first, second, strict=True)
    ]
    assert bleu(counts) == pytest.approx(
        sacrebleu.corpus_bleu(ours, [first, second], lowercase=True).score
    )


def test_trees_come_from_a_graph_or_from_conllu(tmp_path):
    assert with_tree("The boy wants to go", parse_graphs(WANTS)[0].meaning).heads == (
        1,
        2,
        -1,
        4,
        2,
    )
    rows = ["# text = Boys go", "1\tBoys\t_\t_\t_\t_\t2\t_", "2\tgo\t_\t_\t_\t_\t0\t_"]
    (tmp_path / "r.conllu").write_text("\n".join(rows))
    assert [(r.text, r.heads) for r in read_references(tmp_path / "r.conllu")] == [
        ("Boys go", (1, -1))
    ]


def test_the_closest_reference_counts_and_lengths_must_agree(tmp_path):
    for name, text in {"a": "a b c d\n", "b": "x y z w\n", "c": "a b c e\n", "d": "a\nb\n"}.items():
        (tmp_path / name).write_text(text)
    report = evaluate_wording(tmp_path / "a", references=[tmp_path / "b", tmp_path / "c"])
    assert report.data["scores"][str(tmp_path / "a")].string_accuracy.value == 0.75
    with pytest.raises(FileError, match="2 sentences here, and 1 in"):
        evaluate_wording(tmp_path / "a", references=[tmp_path / "d"])


def test_the_commands_realize_and_score_without_seeing_the_sentence(cli, tmp_path):
    (tmp_path / "g.amr").write_text(f"# ::snt Zebras yearn to go.\n{WANTS}\n")
    (tmp_path / "talk.txt").write_text("A: A boy wanted to go.\nB: A boy wanted to go.\n" * 5)
    done = cli("realize", "g.amr", "--corpus", "talk.txt", "--save-arpa", "m.arpa")
    assert done.stdout == "A boy wanted to go.\n"
    data = json.loads(cli("evaluate", "wording", "g.amr", "--corpus", "m.arpa", "--json").stdout)
    assert data["sentences"] == {"m.arpa": ["A boy wanted to go."]}
    assert data["scores"]["m.arpa"]["string_accuracy"]["value"] == pytest.approx(1 - 3 / 5)


def test_only_the_roles_turns_are_replaced(lock_keeper):
    turns = [
        Turn("B", "Morning."),
        Turn("A", "What was the cargo?"),
        Turn("B", "Coal.", ratings=(5,)),
    ]
    [made] = replace_turns(Corpus((Dialogue("1", tuple(turns)),)), "b", greenroom.load(lock_keeper))
    assert made.turns == (*turns[:2], Turn("B", "It carried gravel.", meta={"original": "Coal."}))


def test_turns_with_graphs_are_realized_and_the_rest_kept(cli, tmp_path):
    turns = Turn("U", "Well?"), Turn("S", "Okay."), Turn("S", "He's off.", meta={"amr": WANTS})
    write_corpus([Dialogue("1", turns)], tmp_path / "real.jsonl")
    cli("evaluate", "wording", "replace", "real.jsonl", "--role", "S", "-o", "made.jsonl")
    texts = [turn.text for turn in read_corpus(tmp_path / "made.jsonl")[0].turns]
    assert texts == ["Well?", "Okay.", "The boy wants to go."]
