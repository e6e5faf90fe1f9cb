"""A betting game whose true values are known, after Sutton and Barto's example 6.7.

You sit at one of a few tables. You may walk away, which pays nothing and ends the game, or place one of
many bets, after which you are sent to any table. Every bet loses on average, but its payout is so noisy
that at each table some bet has always been lucky so far.
"""

import numpy as np

from qengine.td import Array

TABLES, BETS = 8, 15
WALK_AWAY = 0
"""The other moves are the bets."""
MEAN_PAYOUT, SPREAD = -0.1, 1.0
TIME_LIMIT = 20


def any_table(rng: np.random.Generator) -> int:
    return int(rng.random() * TABLES)


def payout(move: int, rng: np.random.Generator) -> float:
    """Each bet has luck of its own, so that a seed isn't lucky or unlucky for every player alike."""
    return 0.0 if move == WALK_AWAY else float(rng.normal(MEAN_PAYOUT, SPREAD, 1 + BETS)[move])


def true_values() -> Array:
    """Q*, as [table, move]. The best play walks away at once, so the discount makes no difference."""
    values = np.full((TABLES, 1 + BETS), MEAN_PAYOUT)
    values[:, WALK_AWAY] = 0
    return values
