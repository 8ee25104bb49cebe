"""Tasks on shuffled excerpts (Gandhe 2014, sections 5.2.3 to 5.2.5).

Each excerpt is shuffled once per set, always with the same first speaker and with the speakers
alternating. An excerpt's shuffles are drawn from low to high τ, and are dealt so that the sets have
nearly the same mean τ. A participant gets one set.
"""

from __future__ import annotations

import random
from dataclasses import replace

from greenroom.corpus import Corpus, Dialogue
from greenroom.evaluation.ordering import excerpts, order_measures, two_sided
from greenroom.measures import kendall_tau
from greenroom.studies.materials import Materials
from greenroom.studies.plan import Screen, Task, ask_about

DRAWS = 20
"""How many shuffles are drawn for each one that is kept."""


def reorder(materials: Materials) -> Task:
    dialogues, units = _shuffled(materials)
    advice = (
        "These turns have been shuffled. Put them in the order that makes the best conversation. "
        "The speakers take turns, and the one who is first now stays first."
    )
    return materials.task(units, [], advice, dialogues=dialogues)


def coherence(materials: Materials) -> Task:
    stepwise = materials.entry.per == "turn"
    questions = materials.questions("turn-coherence" if stepwise else "coherence")

    def asked(screen: Screen) -> Screen:
        # Keys count the turns as they are shown: their real positions would give the order away.
        places = list(enumerate(screen.turns))[1:] if stepwise else [(None, None)]
        measures = order_measures(screen.turns)
        asks = (
            replace(ask, turn=turn, measures=measures)
            for shown, turn in places
            for ask in ask_about(shown, questions, screen.system)
        )
        return replace(screen, asks=tuple(asks))

    dialogues, units = _shuffled(materials)
    return materials.task(
        [list(map(asked, unit)) for unit in units],
        questions,
        "Read the conversation, and say how well it hangs together.",
        stepwise=stepwise,
        dialogues=dialogues,
    )


def balanced_sets(lengths: list[int], sets: int, draw: random.Random) -> list[list[list[int]]]:
    """For excerpts of these lengths, an order for each set."""
    totals, dealt = [0.0] * sets, []
    for length in lengths:
        drawn = sorted((_shuffle(length, draw) for _ in range(DRAWS * sets)), key=kendall_tau)
        kept = [draw.choice(drawn[at : at + DRAWS]) for at in range(0, len(drawn), DRAWS)]
        # The set whose τ is highest so far gets the lowest.
        by_set = dict(zip(sorted(range(sets), key=lambda s: -totals[s]), kept, strict=True))
        dealt.append([by_set[each] for each in range(sets)])
        totals = [total + kendall_tau(by_set[each]) for each, total in enumerate(totals)]
    return dealt


def _shuffle(length: int, draw: random.Random) -> list[int]:
    order = list(range(length))
    while order == sorted(order):
        for side in (0, 1):
            order[side::2] = draw.sample(order[side::2], len(order[side::2]))
    return order


def _shuffled(materials: Materials) -> tuple[list[Dialogue], list[list[Screen]]]:
    found = []
    for dialogue in materials.chosen(materials.corpus()):
        speakers = [name for name, _ in Corpus((dialogue,)).speakers().most_common()]
        role = (materials.entry.role or "").casefold()
        speakers.sort(key=lambda name: name.casefold() != role)
        if len(speakers) > 1:
            [sides] = two_sided([dialogue], *speakers[:2])
            found += [Dialogue(f"{dialogue.id}:{e.start + 1}", e.turns) for e in excerpts(sides)]
    found = materials.sample(found, "stretch of four turns in which two speakers alternate")
    sets = materials.entry.sets
    orders = balanced_sets([len(each.turns) for each in found], sets, materials.draw())
    # The schedule moves on by one variant with each unit. Turning them back keeps a set together.
    return found, [
        [
            Screen(f"set {number + 1}", unit, tuple(orders[unit][number]))
            for number in ((variant - unit) % sets for variant in range(sets))
        ]
        for unit in range(len(found))
    ]
