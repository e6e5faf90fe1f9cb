"""Whether two settings really differ, or luck alone could explain the gap between their seeds.

The test is Mann and Whitney's: it asks only which seed beat which, so one wild run can't sway it. It is
exact, ties included: it counts every way in which these very scores could have been dealt to the two sides.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

DOUBT = 0.05


def compare(usual: Sequence[float], other: Sequence[float]) -> Literal["better", "worse", "unclear"]:
    """How `other` did. Each has one figure for each seed, and higher is better."""
    if chance_by_luck(usual, other) >= DOUBT:
        return "unclear"
    return "better" if sum(_leads(other, [*usual, *other])) > 0 else "worse"


def chance_by_luck(first: Sequence[float], second: Sequence[float]) -> float:
    """How often equally good settings would give a result at least this lopsided, either way round."""
    everyone = [*first, *second]
    deals = [Counter({0: 1})] + [Counter[int]() for _ in first]  # deals[n][total]: ways to pick n seeds.
    for lead in _leads(everyone, everyone):
        for picked in range(len(first), 0, -1):
            deals[picked].update({total + lead: ways for total, ways in deals[picked - 1].items()})
    lopsided = abs(sum(_leads(first, everyone)))
    return sum(ways for total, ways in deals[-1].items() if abs(total) >= lopsided) / deals[-1].total()


def _leads(scores: Sequence[float], everyone: Sequence[float]) -> list[int]:
    """For each score, how many it beats less how many beat it."""
    return [sum(int(score > other) - int(score < other) for other in everyone) for score in scores]
