"""A world's rules as tables: all that planning and exact solving need to know about it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qengine.td import Array, td_target

RESTART = -1
"""In `Model.leads_to`: back to one of the starts, each as likely as the others."""


@dataclass(frozen=True, eq=False)
class Model:
    """Squares are numbered from 0. A chosen move turns into a direction, which fixes what happens."""

    drift: Array
    """[move, direction]: the chance that a move goes in each direction."""
    leads_to: Array
    """[square, direction]: the next square, or RESTART. A square that isn't open leads to itself."""
    reward: Array
    """[square, direction]: what going that way pays."""
    open: Array
    """[square]: whether play goes on from here. Any other square is worth 0."""
    starts: Array

    @cached_property
    def goes_on(self) -> Array:
        """[square, direction]: False where going that way is game over."""
        return np.asarray(self.open[self.leads_to] | (self.leads_to == RESTART))

    def next_values(self, values: Array) -> Array:
        """[square, direction]: the value of where each direction leads."""
        return np.asarray(np.append(values, values[self.starts].mean())[self.leads_to])

    def look_ahead(self, values: Array, gamma: float) -> Array:
        """[square, move]: each move's target, averaged over where it may lead. The Bellman backup."""
        targets = td_target(self.reward, gamma * self.goes_on, self.next_values(values))
        return np.asarray(targets @ self.drift.T)

    def may_reach(self, squares: Array) -> Array:
        """[square, move]: whether the move has any chance of leading to a square marked True."""
        return np.asarray(self.next_values(squares) @ self.drift.T > 0)
