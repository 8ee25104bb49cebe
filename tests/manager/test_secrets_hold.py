"""Random acts against random characters, judged by a second reading of the conditions."""

import copy
import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from greenroom.manager import step
from tests.random_characters import manager_of, random_character


def holds(condition, values, marks):
    """Python's own reading of a condition, which shares nothing with the engine's."""
    trust = values["trust"]
    level = "adversarial" if trust <= -2 else "reticent" if trust < 0 else "compliant"
    words = ("sly", "adversarial", "compliant")
    names = {**values, **{w: w for w in words}, "compliance": level, "always": True, "never": False}
    code = re.sub(r"\w+\([\w.]+\)", lambda mark: str(mark[0] in marks), condition)
    return eval(code, {}, names)


def may_tell(document, fact, values, marks):
    topic, name = fact.split(".")
    entry = document["topics"][topic]
    secrets = filter(None, (entry.get("secret"), entry["facts"][name].get("secret")))
    return all(
        holds(secret["tell_when"], values, marks)
        or ("confront" in secret and f"confronted({fact})" in marks)
        for secret in secrets
    )


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.randoms(use_true_random=False))
def test_no_secret_comes_out_unless_its_condition_held(seed, rng):
    document = random_character(seed, topics=3, facts=3)
    facts = [fact for topic in document["topics"].values() for fact in topic["facts"].values()]
    for fact in facts:
        # Then variables stand still while the character speaks, and can be read off afterwards.
        fact.pop("effect", None)
    manager = manager_of(document)
    state, told = manager.begin({"mode": rng.choice(["plain", "sly"])}), set()
    for act in rng.choices(list(manager.domain.player_acts), k=60):
        after, acts, _ = step(manager, state, act, quality=rng.randint(1, 5), unsure=True)
        spoken = ("told(", "lied(")
        marks = set(state.marks) | {mark for mark in after.marks if not mark.startswith(spoken)}
        for said in acts:
            kind, _, subject = said.partition(":")
            fact = subject.partition("=")[0]
            if kind == "assert":
                assert fact in told or may_tell(document, fact, after.values, marks), (act, acts)
                told.add(fact)
                marks.add(f"told({fact})")
            elif kind == "assert-lie":
                assert fact not in told
                marks.add(f"lied({fact})")
            elif kind.startswith(("repeat-back", "request-repair-")):
                is_open = "secret" not in document["topics"][subject]
                assert is_open or any(id.startswith(f"{subject}.") for id in told)
        if {"yes", "no"} & set(acts):
            assert any(said.startswith("assert") for said in acts)
        state = after


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.randoms(use_true_random=False))
def test_step_is_pure_and_its_state_survives_json(seed, rng):
    manager = manager_of(random_character(seed))
    state = manager.begin()
    for act in rng.choices(list(manager.domain.player_acts), k=40):
        before = copy.deepcopy(state)
        stored = manager.restore(json.loads(json.dumps(manager.dump(state))))
        result = step(manager, state, act)
        assert state == before == stored
        assert result == step(manager, stored, act) and result[1]
        state = result[0]
