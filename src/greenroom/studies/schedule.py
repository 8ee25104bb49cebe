"""Who gets which screens, and in what order.

A participant fills the lowest free slot, and all else follows from its number. Slots deal out
units in rotation, so that each unit is seen equally often. A unit's variants take turns in a Latin
square. A few units are ordered by a Williams square, in which each comes at each place, and after
each other one, equally often; many units are shuffled.
"""

from __future__ import annotations

import math
import random

from greenroom.studies.plan import CHECKS, Plan, Task

MAX_WILLIAMS = 8


def schedule(plan: Plan, slot: int) -> list[list[int]]:
    """The task, unit and variant of each of a slot's screens."""
    draw = random.Random(f"{plan.seed}:{slot}")
    steps: list[list[int]] = []
    checks: list[list[int]] = []
    for number, task in enumerate(plan.tasks):
        dealt = [[number, *each] for each in _deal(task, slot, draw)]
        (checks if task.kind == CHECKS else steps).extend(dealt)
    length = len(steps)
    for index, check in reversed(list(enumerate(checks, 1))):
        steps.insert(math.ceil(index * length / (len(checks) + 1)), check)
    return steps


def cycle(task: Task) -> int:
    """How many participants it takes for every screen of a task to be seen."""
    return math.ceil(len(task.units) * len(task.units[0]) / share(task))


def share(task: Task) -> int:
    """How many of a task's units one participant gets."""
    return min(task.each or len(task.units), len(task.units))


def williams(size: int, row: int) -> list[int]:
    """A row of a Williams square. An odd size needs twice as many rows, half of them mirrored."""
    order = [((place + 1) // 2 * (1 if place % 2 else -1) + row) % size for place in range(size)]
    return order[::-1] if size % 2 and row // size % 2 else order


def _deal(task: Task, slot: int, draw: random.Random) -> list[tuple[int, int]]:
    units, variants, count = len(task.units), len(task.units[0]), share(task)
    laps = [divmod(slot * count + index, units) for index in range(count)]
    dealt = sorted((unit, (lap + unit) % variants) for lap, unit in laps)
    if not task.balanced:
        return dealt
    if count > MAX_WILLIAMS:
        return draw.sample(dealt, count)
    # The order moves on only when the deal comes round again, or the two would be confounded.
    period = variants * units // math.gcd(units, count)
    return [dealt[place] for place in williams(count, slot // period + slot % period // variants)]
