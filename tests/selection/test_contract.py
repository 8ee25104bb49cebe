"""What every model that chooses replies must do."""

import copy
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import greenroom
from greenroom import GreenroomError, Turn, selection
from greenroom.selection import MODELS, TrainedCharacter
from tests.selection.hire_shop import QUESTIONS, hire_shop, offer, talks

pytestmark = pytest.mark.parametrize("model", MODELS)

CONTEXT = hire_shop()[0].turns[:3]
CANDIDATES = [offer("canoe"), "A kayak is free for hire.", "What is your name?", "", "∑ 🙂"]
SCRIPT = ["Hello.", "I need a tent.", "Is there a deposit?", "Is there a deposit?", "Goodbye."]


def talk(character, seed=0):
    conversation = character.start(seed)
    return [conversation.say(said).text for said in SCRIPT]


def test_a_score_does_not_depend_on_the_other_candidates(trained, model):
    together = trained(model).score(CONTEXT, CANDIDATES)
    alone = [trained(model).score(CONTEXT, [text])[0] for text in CANDIDATES]
    assert together == pytest.approx(alone, abs=1e-3)
    assert len(trained(model).score(CONTEXT, [])) == 0


@settings(max_examples=10)
@given(
    context=st.lists(st.builds(Turn, st.sampled_from(["clerk", "x"]), st.text()), max_size=3),
    candidates=st.lists(st.text(), min_size=1, max_size=3),
)
def test_any_text_gets_a_finite_score(trained, model, context, candidates):
    scores = trained(model).score(context, candidates)
    assert scores.shape == (len(candidates),) and np.isfinite(scores).all()


def test_the_fast_path_gives_the_same_scores(trained, model):
    selector = trained(model)
    assert selector.score_replies(CONTEXT) == pytest.approx(
        selector.score(CONTEXT, selector.replies), abs=1e-3
    )


def test_the_role_may_be_written_in_any_case(trained, model):
    shouted = [Turn(turn.speaker.upper(), turn.text) for turn in CONTEXT]
    assert list(trained(model).score_replies(shouted)) == list(
        trained(model).score_replies(CONTEXT)
    )


def test_only_the_random_models_ignore_the_question(trained, model):
    answers, before = list(QUESTIONS.values()), hire_shop()[0].turns[:4]
    chosen = [
        answers[trained(model).score([*before, Turn("customer", question)], answers).argmax()]
        for question in QUESTIONS
    ]
    assert (chosen == answers) == ("random" not in model)


def test_a_saved_model_scores_and_talks_as_before(trained, model, tmp_path):
    selection.save(trained(model), tmp_path / "clerk")
    loaded = greenroom.load(tmp_path / "clerk")
    assert sorted(path.suffix for path in (tmp_path / "clerk").iterdir()) == [".json", ".npz"]
    assert loaded.selector.score(CONTEXT, CANDIDATES) == pytest.approx(
        trained(model).score(CONTEXT, CANDIDATES), abs=1e-4
    )
    assert talk(loaded) == talk(TrainedCharacter(trained(model)))


def test_it_says_only_the_roles_lines_and_none_twice_running(trained, model):
    said = talk(TrainedCharacter(trained(model)))
    assert set(said) <= set(trained(model).replies)
    assert all(said[at] != said[at + 1] for at in range(len(said) - 1))


def test_a_turn_depends_only_on_a_json_state(trained, model):
    character = TrainedCharacter(trained(model))
    state, said = character.begin(seed=3), []
    for text in SCRIPT:
        before = copy.deepcopy(state)
        after, reply = character.respond(state, text)
        assert state == before
        state = json.loads(json.dumps(after))
        said.append(reply.text)
    assert said == talk(character, seed=3)


def test_the_same_seed_trains_the_same_model(model):
    one, other = (selection.train(hire_shop(4), "clerk", model, seed=7) for _ in range(2))
    assert list(one.score(CONTEXT, CANDIDATES)) == list(other.score(CONTEXT, CANDIDATES))


@pytest.mark.parametrize("texts", [["Hello.", "Welcome."], ["", "Welcome."], ["?", "…"]], ids=repr)
def test_one_exchange_is_enough(model, texts, tmp_path):
    selection.save(selection.train(talks(texts), "clerk", model), tmp_path)
    assert selection.load(tmp_path).start().say("").text == texts[1]


def test_a_wrong_role_lists_the_speakers(model):
    with pytest.raises(GreenroomError, match=r"customer \(7\), clerk \(7\)"):
        selection.train(hire_shop(1), "doctor", model)
