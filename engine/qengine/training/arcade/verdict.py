"""Whether two settings really differ, or luck alone could explain the gap between their seeds.

The test is Mann and Whitney's: it asks only which seed beat which, so one wild run can't sway it.
"""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import Literal

DOUBT = 0.05


def compare(usual: Sequence[float], other: Sequence[float]) -> Literal["better", "worse", "unclear"]:
    """How `other` did. Each has one figure for each seed, and higher is better."""
    if chance_by_luck(usual, other) >= DOUBT:
        return "unclear"
    return "better" if _wins(other, usual) > _wins(usual, other) else "worse"


def chance_by_luck(first: Sequence[float], second: Sequence[float]) -> float:
    """How often equally good settings would give a result at least this lopsided, either way round."""
    fewest = min(_wins(first, second), _wins(second, first))
    orders = sum(_orders(len(first), len(second), wins) for wins in range(int(fewest + 0.5) + 1))
    return min(1, 2 * orders / comb(len(first) + len(second), len(first)))


def _wins(ours: Sequence[float], theirs: Sequence[float]) -> float:
    return sum((our > their) + (our == their) / 2 for our in ours for their in theirs)


@cache
def _orders(ours: int, theirs: int, wins: int) -> int:
    """How many rankings give us this many wins. The top seed is ours, and beats all theirs, or is theirs."""
    if wins < 0 or not ours or not theirs:
        return int(wins == 0)
    return _orders(ours - 1, theirs, wins - theirs) + _orders(ours, theirs - 1, wins)
