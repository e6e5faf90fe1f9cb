"""The replay memory: a ring of recent transitions, from which each batch is drawn."""

import numpy as np

from qengine.learners.transitions import Transitions
from qengine.td import Array


class ReplayMemory:
    """Holds copies of the newest `capacity` transitions, in slots 0 to len − 1.

    Senses are kept in the narrowest type that holds all that came, so bytes save much room.
    """

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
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
        if not batch.senses.dtype == batch.next_senses.dtype == self.stored.senses.dtype:
            self._widen_for(batch)
        start, end = self.next_slot, self.next_slot + count
        slots = slice(start, end) if end <= self.capacity else np.arange(start, end) % self.capacity
        for column, new in zip(self.stored, batch, strict=True):
            if column is not None:
                column[slots] = new
        self.next_slot = end % self.capacity
        self.size = min(self.size + count, self.capacity)

    def draw(self, count: int, rng: np.random.Generator) -> tuple[Array, Array | None]:
        """The slots of a batch. Each is equally likely and may come up twice. None needs an importance."""
        return (rng.random(count) * self.size).astype(np.intp), None

    def sample(self, count: int, rng: np.random.Generator) -> Transitions:
        return self.stored.take(self.draw(count, rng)[0])

    def note_gaps(self, slots: Array, gaps: Array) -> None:
        """Hears how much these memories surprised. Only a prioritized memory cares."""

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
        senses = batch.senses.dtype
        dtypes = (senses, np.intp, np.float32, np.float32, senses, bool, object)
        return Transitions._make(
            None if column is None else np.zeros((self.capacity, *column.shape[1:]), dtype)
            for column, dtype in zip(batch, dtypes, strict=True)
        )

    def _widen_for(self, batch: Transitions) -> None:
        stored = self.stored
        dtype = np.result_type(stored.senses, batch.senses, batch.next_senses)
        self.stored = stored._replace(
            senses=stored.senses.astype(dtype, copy=False),
            next_senses=stored.next_senses.astype(dtype, copy=False),
        )
