from pathlib import Path
from types import SimpleNamespace

import pytest

from greenroom.domain import read_domain
from greenroom.domain.parsing import ConditionError, parse_condition

SCOPE = read_domain(
    Path("c.yaml"),
    """
    name: Ada
    variables: {self-trust: {start: 0}, mode: {choices: [calm, on-edge]}, armed: {start: no}}
    compliance: {adversarial: self-trust <= -2, reticent: self-trust < 0}
    threats: {camera-check: {}}
    """,
).scope
MEMORY = SimpleNamespace(
    values={"self-trust": -1, "mode": "on-edge", "armed": False, "turns": 3},
    marks={"threatened(camera-check)"},
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("threatened(camera-check)", True),
        ("always or never and never", True),
        ("(always or never) and never", False),
        ("not armed and self-trust == -1", True),
        ("not turns > 2", False),
        ("on-edge == mode AND mode != 'calm'", True),
        ("compliance == reticent", True),
        ("compliance != adversarial and not compliance = compliant", True),
        ("self-trust < turns", True),
    ],
)
def test_meaning(text, expected):
    assert parse_condition(text, SCOPE).holds(MEMORY) is expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("turns", "turns > 0"),
        ("mode > 1", "whole number is needed"),
        ("mode == clam", "'calm'?"),
        ("turns == armed", "same kind"),
        ("camera-check", "threatened(camera-check)?"),
        ("offered(camera-check)", "threatened(camera-check)?"),
        ("threatend(camera-check)", "'threatened'?"),
        ("compliance == grumpy", "adversarial"),
        ("turns >", "ends too early"),
        ("turns > 1 && armed", "`&& armed`"),
        ("not " * 100 + "armed", "nested"),
    ],
)
def test_mistakes_name_the_fix(text, words):
    with pytest.raises(ConditionError) as caught:
        parse_condition(text, SCOPE)
    assert words in " ".join(caught.value.mistakes[0])
