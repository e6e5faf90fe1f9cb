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
    """[move, direction]: the chance that a move goes in each direction. Or one such table for each square."""
    leads_to: Array
    """[square, direction]: the next square, or RESTART. A square that isn't open leads to itself."""
    reward: Array
    """[square, direction]: what going that way pays."""
    open: Array
    """[square]: whether play goes on from here. Any other square is worth 0."""
    starts: Array
    landings: tuple[int, ...] = ()
    """The few squares that are reached from far away. Naming them only speeds up exact solving."""

    @cached_property
    def goes_on(self) -> Array:
        """[square, direction]: False where going that way is game over."""
        return np.asarray(self.open[self.leads_to] | (self.leads_to == RESTART))

    @property
    def moves(self) -> int:
        return int(self.drift.shape[-2])

    def drift_from(self, square: int) -> Array:
        return self.drift if self.drift.ndim == 2 else np.asarray(self.drift[square])

    def by_move(self, by_direction: Array) -> Array:
        """[square, move]: the mean of a figure, over the directions that the move may take."""
        if self.drift.ndim == 2:
            return np.asarray(by_direction @ self.drift.T)
        return np.asarray((self.drift * by_direction[:, None]).sum(axis=2))

    def by_direction(self, policy: Array) -> Array:
        """[square, direction]: its chance, given each move's."""
        if self.drift.ndim == 2:
            return np.asarray(policy @ self.drift)
        return np.asarray((self.drift * policy[..., None]).sum(axis=1))

    def next_values(self, values: Array) -> Array:
        """[square, direction]: the value of where each direction leads."""
        return np.asarray(np.append(values, values[self.starts].mean())[self.leads_to])

    def look_ahead(self, values: Array, gamma: float) -> Array:
        """[square, move]: each move's target, averaged over where it may lead. The Bellman backup."""
        targets = td_target(self.reward, gamma * self.goes_on, self.next_values(values))
        return self.by_move(targets)

    def may_reach(self, squares: Array) -> Array:
        """[square, move]: whether the move has any chance of leading to a square marked True."""
        return self.by_move(self.next_values(squares)) > 0
