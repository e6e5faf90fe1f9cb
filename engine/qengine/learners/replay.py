"""The replay memory: a ring of recent transitions, from which each batch is drawn."""

import numpy as np
from numpy.typing import DTypeLike

from qengine.learners.transitions import Transitions
from qengine.td import Array


class ReplayMemory:
    """Holds copies of the newest `capacity` transitions, in slots 0 to len − 1.

    Senses are kept in the type they come in, or as `senses_dtype`. Bytes or float16 save much room.
    """

    def __init__(self, capacity: int, senses_dtype: DTypeLike | None = None) -> None:
        self.capacity = capacity
        self.senses_dtype = senses_dtype
        self.size = 0
        self.next_slot = 0
        self.stored: Transitions

    def __len__(self) -> int:
        return self.size

    def add(self, batch: Transitions) -> None:
        count = len(batch.move)
        if count > self.capacity:
            batch, count = batch.take(np.arange(count - self.capacity, count)), self.capacity
        if self.size == 0:
            self.stored = self._empty_like(batch)
        start, end = self.next_slot, self.next_slot + count
        slots = slice(start, end) if end <= self.capacity else np.arange(start, end) % self.capacity
        for column, new in zip(self.stored, batch, strict=True):
            if column is not None:
                column[slots] = new
        self.next_slot = end % self.capacity
        self.size = min(self.size + count, self.capacity)

    def sample(self, count: int, rng: np.random.Generator) -> Transitions:
        """Every memory is equally likely, and may come up twice."""
        return self.stored.take((rng.random(count) * self.size).astype(np.intp))

    def newest(self, count: int) -> Array:
        """The slots of the last `count` memories, oldest first."""
        return np.arange(self.next_slot - min(count, self.size), self.next_slot) % self.capacity

    def resize(self, capacity: int) -> None:
        """Keeps the newest memories that fit."""
        kept = self.stored.take(self.newest(capacity)) if self.size else None
        self.capacity = capacity
        self.clear()
        if kept is not None:
            self.add(kept)

    def clear(self) -> None:
        self.size = self.next_slot = 0

    def _empty_like(self, batch: Transitions) -> Transitions:
        senses = self.senses_dtype or batch.senses.dtype
        dtypes = (senses, np.intp, np.float32, np.float32, senses, bool, object)
        return Transitions._make(
            None if column is None else np.zeros((self.capacity, *column.shape[1:]), dtype)
            for column, dtype in zip(batch, dtypes, strict=True)
        )
