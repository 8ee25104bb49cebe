"""A seeded character of any size, whose secrets depend on one another."""

import random


def large_character(seed, *, facts=300, secrets=50):
    """Secrets form chains through and, or, not and trust; some can be confronted or volunteered."""
    rng = random.Random(seed)
    ids = [f"t{n // 10}.f{n}" for n in range(facts)]
    hidden = rng.sample(ids, secrets)
    plain = [id for id in ids if id not in hidden]
    sections = {"offers": "offered", "compliments": "complimented", "threats": "threatened"}
    sizes = {"offers": secrets // 3, "compliments": secrets // 6, "threats": secrets // 6}
    document = {
        "name": f"Large {seed}",
        "encoder": "none",
        "variables": {
            "trust": {"start": 0, "min": -5, "max": 10},
            "mode": {"start": "plain", "choices": ["plain", "sly"]},
        },
        "compliance": {"adversarial": "trust <= -3", "reticent": "trust < 0"},
        "topics": {id.split(".")[0]: {"facts": {}} for id in ids},
        "insults": {"rude": _spoken("rude") | {"effect": {"trust": -1}}},
    }
    for section, size in sizes.items():
        effect = {"effect": {"trust": -1 if section == "threats" else 1}}
        names = [f"{section[:-1]}{n}" for n in range(size)]
        document[section] = {n: _spoken(n) | (effect if rng.random() < 0.7 else {}) for n in names}

    def deed(section):
        return f"{sections[section]}({rng.choice(list(document[section]))})"

    def simple():
        return rng.choice(
            [
                deed("offers"),
                deed("offers"),
                deed("threats"),
                deed("compliments"),
                f"told({rng.choice(plain)})",
                f"trust >= {rng.randint(1, 6)}",
                f"trust >= {rng.randint(1, 6)}",
                f"not {deed('threats')}",
                "compliance != adversarial",
            ]
        )

    def condition(earlier):
        if not earlier:
            return deed("offers")
        last, other = f"told({earlier[-1]})", f"told({rng.choice(earlier[-8:])})"
        return rng.choice(
            [
                f"{last} and {simple()}",
                f"{last} and {simple()}",
                f"{last} and {other} and {simple()}",
                f"{last} and ({simple()} or {simple()})",
                f"({last} and {simple()}) or ({other} and {simple()} and {simple()})",
                f"{other} and {simple()} and {simple()}",
            ]
        )

    entries = {id: _spoken(id) for id in ids}
    for id in rng.sample(ids, facts // 30):
        entries[id]["effect"] = {"trust": 1}
    for place, id in enumerate(hidden):
        entry, secret = entries[id], {"tell_when": condition(hidden[:place])}
        lie = {"truthful": False, "say": f"Not so, {id}."}
        entry["values"] = {"so": {"say": entry.pop("say")}, "not-so": lie}
        secret["lie_when"] = rng.choice(["always", "mode == sly", "compliance != compliant"])
        if rng.random() < 0.3:
            secret["otherwise"] = {"elicit": rng.choice(list(document["offers"]))}
        if place and rng.random() < 0.1:
            secret["confront"] = {"evidence": hidden[place - 1]} | _spoken(f"caught {id}")
        entry["secret"] = secret
    for id, entry in entries.items():
        document["topics"][id.split(".")[0]]["facts"][id.split(".")[1]] = entry
    document["initiative"] = {"leave": {"when": "insults >= 3", "say": "Enough.", "end": True}}
    for n, id in enumerate(rng.sample(hidden, 2)):
        when = f"{deed('offers')} and {deed('compliments')}"
        document["initiative"][f"blurt{n}"] = {"when": when, "volunteer": id}
    return document


def _spoken(name):
    return {"hear": f"What of {name}?", "say": f"This is {name}."}
