"""Prioritized replay (Schaul and others, 2016): the more a memory surprised, the more it is replayed.

    priority   = |gap| ^ α                  chance = priority ÷ the sum of all priorities
    importance = chance ^ −β, scaled so that the batch's largest is 1

Replaying some memories more often skews what is learned. Weighing each by its importance would undo all of
that at β = 1. Here β stays at 0.5, which undoes part of it; the paper raises β to 1 by the end of a run.
"""

import numpy as np

from qengine.learners.replay import ReplayMemory
from qengine.learners.transitions import Transitions
from qengine.td import Array

SHELF = 64
"""Priorities sit on shelves, each with its total, so that a draw needn't add up the whole memory."""


class PrioritizedMemory(ReplayMemory):
    def __init__(self, capacity: int, alpha: float = 0.6, beta: float = 0.5) -> None:
        super().__init__(capacity)
        self.alpha, self.beta = alpha, beta
        self.highest = 1.0
        self.clear()

    def add(self, batch: Transitions) -> None:
        """A new memory gets the highest priority so far, so that it is soon tried."""
        super().add(batch)
        self._set(self.newest(len(batch.move)), self.highest)

    def draw(self, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
        """The slots of a batch, and the importance of each."""
        running = self.totals.cumsum()
        shelves = running.searchsorted(rng.random(count) * running[-1], side="right")
        along = self.shelves[shelves].cumsum(axis=1)
        places = (along > rng.random((count, 1)) * along[:, -1:]).argmax(axis=1)
        priorities = self.shelves[shelves, places]
        return shelves * SHELF + places, ((priorities.min() / priorities) ** self.beta).astype(np.float32)

    def note_gaps(self, slots: Array, gaps: Array) -> None:
        priorities = (np.abs(gaps) + 0.001) ** self.alpha  # The small extra gives every memory a chance.
        self.highest = max(self.highest, float(priorities.max()))
        self._set(slots, priorities)

    def resize(self, capacity: int) -> None:
        kept = self.shelves.ravel()[self.newest(capacity)]
        super().resize(capacity)
        self._set(np.arange(len(kept)), kept)

    def clear(self) -> None:
        super().clear()
        self.shelves = np.zeros((self.capacity // SHELF + 1, SHELF))
        self.totals = np.zeros(len(self.shelves))

    def _set(self, slots: Array, priorities: Array | float) -> None:
        self.shelves.ravel()[slots] = priorities
        self.totals[slots // SHELF] = self.shelves[slots // SHELF].sum(axis=1)
