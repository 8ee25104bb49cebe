import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom.errors import FileError, GreenroomError
from greenroom.wording.arpa import read_arpa, write_arpa
from greenroom.wording.ngrams import train_model
from greenroom.wording.tokens import detokenize, sentences, tokenize

WORDS = st.sampled_from("abcde")


@given(
    st.lists(st.lists(WORDS, min_size=1, max_size=6), min_size=1, max_size=8),
    st.lists(WORDS | st.sampled_from(["<s>", "unseen"]), max_size=3),
)
def test_chances_sum_to_one_in_every_context(texts, history):
    model = train_model(texts)
    total = sum(10 ** model.log_chance(word, history) for word in model.vocabulary())
    assert total == pytest.approx(1)


def test_witten_bell_worked_by_hand():
    model = train_model([["a", "b"], ["a", "c"], ["a", "b"]])
    unigram = 2 / (9 + 4)
    bigram = (2 + 2 * unigram) / (3 + 2)
    trigram = (2 + 2 * bigram) / (3 + 2)
    found = [10 ** model.log_chance("b", history) for history in ([], ["a"], ["<s>", "a"])]
    assert found == pytest.approx([unigram, bigram, trigram])
    assert 10 ** model.log_chance("zebra") == pytest.approx(4 / 13)


def test_arpa_gives_back_the_same_chances(tmp_path):
    model = train_model(sentences("The van was white. I didn't see the van's driver."))
    write_arpa(model, tmp_path / "m.arpa")
    again = read_arpa(tmp_path / "m.arpa")
    for text in ("the van was white .", "driver the zebra", ""):
        assert again.log_sentence(text.split()) == pytest.approx(model.log_sentence(text.split()))


def test_another_toolkits_closed_model_backs_off(tmp_path):
    (tmp_path / "m.arpa").write_text(
        "notes\n\\data\\\nngram 1=2\n\n\\1-grams:\n-1 A -0.5\n-2 B\n\\2-grams:\n-0.1 A A\n\\end\\\n"
    )
    model = read_arpa(tmp_path / "m.arpa")
    assert [model.log_chance(word, ["a"]) for word in "ab"] == [-0.1, -2.5]
    assert math.isfinite(model.log_chance("zebra", ["a"]))


@pytest.mark.parametrize("body", ["x a", "0.5 a", "-1", "-1 a nan", "-1 a"])
def test_a_damaged_arpa_file_names_its_line(tmp_path, body):
    (tmp_path / "m.arpa").write_text(f"\\data\\\n\\1-grams:\n{body}")
    with pytest.raises(FileError, match=r"m\.arpa:3"):
        read_arpa(tmp_path / "m.arpa")


def test_no_text_is_an_error():
    with pytest.raises(GreenroomError, match="no words"):
        train_model(sentences("  "))


@pytest.mark.parametrize(
    "text", ["I don't know the van's colour.", '"No," she said. It cannot cost 3.50, can it?']
)
def test_tokens_come_back_as_the_text(text):
    assert detokenize(tokenize(text)) == text
