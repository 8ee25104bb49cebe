"""Plain breadth-first search of a small random character, to hold the prover against.

It shares nothing with the prover but `step`. It tries every act in every state, and forgets only
what no random character or chart can read.
"""

import json
import random
import re
from collections import deque
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from greenroom.manager import step
from greenroom.manager.prover import Prover
from tests.random_characters import manager_of, random_character

MOST = 4
"""No random condition tells a count of four from a higher one."""


class Pair(NamedTuple):
    seed: int
    question: str
    proved: int | bool | None
    exhaustive: int | bool


class TooLarge(Exception):
    pass


def is_read(name, text):
    return re.search(rf"{name.split('.')[-1]} [<>=&]", text) is not None


def explore(manager, text, starts, qualities, limit, enough):
    """The fewest turns to each mark, and the facts that can be told while they are barred.

    It stops early once `enough` is true of the two.
    """
    fewest, leaks = {}, set()

    def watch(turn, transition, act):
        fact = act.fact
        first = fact and act.id in fact.truths and fact.told not in turn.marks
        if first and not all(secret.tell_when.holds(turn) for secret in fact.secrets):
            leaks.add(fact.id)

    charted = re.search(r'"said|verdict|agreeing|character.assert(-lie)?"', text)
    every = [act.mark for act in manager.domain.player_acts.values() if act.mark]
    unread = {m for m in every if m.startswith(("asked", "insulted")) and m not in text}
    names = [n for n in manager.begin().values if is_read(n, text) or n == "repair.repairs"]
    names = [name for name in names if name != "quality" or qualities == [None]]
    doubts = [False, True] if charted and '"unsure"' in text else [False]
    turns = list(product(manager.domain.player_acts, qualities, doubts))
    queue, seen = deque((state, 0) for state in starts), set()
    while queue and not enough(fewest, leaks):
        state, depth = queue.popleft()
        if (limit := limit - len(turns)) < 0:
            raise TooLarge
        for act, quality, unsure in turns:
            after = step(manager, state, act, quality=quality, unsure=unsure, watch=watch)[0]
            values = [after.values[name] for name in names]
            values = tuple([min(v, MOST) if type(v) is int else v for v in values])
            question = after.question if charted or "pending" in after.charts else None
            key = after.marks - unread, values, after.charts, after.topic, question, after.awaiting
            if key not in seen:
                seen.add(key)
                for mark in after.marks:
                    fewest.setdefault(mark, depth + 1)
                if not after.ended:
                    queue.append((after, depth + 1))
    return fewest, leaks


def small_character(seed):
    """A random character, less the acts and variables that it makes no use of."""
    rng = random.Random(seed)
    topics, facts = rng.choice([(1, 1), (1, 1), (1, 2), (1, 2), (2, 1)])
    extras, document = rng.random() < 0.6, {}
    while "tell_when" not in json.dumps(document):
        document = random_character(rng.random(), topics=topics, facts=facts, extras=extras)
    if "initiative" in document and rng.random() < 0.4:
        when = rng.choice(["turns > 1", "offered(o0)", "trust < 0", "not did(n0)", "rejected(p0)"])
        effect = {"trust": rng.choice([-1, 1])}
        document["initiative"]["n1"] = {"when": when, "say": "Hm.", "effect": effect}
    sections = ("offers", "threats", "compliments", "insults", "claims", "proposals", "questions")
    for section in (section for section in sections if section in document):
        for name in list(document[section]):
            if json.dumps(document).count(name) == 1 and rng.random() < 0.9:
                del document[section][name]
    if json.dumps(document).count("compliance") == 1:
        del document["compliance"]
    off = ["greeting", "thanks", "closing", "repair", "offer", "threat", "topic-shift"]
    document["behaviours"] = {name: False for name in off if rng.random() < 0.75}
    return {key: value for key, value in document.items() if value}


def random_chart(seed, manager):
    """A chart that listens, counts, changes trust and speaks, now and then out of turn."""
    rng, domain = random.Random(seed), manager.domain
    specific = [f"player.{act.event}" for act in domain.player_acts.values() if act.subject]
    heard = ["player", "player.thanks", "player.yes", "player.whq", "player.unknown"]
    heard += rng.choices(specific, k=5)
    fixed = [f"character.{act.event}" for act in domain.character_acts.values() if act.fact]
    moves = ["character.yes", "character.closing", *rng.choices(fixed, k=2)]
    conditions = ["", "", "", "trust >= 1", "trust &lt; 0", "mode == sly", "tally >= 2"]
    conditions += [
        secret.tell_when.text.replace("<", "&lt;")
        for fact in domain.facts.values()
        for secret in fact.secrets
    ]
    if rng.random() < 0.4:
        heard += ["said", "said.refuse-answer", "said.assert", "said.repeat-back"]
        moves += ["character.assert", "character.assert", "character.assert-lie"]
        conditions += ["verdict == truth", "verdict != lie", "agreeing", "verdict == refuse"]
    changes = ["", "", "", ("tally", "tally + 1"), ("trust", "trust + 1"), ("trust", "0")]

    def transition(events):
        condition, change = rng.choice(conditions), rng.choice(changes)
        return (
            f'<transition event="{rng.choice(events)}" target="s{rng.randrange(3)}"'
            + (f' cond="{condition}">' if condition else ">")
            + ('<assign location="{}" expr="{}"/>'.format(*change) if change else "")
            + "</transition>\n"
        )

    rows = [[heard, heard], [heard, moves], [moves, rng.choice([heard, moves])]]
    states = (
        f'<state id="s{n}">\n{"".join(map(transition, row))}</state>' for n, row in enumerate(rows)
    )
    data = '<datamodel><data id="tally" expr="0"/></datamodel>'
    return f'<scxml name="own">{data}\n{"".join(states)}</scxml>'


def planted_leak(seed, manager):
    """A secret, and a chart that blurts it out after a few particular acts."""
    rng, domain = random.Random(seed), manager.domain
    fact = rng.choice([fact for fact in domain.facts.values() if fact.secrets])
    acts = [act for act in domain.player_acts if act in ("thanks", "apology", "greeting", "ack")]
    events = [f"player.{act}" for act in rng.choices(acts, k=rng.randint(1, 4))]
    events.append(f"character.{domain.character_acts[fact.truths[-1]].event}")
    states = (
        f'<state id="s{n}"><transition event="{event}" target="s{(n + 1) % len(events)}"/></state>'
        for n, event in enumerate(events)
    )
    return fact.id, f'<scxml name="own">{"".join(states)}</scxml>'


def with_chart(document, chart, folder):
    (folder / "own.scxml").write_text(chart, encoding="utf-8")
    return manager_of(document | {"charts": ["own.scxml"]}, folder)


def compare(seed, folder, limit):
    """For each secret of one random character: what the prover says, and what is so.

    The questions are in how few turns it can be told (False if it cannot), and whether it can
    leak. One that takes exhaustive search more than `limit` turns is left out.
    """
    document, chart = small_character(seed), ""
    manager = manager_of(document)
    if seed % 3:
        chart = random_chart(seed, manager) if seed % 3 == 1 else planted_leak(seed, manager)[1]
        manager = with_chart(document, chart, folder)
    text = json.dumps(document) + chart
    qualities = [2, 5] if "quality" in text else [None]
    modes = [{"mode": mode} for mode in ("plain", "sly") if mode == "plain" or "== sly" in text]
    trusts = range(-2, 3) if is_read("trust", text) else [0]
    anywhere = [mode | {"trust": trust} for mode in modes for trust in trusts]
    modes, anywhere = (list(map(manager.begin, starts)) for starts in (modes, anywhere))
    prover, pairs = Prover(manager), []
    for fact in (fact for fact in manager.domain.facts.values() if fact.secrets):
        with suppress(TooLarge):
            turns, tiers = None, [(modes[:1], [None]), (modes, [None]), (modes, qualities)]
            for place, tier in enumerate(tiers):
                if turns is None and (place == 0 or len(tier[0]) * len(tier[1]) > 1):
                    found = explore(manager, text, *tier, limit, lambda f, _, m=fact.told: m in f)
                    turns = found[0].get(fact.told)
            possible, route = prover.reach(fact)
            if route:
                told = [fact.told in state.marks for state, _ in route.replay(manager)]
                assert told[-1] and not any(told[:-1]), seed
            said = len(route.plays) if route else possible
            pairs.append(Pair(seed, "turns", said, turns or False))
        with suppress(TooLarge):
            found = explore(
                manager, text, anywhere, qualities, limit, lambda _, s, f=fact: f.id in s
            )
            pairs.append(Pair(seed, "leak", prover.leak(fact).possible, fact.id in found[1]))
    return pairs
