"""Methods that reach further than one move, each learning from one finished game.

A table has a row for each square. Q has a column for each move, and V has a single column.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from qengine.textbook.returns import discounted_return, n_step_target


class Turn(NamedTuple):
    s: int
    a: int
    reward: float
    s2: int
    terminated: bool


NextValue = Callable[[np.ndarray, list[Turn], int], float]
"""Given the table, the game and t: the value of where turn t led. Methods differ in this."""


def entry(table: np.ndarray, turn: Turn) -> tuple[int, int]:
    return turn.s, turn.a if table.shape[1] > 1 else 0


def n_step(
    table: np.ndarray, game: list[Turn], n: int, next_value: NextValue, alpha: float, gamma: float
) -> None:
    """n-step TD and n-step SARSA (sections 7.1 and 7.2). With n as long as the game it is Monte Carlo."""
    for t, turn in enumerate(game):
        window = game[t : t + n]
        over = window[-1].terminated
        rest = 0 if over else next_value(table, game, t + n - 1)
        target = n_step_target(np.array([later.reward for later in window]), rest, over, gamma)
        table[entry(table, turn)] += alpha * (target - table[entry(table, turn)])


def with_traces(
    table: np.ndarray,
    game: list[Turn],
    next_value: NextValue,
    alpha: float,
    gamma: float,
    lam: float,
    replacing: bool = False,
    cut: bool = False,
) -> None:
    """TD(λ) and SARSA(λ) (sections 12.2 and 12.7). `cut` makes it Watkins's Q(λ) (section 12.10)."""
    traces = np.zeros_like(table)
    for t, turn in enumerate(game):
        here = entry(table, turn)
        if cut and table[here] < max(table[turn.s]):
            traces[:] = 0
        error = turn.reward + (0 if turn.terminated else gamma * next_value(table, game, t)) - table[here]
        traces[here] = 1 if replacing else traces[here] + 1
        table += alpha * error * traces
        traces *= gamma * lam


def policy_gradient(
    preferences: np.ndarray,
    V: np.ndarray,
    game: list[Turn],
    alpha: float,
    policy_rate: float,
    gamma: float,
    critic: bool = False,
    baseline: bool = True,
    discount_pushes: bool = True,
) -> None:
    """REINFORCE (sections 13.3 and 13.4). With `critic` it is one-step actor–critic (section 13.5)."""
    for t, (s, a, reward, s2, terminated) in enumerate(game):
        if critic:
            target = reward + (0 if terminated else gamma * V[s2, 0])
        else:
            target = discounted_return(np.array([later.reward for later in game[t:]]), gamma)
        error = target - V[s, 0]
        V[s] += alpha * error

        chances = np.exp(preferences[s]) / np.exp(preferences[s]).sum()
        slope = np.eye(len(chances))[a] - chances  # Of the log of the chance of move a.
        push = (gamma**t if discount_pushes else 1) * (error if baseline else target)
        preferences[s] += policy_rate * push * slope
