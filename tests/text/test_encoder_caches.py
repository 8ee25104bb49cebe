import numpy as np
import pytest

from greenroom.text import array_cache
from greenroom.text.array_cache import ArrayCache
from greenroom.text.encoder import load_encoder
from greenroom.text.vector_cache import forget, recall


@pytest.fixture(autouse=True)
def empty(tmp_path, monkeypatch):
    load_encoder()
    monkeypatch.setenv("GREENROOM_CACHE", str(tmp_path))
    forget()


def encoded(texts, **options):
    """How many of the texts had to be encoded."""
    totals, encoder = [0], load_encoder()
    vectors = recall(encoder, texts, progress=lambda _, total: totals.append(total), **options)
    expected = encoder.encode(texts, utterances=options.get("utterances", False))
    assert np.array_equal(vectors, expected)
    return totals[-1]


def test_only_new_texts_are_encoded():
    assert encoded(["one", "two", "one"]) == 2
    assert encoded(["three", "two"]) == 1
    assert encoded(["three", "two"], utterances=True) == 2


def test_the_disk_outlives_the_process_and_may_be_damaged(tmp_path):
    encoded(["one", "two"], disk=True)
    forget()
    assert encoded(["two", "three"], disk=True) == 1
    forget()
    for path in tmp_path.glob("vectors/*"):
        path.write_bytes(path.read_bytes()[:200])
    assert encoded(["two", "three"], disk=True) == 2


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(array_cache, "MAX_ENTRIES", 3)
    store = ArrayCache("test")
    for key in "abcde":
        store.put(key, {"x": np.arange(3)})
    assert len(store.recent("")) == 3
