"""How a method's rates change as it plays, so that it learns at the page's defaults."""

import math
from dataclasses import dataclass

import numpy as np

from qengine.td import Array


@dataclass(frozen=True)
class Tuning:
    """With no arguments, both rates stay as they are set."""

    half_life: float = math.inf
    """The moves after which α has halved. Noisy targets only average out if it falls (section 2.5)."""
    exploring: int = 0
    """The moves over which ε falls from 1. Without them, meeting the ghost first can hide the cherry."""
    brains: tuple[str, ...] = ("table", "network")
    """Those that need it."""

    def alpha(self, at_first: float, moves: Array) -> Array:
        return np.asarray(at_first / (1 + moves / self.half_life))

    def epsilon(self, at_last: float, moves: Array) -> Array:
        return np.asarray(at_last ** np.minimum((moves + 1) / (self.exploring + 1), 1))


CONSTANT = Tuning()
