"""What a warning states as certain is borne out by playing random characters."""

import json
import random
from contextlib import suppress

from greenroom.checking import check
from greenroom.checking.locks import find_locks
from greenroom.checking.secrets import prove
from greenroom.manager import step
from greenroom.manager.prover import Prover
from tests.exhaustive import TooLarge, explore, small_character
from tests.random_characters import manager_of, random_character


def test_no_conversation_leads_from_a_lock_to_its_secret():
    confirmed = 0
    for seed in range(100):
        document = small_character(seed)
        manager, text = manager_of(document), json.dumps(document)
        prover = Prover(manager)
        proved = [prove(prover, fact) for fact in manager.domain.facts.values() if fact.secrets]
        for fact, route in find_locks(prover, proved):
            *_, (state, _) = route.replay(manager)
            assert not state.ended
            with suppress(TooLarge):
                qualities = [2, 5] if "quality" in text else [None]
                later = explore(manager, text, [state], qualities, 4000, lambda *_: False)[0]
                assert fact.told not in later, seed
                confirmed += 1
    assert confirmed >= 5


def test_a_lie_reported_as_untold_and_a_secret_reported_as_sealed_never_come_up():
    claims = 0
    for seed in range(40):
        manager, rng = manager_of(random_character(seed)), random.Random(seed)
        checkup = check(manager, effort=0.02)
        untold = [p.message.split()[2] for p in checkup.problems if p.message.startswith("The lie")]
        never = {f"assert-lie:{value}" for value in untold}
        for secret in (secret for secret in checkup.secrets if secret.reachable is False):
            never.update(manager.domain.facts[secret.fact].truths)
        claims += len(never)
        for _ in range(10):
            state = manager.begin({"mode": rng.choice(["plain", "sly"])})
            for act in rng.choices(list(manager.domain.player_acts), k=40):
                state, acts, _ = step(manager, state, act, quality=rng.choice([1, 5]))
                assert never.isdisjoint(acts), seed
    assert claims >= 20
