"""The temporal-difference (TD) target: the one idea under every method here.

    target = reward + discount × next value

Methods differ only in the next value they supply. Everything else lives in the transition:

- at game over the discount is 0;
- a game cut short by a time limit keeps its discount, because its future was never seen;
- over n steps the reward is the discounted sum, and the discount is γⁿ.

Each function takes one transition or a batch. Moves lie along the last axis.
Sections refer to Sutton and Barto, *Reinforcement Learning: An Introduction*, 2nd edition.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from qengine.display import table

Array: TypeAlias = NDArray[Any]
Numbers: TypeAlias = Any
"""One number, or an array with a number for each transition."""


def td_target(reward: Numbers, discount: Numbers, next_value: Numbers) -> Numbers:
    """What the guess should have been. With a discount of 0 the next value is ignored, even if infinite."""
    return reward + discount * np.where(discount == 0, 0, next_value)


def chosen_value(values: Array, move: Numbers) -> Numbers:
    """Q(s′, a′), the value of one given move. SARSA's next value (section 6.4)."""
    if values.ndim == 1:
        return values[move]
    first_moves = np.arange(0, values.size, values.shape[-1]).reshape(values.shape[:-1])
    return values.take(first_moves + move)


def best_value(values: Array, allowed: Array | None = None) -> Numbers:
    """maxₐ Q(s′, a). Q-learning's next value (section 6.5)."""
    return masked(values, allowed).max(axis=-1)


def expected_value(values: Array, chances: Array) -> Numbers:
    """Σₐ π(a | s′) Q(s′, a). Expected SARSA's next value (section 6.6)."""
    return (chances * values).sum(axis=-1)


def double_value(picker: Array, valuer: Array, allowed: Array | None = None) -> Numbers:
    """One set of values picks the move and another values it. Double DQN's next value (section 6.7)."""
    return chosen_value(valuer, masked(picker, allowed).argmax(axis=-1))


def masked(values: Array, allowed: Array | None) -> Array:
    """The values, with moves that aren't allowed made too poor to ever be the best."""
    return values if allowed is None else np.where(allowed, values, -np.inf)


@dataclass(frozen=True, slots=True)
class Update:
    """The arithmetic of one update, or of a batch of them. Stations show this record and compute nothing."""

    guess: Numbers
    reward: Numbers
    discount: Numbers
    next_value: Numbers
    target: Numbers
    loss: Numbers

    @property
    def gap(self) -> Numbers:
        """guess − target: positive when the guess is too high."""
        return self.guess - self.target

    @property
    def td_error(self) -> Numbers:
        """target − guess: the textbook's δ, which is the gap with its sign turned."""
        return self.target - self.guess

    def _repr_html_(self) -> str:
        names = ("reward", "discount", "next value", "target", "guess", "gap")
        columns = np.broadcast_arrays(*(np.ravel(getattr(self, name.replace(" ", "_"))) for name in names))
        caption = "target = reward + discount × next value, and gap = guess − target"
        return table(caption, names, np.transpose(columns).tolist())
