"""Transitions, which are what a DQN learns from, and how several in a row join into one."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from qengine.td import Array


class Transitions(NamedTuple):
    """A batch: from these senses, this move brought this reward and led to those senses."""

    senses: Array
    move: Array
    reward: Array
    discount: Array
    """What the next value counts for: γ usually, γⁿ after n steps, and 0 at game over."""
    next_senses: Array
    next_allowed: Array | None = None
    """Which moves may follow, if not all. At least one in each row."""
    story: Array | None = None
    """A tuple for each row, never learned from, that says what happened. Joining joins the tuples."""

    @classmethod
    def one(cls, *fields: Any, **named: Any) -> "Transitions":
        """A batch of one, from plain values."""
        return cls._make(None if value is None else np.array([value]) for value in cls(*fields, **named))

    def take(self, rows: Array) -> "Transitions":
        """A copy of these rows."""
        return Transitions._make([None if column is None else column.take(rows, axis=0) for column in self])


class NStep:
    """Joins each move with the n − 1 after it, for many games at once (Sutton and Barto, section 7.1).

        reward = r₁ + γ r₂ + … + γⁿ⁻¹ rₙ        discount = γⁿ

    A window stops early where its game ended, so it never runs into the next game.
    """

    def __init__(self, n: int) -> None:
        self.n = n
        self.recent: deque[tuple[Transitions, Array]] = deque()

    def add(self, step: Transitions, ended: Array) -> Transitions | None:
        """Takes one move from each game, and returns the windows that began n − 1 moves ago.

        `ended` is true where the game is over or was cut short. The arrays are kept for n moves, so
        don't write into them afterwards.
        """
        if self.n == 1:
            return step
        self.recent.append((step, ended))
        return self._oldest_window() if len(self.recent) == self.n else None

    def flush(self) -> list[Transitions]:
        """The windows still waiting, as far as they have got."""
        return [self._oldest_window() for _ in range(len(self.recent))]

    def _oldest_window(self) -> Transitions:
        first, ended = self.recent.popleft()
        reward, discount = first.reward.astype(np.float32), first.discount.astype(np.float32)
        story = None if first.story is None else first.story.copy()
        last = self.recent[-1][0] if self.recent else first
        next_senses = last.next_senses.copy()
        next_allowed = None if last.next_allowed is None else last.next_allowed.copy()

        going, before = np.ones(len(ended), bool), first
        for step, step_ended in self.recent:
            if len(stopping := (going & ended).nonzero()[0]):
                going[stopping] = False
                next_senses[stopping] = before.next_senses[stopping]
                if next_allowed is not None and before.next_allowed is not None:
                    next_allowed[stopping] = before.next_allowed[stopping]
            np.add(reward, discount * step.reward, out=reward, where=going)
            np.multiply(discount, step.discount, out=discount, where=going)
            if story is not None and step.story is not None:
                np.add(story, step.story, out=story, where=going)
            before, ended = step, step_ended
        return Transitions(first.senses, first.move, reward, discount, next_senses, next_allowed, story)
