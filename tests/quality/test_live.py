import json

import pytest

import greenroom
from greenroom import GreenroomError, quality
from greenroom.corpus import Dialogue, Turn
from greenroom.quality.live import KEY, Learned, LiveQuality
from greenroom.text.encoder import load_encoder

LOST = ["zzkq vrrp", "blorf gnak", "qqq xxj"]
FINE = ["When did it sink?", "What was it carrying?", "How old is the skipper?", "Do you smoke?"]


@pytest.fixture(scope="module")
def keeper(lock_keeper):
    return greenroom.load(lock_keeper)


def converse(live, character, texts):
    state, given, turns = character.begin(), [], []
    for text in texts:
        state, reply, value = live.respond(character, json.loads(json.dumps(state)), text)
        given.append(value)
        meta = {"confidence": reply.confidence}
        turns.append(Turn("user", text, " ".join(reply.heard), meta=meta))
        turns.append(Turn("system", reply.text, " ".join(reply.acts)))
    return state, given, Dialogue("", tuple(turns))


def test_without_a_model_it_falls_with_trouble_and_recovers(keeper):
    _, given, _ = converse(LiveQuality.open(), keeper, [*LOST, *FINE, *FINE[:2]])
    assert given[:2] == [5, 4]
    assert given[3] <= 2
    assert given[-1] >= 4


@pytest.mark.parametrize("rated", ["system", "user"])
def test_a_model_gives_what_it_would_give_the_log(trained, keeper, rated):
    model = trained("default", rated)
    _, given, dialogue = converse(Learned(model), keeper, [*FINE, *LOST, *FINE])
    offline = [turn.quality for turn in model.score([dialogue])[0].turns][:-1]
    # Live, the player's words are encoded as the understander spells them.
    assert given[1:] == pytest.approx(offline, abs=1)
    assert sum(a == b for a, b in zip(given[1:], offline, strict=True)) >= 8
    assert max(given) - min(given) >= 2


def test_it_adds_no_encoder_call_and_its_state_stays_small(model_folder, keeper, monkeypatch):
    live, encoder, calls = LiveQuality.open(model_folder), load_encoder(), []
    live.prepare(keeper)
    inputs = encoder.inputs
    monkeypatch.setattr(encoder, "inputs", lambda *text: calls.append(text) or inputs(*text))
    state, _, _ = converse(live, keeper, [f"{text[:-1]} then?" for text in FINE])
    assert len(calls) == len(FINE)
    for text in FINE * 15:
        state, _, _ = live.respond(keeper, state, text)
    assert len(json.dumps(state[KEY])) < 2200


def test_a_conversation_goes_on_under_another_estimator(model_folder, keeper):
    state, _, _ = converse(LiveQuality.open(), keeper, LOST[:1])
    state, _, given = LiveQuality.open(model_folder).respond(keeper, state, FINE[0])
    assert given == 4
    assert LiveQuality.open().respond(keeper, state, FINE[1])[0][KEY][:2] == ["trouble", 5]


def test_a_model_that_cannot_run_live_says_so(trained, tmp_path, caplog):
    quality.save(trained("cart"), tmp_path / "model")
    LiveQuality.open(tmp_path / "model")
    assert "visible trouble" in caplog.text
    with pytest.raises(GreenroomError, match="not a quality model"):
        LiveQuality.open(tmp_path / "nothing")
