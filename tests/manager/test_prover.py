"""The prover agrees with exhaustive search, and copes with what that cannot."""

import pytest

from greenroom.manager.prover import Prover
from tests.exhaustive import compare, planted_leak, with_chart
from tests.large_characters import large_character
from tests.random_characters import manager_of

OFFERS = {"offers": {"quiet": {"effect": {"trust": 1}}}, "variables": {"trust": {"max": 3}}}


def driver(tell_when, **more):
    facts = {"colour": {}, "driver": {"say": "Him.", "secret": {"tell_when": tell_when}}}
    return {"name": "A", "topics": {"van": {"facts": facts}}} | OFFERS | more


def answers(manager):
    prover, fact = Prover(manager), manager.domain.facts["van.driver"]
    return prover.reach(fact), prover.leak(fact)


def blurting(condition, move="assert.van.driver"):
    return (
        '<scxml name="own"><state id="a"><transition event="player.thanks" target="b"/></state>'
        f'<state id="b"><transition event="character.{move}" cond="{condition}" target="a"/>'
        "</state></scxml>"
    )


def test_it_agrees_with_exhaustive_search(tmp_path):
    pairs = [pair for seed in range(60) for pair in compare(seed, tmp_path, 3000)]
    assert [pair for pair in pairs if pair.proved != pair.exhaustive] == []
    kinds = {(pair.question, bool(pair.exhaustive)) for pair in pairs}
    assert len(kinds) == 4 and len(pairs) > 60


@pytest.mark.parametrize(
    ("condition", "move", "leaks"),
    [
        ("offered(quiet)", "assert.van.driver", False),
        ("verdict == truth", "assert", False),
        ("verdict == truth", "assert.van.driver", True),
        ("verdict == refuse", "assert", True),
        ("turns == 25", "assert.van.driver", True),
        ("quality == 1", "assert.van.driver", True),
        ("trust == -70", "assert.van.driver", True),
        ("told(van.driver)", "assert.van.driver", False),
    ],
)
def test_a_chart_leaks_only_if_its_condition_lets_it(tmp_path, condition, move, leaks):
    manager = with_chart(driver("offered(quiet)"), blurting(condition, move), tmp_path)
    leak = answers(manager)[1]
    assert leak.possible is leaks
    if leaks:
        *_, (state, acts) = leak.route.replay(manager)
        assert "assert:van.driver" in acts and "offered(quiet)" not in state.marks


def test_a_route_may_run_through_an_initiative():
    more = {
        "questions": {"sure": {"answers": {"yes": {}, "no": {}}}},
        "initiative": {
            "probe": {"when": "told(van.colour)", "ask": "sure"},
            "blurt": {"when": "always", "volunteer": "van.driver"},
        },
    }
    reach, leak = answers(manager_of(driver("answered(sure.no)", **more)))
    assert reach.route.acts == ["whq:van.colour", "answer:sure.no"] and leak.possible is False


def test_an_ending_that_comes_first_makes_a_secret_unreachable():
    def reachable(last):
        ending = {"initiative": {"leave": {"when": f"turns >= {last}", "end": True}}}
        return answers(manager_of(driver("told(van.colour) and trust > 0", **ending)))[0].possible

    assert (reachable(2), reachable(3)) == (False, True)


def test_a_confrontation_needs_the_lie_and_the_evidence():
    document = driver("never")
    document["topics"]["van"]["facts"]["driver"] = {
        "values": {"him": {}, "her": {"truthful": False, "say": "Her."}},
        "secret": {"tell_when": "never", "lie_when": "always"}
        | {"confront": {"evidence": "van.colour"}},
    }
    route = answers(manager_of(document))[0].route
    assert sorted(route.acts[:2]) == ["whq:van.colour", "whq:van.driver"] and route.shortest
    assert route.acts[2:] == ["confront:van.driver"]


def test_interlocking_secrets_are_all_settled_and_their_routes_are_real():
    manager = manager_of(large_character(0, facts=120, secrets=20))
    prover = Prover(manager)
    for fact in (fact for fact in manager.domain.facts.values() if fact.secrets):
        reach = prover.reach(fact)
        assert reach.possible is not None and prover.leak(fact).possible is False
        if reach.route:
            told = [fact.told in state.marks for state, _ in reach.route.replay(manager)]
            assert told.index(True) == len(told) - 1


@pytest.mark.parametrize("seed", range(3))
def test_a_leak_planted_in_a_large_character_is_found(seed, tmp_path):
    document = large_character(seed)
    id, chart = planted_leak(seed, manager_of(document))
    manager = with_chart(document, chart, tmp_path)
    prover, fact = Prover(manager), manager.domain.facts[id]
    leak = prover.leak(fact)
    assert leak.possible and prover.culprit(fact, leak.route) == (str(tmp_path / "own.scxml"), 1)
