import doctest
import math
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from greenroom.errors import GreenroomError
from greenroom.text.encoder import DEFAULT_ENCODER
from greenroom.understanding import Understander, training, understander
from greenroom.understanding.threads import one_thread

EXAMPLES = {
    "place": ["Where does it hurt?", "Show me where the pain is.", "Which part is sore?"],
    "onset": ["When did it start?", "How long have you had it?", "When did you first notice it?"],
    "smoking": ["Do you smoke?", "How many cigarettes a day?", "Have you ever smoked?"],
    "alcohol": ["Do you drink alcohol?", "How much do you drink?", "Any beer or wine?"],
    "job": ["What is your job?", "What do you do for a living?", "Are you working?"],
    "allergies": ["Any allergies?", "Are you allergic to anything?", "Do you react to penicillin?"],
}
TEXTS = [text for texts in EXAMPLES.values() for text in texts]
LABELS = [label for label, texts in EXAMPLES.items() for _ in texts]
PARAPHRASES = {
    "Where exactly is the ache?": "place",
    "When did all this begin?": "onset",
    "Do you use tobacco?": "smoking",
    "Do you like a glass of whisky?": "alcohol",
    "What's your occupation?": "job",
    "any allregies": "allergies",
}
OUTSIDE = ["Who won the football?", "Book a flight to Oslo.", "asdf qwer", "", "?!", "你好吗"]


@pytest.fixture(scope="module")
def model():
    return Understander().fit(TEXTS, LABELS)


def test_the_example_in_the_module():
    assert doctest.testmod(understander) == (0, 2)


def test_paraphrases_are_understood_and_the_rest_rejected(model):
    assert model.predict(list(PARAPHRASES)) == list(PARAPHRASES.values())
    assert set(model.predict(OUTSIDE)) == {"unknown"}
    assert set(model.predict(OUTSIDE, reject=False)) <= set(LABELS)


@pytest.mark.parametrize("encoder", [DEFAULT_ENCODER, None])
def test_an_example_always_gets_its_label(encoder):
    texts, labels = [*TEXTS, "Do you smoke fish?"], [*LABELS, "job"]
    model = Understander(encoder, strictness=1).fit(texts, labels)
    assert model.predict([f"  {text.upper()}!! " for text in texts]) == labels


def test_words_alone():
    model = Understander(None).fit(TEXTS, LABELS)
    said = ["and when did it all start", "been smoking long", "purple elephants"]
    assert model.predict(said) == ["onset", "smoking", "unknown"]


def test_strictness_only_ever_rejects_more():
    said = [*PARAPHRASES, "Is it your back?", "Do you vape?", "Are you married?", *OUTSIDE]
    rejected = []
    for strictness in (0, 0.2, 0.5, 1):
        labels = Understander(strictness=strictness).fit(TEXTS, LABELS).predict(said)
        rejected.append({text for text, got in zip(said, labels, strict=True) if got == "unknown"})
    assert set() == rejected[0] < rejected[1] <= rejected[2] < rejected[3]


def test_examples_of_what_is_out_of_scope(model):
    said = ["How much do your cats drink?"]
    assert model.predict(said) == ["alcohol"]
    wiser = Understander().fit([*TEXTS, "How much does your cat drink?"], [*LABELS, "unknown"])
    assert wiser.predict(said) == ["unknown"]
    assert wiser.predict(said, reject=False) == ["alcohol"]


def test_a_bias_tips_close_calls_and_never_lets_noise_in(model):
    for label in ("smoking", "alcohol"):
        assert model.interpret("Do you smoke or drink?", bias={label: 6}).label == label
    assert model.interpret("Who won the football?", bias={"job": 50}).label == "unknown"
    assert (
        model.interpret("Do you smoke or drink?").confidence < model.interpret(TEXTS[0]).confidence
    )


def test_a_label_is_learnt_from_its_hints_or_its_name():
    hinted = Understander().fit(TEXTS, LABELS, hints={"q7": ["I have two dogs and a cat."]})
    assert hinted.predict(["Do you have a dog?"]) == ["q7"]
    named = Understander().fit([*TEXTS, "Anyone else?"], [*LABELS, "brothers_and_sisters"])
    assert named.predict(["Do you have siblings?"]) == ["brothers_and_sisters"]


def test_built_in_examples_give_way_to_the_authors():
    builtin = {"greeting": ["Hello.", "Hi.", "Good morning."], "thanks": ["Thank you."]}
    model = Understander().fit([*TEXTS, "hello"], [*LABELS, "welcome"], builtin=builtin)
    assert model.predict(["Good morning", "Thanks"]) == ["welcome", "thanks"]


def test_a_text_under_two_labels_gets_the_commoner():
    model = Understander().fit([*TEXTS, *["How much?"] * 3], [*LABELS, "smoking", *["alcohol"] * 2])
    assert model.predict(["how much"]) == ["alcohol"]


@pytest.mark.parametrize(
    ("text", "legible"), [("palpitations", True), ("xkcd qwrt", False), ("где болит", False)]
)
def test_rare_words_are_not_taken_for_noise(model, text, legible):
    assert model._speller.mend(text) == (text, legible)


def test_a_cached_model_answers_alike(model):
    for _ in range(2):
        cached = Understander(cache=True).fit(TEXTS, LABELS)
        assert list(map(cached.interpret, PARAPHRASES)) == list(map(model.interpret, PARAPHRASES))


def test_landmarks_understand_too(monkeypatch):
    monkeypatch.setattr(training, "MAX_EXACT", 10)
    monkeypatch.setattr(training, "LANDMARKS", 15)
    model = Understander().fit(TEXTS, LABELS)
    assert model.predict(list(PARAPHRASES), reject=False) == list(PARAPHRASES.values())


def test_memory_grows_in_step_with_the_examples(monkeypatch):
    monkeypatch.setattr(training, "MAX_EXACT", 200)
    monkeypatch.setattr(training, "LANDMARKS", 100)
    peaks = []
    for count in (2000, 8000):
        texts = [f"w{n % 20} w{n % 97} w{n % 89}" for n in range(count)]
        tracemalloc.start()
        Understander(None).fit(texts, [f"act{n % 20}" for n in range(count)])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 5 * peaks[0]


def test_blas_has_one_thread_until_the_last_user_leaves(model):
    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    with threadpool_limits(2):
        first, second = one_thread(), one_thread()
        first.__enter__(), second.__enter__()
        first.__exit__(None, None, None)
        assert threads() == {1}
        second.__exit__(None, None, None)
        assert threads() == {2}


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.text(max_size=20), st.sampled_from(["a", "b", "unknown"])), max_size=12),
    st.text(max_size=40),
    st.sampled_from([DEFAULT_ENCODER, None]),
)
def test_any_examples_give_sound_chances(rows, text, encoder):
    texts, labels = zip(("hello", "a"), *rows, strict=True)
    heard = Understander(encoder).fit(texts, labels).interpret(text)
    chances = [chance for _, chance in heard.ranked]
    assert all(map(math.isfinite, chances)) and sum(chances) <= 1 + 1e-6
    assert chances == sorted(chances, reverse=True)
    assert heard.label in (heard.ranked[0][0], "unknown")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Understander().predict(["hi"]), "Call `fit` first"),
        (lambda: Understander().fit(["hi"], []), "1 texts but 0 labels"),
        (lambda: Understander().fit([], []), "nothing to learn"),
        (lambda: Understander().fit(["hi"], ["unknown"]), "nothing to learn"),
        (lambda: Understander().fit(["hi"], ["a"]).predict("hi"), "list of texts"),
        (lambda: Understander().fit(["hi"] * 200_001, ["a"] * 200_001), "Split it"),
        (lambda: Understander(strictness=50), "from 0 to 1"),
    ],
)
def test_mistakes(call, message):
    with pytest.raises(GreenroomError, match=message):
        call()
