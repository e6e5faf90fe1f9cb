"""Learning with a single weight, small enough to follow with a pencil.

The parts are DQN's own: its target, its step downhill and its soft update.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from qengine.learners.dqn import soft_update
from qengine.network.optimisers import SGD
from qengine.td import Array, Update, td_target


def assess(guess: float, reward: float, discount: float, next_value: float) -> Update:
    target = float(td_target(reward, discount, next_value))
    return Update(guess, reward, discount, next_value, target, loss=None)


def nudged(guess: float, td_error: float, alpha: float) -> float:
    """guess + α × TD error. For a guess that is its own weight, that is one step down ½ gap²."""
    weight = np.array(guess, float)
    SGD(alpha).step(weight, np.array(-td_error))
    return float(weight)


def trailing(frozen: float, live: Iterable[float], tau: float) -> list[float]:
    """The frozen weight after a soft update towards each live weight in turn."""
    weight, trail = np.array(frozen, float), []
    for towards in live:
        soft_update(weight, np.array(towards), tau)
        trail.append(float(weight))
    return trail


def steps_behind(tau: float) -> float:
    """How far the frozen copy ends up trailing a steadily climbing weight, measured just after an update."""
    live = range(round(20 / tau))  # A climb of 1 a step, for long enough to settle.
    return live[-1] - trailing(0, live, tau)[-1]


def keeping_pace(climb: float, tau: float) -> float:
    """The distance of which one soft update's share is just one step's climb."""
    return climb / tau


class Chase(NamedTuple):
    updates: list[Update]
    weights: Array
    """w at the start, and after each update."""


def chase(w: float, alpha: float, gamma: float, sync_every: int, updates: int) -> Chase:
    """A guess w whose next value is 2w, with no reward (Sutton and Barto, section 11.2).

    The next value comes from a copy of w, taken every `sync_every` updates. With 1, nothing is frozen.
    The true value is 0, yet whenever 2γ > 1 the weight runs away from it, however seldom it is copied.
    """
    made, weights = [], [w]
    for count in range(updates):
        if count % sync_every == 0:
            frozen = weights[-1]
        made.append(assess(weights[-1], 0, gamma, 2 * frozen))
        weights.append(nudged(weights[-1], made[-1].td_error, alpha))
    return Chase(made, np.array(weights))
