"""Seeded random characters, as documents, for property-based tests."""

import json
import random
from pathlib import Path

from greenroom.loading import load_manager


def manager_of(document, folder=Path()):
    """The manager of a character given as plain data (JSON is YAML)."""
    return load_manager(folder / "character.yaml", json.dumps(document))


def random_character(seed, *, topics=2, facts=2, extras=True):
    """`extras` adds proposals, claims, questions, confrontations and initiative."""
    rng = random.Random(seed)
    layout = {
        f"t{t}": [f"f{f}" for f in range(rng.randint(1, facts))]
        for t in range(rng.randint(1, topics))
    }
    ids = [f"{topic}.{fact}" for topic, names in layout.items() for fact in names]
    atoms = [
        "offered(o0)", "offered(o1)", "threatened(h0)", "complimented(c0)", "insulted(i0)",
        "trust >= 1", "trust >= 2", "trust < 0", "mode == sly", "offers >= 2", "insults >= 2",
        "turns > 2", "quality <= 2", "compliance == adversarial", "compliance != compliant",
        "always", "never",
        *(f"{mark}({id})" for mark in ("asked", "told", "lied") for id in ids),
    ]  # fmt: skip
    if extras:
        atoms += ["accepted(p0)", "claimed(k0)", "answered(q0.yes)"]

    def condition(depth=2):
        if depth == 0 or rng.random() < 0.4:
            return rng.choice(["", "", "", "not "]) + rng.choice(atoms)
        return f"({condition(depth - 1)} {rng.choice(['and', 'or'])} {condition(depth - 1)})"

    def effect():
        return {"effect": {"trust": rng.choice([-1, 1, 1])}} if rng.random() < 0.6 else {}

    def secret():
        entry = {"tell_when": condition()}
        if rng.random() < 0.5:
            entry["lie_when"] = condition(1)
        if rng.random() < 0.5:
            entry["otherwise"] = {"elicit": rng.choice(["o0", "o1", "h0"])}
        return entry

    def fact(id):
        entry = {"volunteer": rng.random() < 0.8}
        if rng.random() < 0.3:
            entry["say"] = f"True {id}."
        else:
            values = {f"v{v}": {"say": f"True {id} v{v}."} for v in range(rng.choice([1, 1, 2]))}
            if rng.random() < 0.7:
                values["fib"] = {"truthful": False, "say": f"False {id}."}
            if rng.random() < 0.3:
                values["denied"] = {"truthful": False}
            entry["values"] = dict(rng.sample(list(values.items()), len(values)))
        if rng.random() < 0.6:
            entry["secret"] = secret()
            if extras and rng.random() < 0.25:
                entry["secret"]["confront"] = {"evidence": rng.choice(ids)}
        return entry | (effect() if rng.random() < 0.3 else {})

    def topic(name):
        entry = {"facts": {key: fact(f"{name}.{key}") for key in layout[name]}}
        return entry | ({"secret": secret()} if rng.random() < 0.25 else {})

    document = {
        "name": f"Random {seed}",
        "encoder": "none",
        "variables": {
            "trust": {"start": 0, "min": -2, "max": 2},
            "mode": {"start": "plain", "choices": ["plain", "sly"]},
        },
        "compliance": {"adversarial": "trust <= -2", "reticent": "trust < 0"},
        "grounding": {"repeat_back": rng.choice(["always", "unsure", "never"])},
        "topics": {name: topic(name) for name in layout},
        "offers": {"o0": effect(), "o1": effect()},
        "threats": {"h0": effect()},
        "compliments": {"c0": effect()},
        "insults": {"i0": {"effect": {"trust": -1}}},
    }
    if extras:
        deed = rng.choice(
            [{"volunteer": rng.choice(ids)}, {"ask": "q0"}, {"propose": "p0"}, {"end": True}]
        )
        document |= {
            "proposals": {"p0": {"when": condition(0)} | effect()},
            "claims": {"k0": effect()},
            "questions": {"q0": {"answers": {"yes": effect(), "no": effect()}}},
            "initiative": {"n0": {"when": condition(1)} | deed},
        }
    return document
