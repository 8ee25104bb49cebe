"""How close an order of turns is to the original one (Gandhe 2014, section 5.2.2).

    τ   = (pairs in the original order − pairs reversed) / pairs
    b_n = runs of n original neighbours that are still together, in order / (length − n + 1)

An order lists original positions, so [0, 1, 2, …] is the original itself.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, product

from greenroom.errors import GreenroomError


def kendall_tau(order: Sequence[int]) -> float:
    """From −1, for the original reversed, to 1, for the original."""
    _check(order, shortest=2)
    seen: list[int] = []
    concordant = 0
    for position in order:
        earlier = bisect(seen, position)
        seen.insert(earlier, position)
        concordant += earlier
    pairs = len(order) * (len(order) - 1) // 2
    return (2 * concordant - pairs) / pairs


def preserved_ngrams(order: Sequence[int], n: int) -> float:
    """The share of the original's runs of `n` turns that `order` keeps."""
    if n < 1:
        raise GreenroomError(f"A run has at least one turn, so n cannot be {n}.")
    _check(order, shortest=n)
    run, kept = 1, int(n == 1)
    for before, after in pairwise(order):
        run = run + 1 if after == before + 1 else 1
        kept += int(run >= n)
    return kept / (len(order) - n + 1)


def alternating_orders(length: int) -> Iterator[list[int]]:
    """Every order in which two speakers alternate and the same one starts: 14,400 of ten turns."""
    first, second = range(0, length, 2), range(1, length, 2)
    for firsts, seconds in product(permutations(first), permutations(second)):
        order = [0] * length
        order[::2], order[1::2] = firsts, seconds
        yield order


def _check(order: Sequence[int], *, shortest: int) -> None:
    if sorted(order) != list(range(len(order))):
        raise GreenroomError(
            f"An order of {len(order)} turns must hold each number from 0 to {len(order) - 1} once."
        )
    if len(order) < shortest:
        raise GreenroomError(f"This measure needs an order of at least {shortest} turns.")
