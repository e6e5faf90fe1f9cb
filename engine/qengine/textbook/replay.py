"""The replay memory (Lin, 1992): learning from a random mix of old moves, and not only from the latest."""

from typing import Any

import numpy as np


class ReplayMemory:
    """Keeps the newest `capacity` items in a ring."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.items: list[Any] = []
        self.oldest = 0

    def add(self, item: Any) -> None:
        if len(self.items) < self.capacity:
            self.items.append(item)
        else:
            self.items[self.oldest] = item
            self.oldest = (self.oldest + 1) % self.capacity

    def sample(self, n: int, rng: np.random.Generator) -> list[Any]:
        """Every item is equally likely, and may come up twice."""
        return [self.items[i] for i in rng.integers(len(self.items), size=n)]

    def __len__(self) -> int:
        return len(self.items)
