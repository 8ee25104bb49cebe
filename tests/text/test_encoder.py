import os
import shutil
import subprocess
import sys

import numpy as np
import onnxruntime
import pytest

from greenroom.errors import GreenroomError
from greenroom.text.encoder import DEFAULT_ENCODER, Encoder, load_encoder, overheard
from greenroom.text.encoder_files import locate

TEXTS = [
    "where does it hurt",
    "",
    "a much longer text " * 200,
    "🙂",
    "\ud800",
    "where does it hurt",
]


@pytest.fixture
def folder(tmp_path):
    source, model = locate(DEFAULT_ENCODER)
    shutil.copy(source / "tokenizer.json", tmp_path)
    shutil.copy(model, tmp_path / "model.onnx")
    return tmp_path


@pytest.mark.parametrize("utterances", [False, True])
def test_a_vector_does_not_depend_on_its_neighbours(utterances):
    encoder = load_encoder()
    together = encoder.encode(TEXTS, utterances=utterances)
    alone = [encoder.encode([text], utterances=utterances)[0] for text in TEXTS]
    assert np.array_equal(together, alone)
    assert np.allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)


def test_paraphrases_are_nearer_than_texts_that_share_words():
    one, same, other = load_encoder().encode(["How old are you?", "Your age?", "How are you?"])
    assert one @ same > one @ other


def test_the_inner_layer_leaves_sentence_vectors_as_they_were():
    encoder, text = load_encoder(), "Who was driving?"
    untouched = onnxruntime.InferenceSession(locate(DEFAULT_ENCODER)[1])
    expected = untouched.run(None, encoder.inputs(text))[0][0].mean(axis=0)
    assert encoder.encode_one(text) @ expected / np.linalg.norm(expected) > 0.9999
    assert 0.8 < encoder.encode_utterance("who was driving") @ encoder.encode_one(text) < 0.99


def test_a_folder_gives_the_same_vectors_even_without_a_cache(folder, monkeypatch):
    expected = load_encoder().encode_utterance("who was driving")
    monkeypatch.setenv("GREENROOM_CACHE", str(folder / "tokenizer.json"))
    assert np.array_equal(Encoder(str(folder)).encode_utterance("who was driving"), expected)


def test_a_folder_chooses_its_pooling(folder):
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    encoder = Encoder(str(folder))
    first = encoder.session.run(None, encoder.inputs("hello"))[0][0, 0]
    assert np.allclose(encoder.encode_one("hello"), first / np.linalg.norm(first), atol=1e-6)


def test_a_listener_gets_the_sentence_vector_of_an_utterance():
    encoder, heard = load_encoder(), []
    token = overheard.set(heard)
    encoder.encode_utterance("hello")
    overheard.reset(token)
    [(text, vector)] = heard
    assert text == "hello" and np.allclose(vector, encoder.encode_one("hello?"), atol=1e-6)


def test_bad_names_and_files_are_explained(folder):
    with pytest.raises(GreenroomError, match="neither a folder nor a Hugging Face name"):
        Encoder("my encoder")
    (folder / "model.onnx").write_bytes(b"half a download")
    with pytest.raises(GreenroomError, match="damaged"):
        Encoder(str(folder))
    (folder / "model.onnx").unlink()
    with pytest.raises(GreenroomError, match=r"needs both tokenizer\.json and an ONNX file"):
        Encoder(str(folder))


def test_offline_without_the_model_is_an_error_and_words_alone_work(cli, tmp_path):
    offline = {"HF_HUB_CACHE": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    text = (
        "name: A\ntopics: {van: {facts: {driver: {hear: ['Who was driving?'], say: Joe was.}}}}\n"
    )
    (tmp_path / "a.yaml").write_text(text)
    done = cli("chat", "a.yaml", stdin="who drives\n", env=offline)
    assert done.returncode and not done.stdout
    assert "could not be downloaded" in done.stderr and "`encoder: none`" in done.stderr
    (tmp_path / "a.yaml").write_text(text + "encoder: none\n")
    assert "Joe was." in cli("chat", "a.yaml", stdin="so who was driving it\n", env=offline).stdout


def test_a_cached_model_starts_without_heavy_libraries():
    program = (
        "import sys; from greenroom.understanding import Understander;"
        "model = Understander(cache=True).fit(['who drove', 'when was it'], ['who', 'when']);"
        "print(*model.predict(['who was driving']),"
        " *sorted({'scipy', 'sklearn', 'httpx', 'requests'} & set(sys.modules)))"
    )
    load_encoder()
    command = [sys.executable, "-c", program]
    runs = [subprocess.check_output(command, text=True, env=os.environ).split() for _ in range(2)]
    assert runs == [["who", "scipy"], ["who"]]
