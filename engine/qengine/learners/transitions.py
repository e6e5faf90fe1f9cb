"""Transitions, which are what a DQN learns from, and how several in a row join into one."""

from collections import deque
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from qengine.errors import InputError
from qengine.network.architecture import Architecture
from qengine.returns import as_one_move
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

    def check(self, network: Architecture) -> None:
        """Raises InputError for a move or senses that the network doesn't have, and for NaN or infinity."""
        if self.move.dtype.kind not in "iu" or not set(self.move.tolist()) <= set(range(network.moves)):
            raise InputError(f"each move must be a whole number from 0 to {network.moves - 1}")
        if not self.senses.shape[-1] == self.next_senses.shape[-1] == network.inputs:
            raise InputError(f"this network needs {network.inputs} senses in each row")
        for name in ("senses", "reward", "discount", "next_senses"):
            if not np.isfinite(getattr(self, name)).all():
                raise InputError(f"{name} must hold finite numbers, not NaN or infinity")


class NStep:
    """Joins each move with the n − 1 after it, for many games at once (Sutton and Barto, section 7.1).

        reward = r₁ + γ r₂ + … + γⁿ⁻¹ rₙ        discount = γⁿ

    A window stops early where its game ended, so it never runs into the next game.
    """

    def __init__(self, n: int) -> None:
        self.n = n
        self.recent: deque[Transitions] = deque()
        """The moves whose windows are still waiting, oldest first."""

    @property
    def games(self) -> int | None:
        """How many games have moves waiting, if any have."""
        return len(self.recent[0].move) if self.recent else None

    def add(self, step: Transitions, ended: Array) -> Transitions | None:
        """Takes one move from each game, and returns the windows that began n − 1 moves ago.

        `ended` is true where the game is over or was cut short. The arrays are kept for n moves, so
        don't write into them afterwards.
        """
        if self.n == 1:
            return step
        if not self.recent:  # A row for each waiting window, in a ring, and a column for each game.
            self._oldest, shape = 0, (self.n, len(ended))
            self._reward, self._discount = np.zeros((2, *shape), np.float32)
            self._going, self._later_moves = np.zeros(shape, bool), np.zeros(shape, np.intp)

        reward, discount = as_one_move((self._reward, step.reward), (self._discount, step.discount))
        np.copyto(self._reward, reward, where=self._going)
        np.copyto(self._discount, discount, where=self._going)
        self._later_moves += self._going

        new = (self._oldest + len(self.recent)) % self.n
        self._reward[new], self._discount[new] = step.reward, step.discount
        self._going[new], self._later_moves[new] = True, 0
        self._going &= ~ended
        self.recent.append(step)
        return self._oldest_window() if len(self.recent) == self.n else None

    def flush(self) -> list[Transitions]:
        """The windows still waiting, as far as they have got."""
        return [self._oldest_window() for _ in range(len(self.recent))]

    def _oldest_window(self) -> Transitions:
        steps, row = list(self.recent), self._oldest
        first, later_moves = self.recent.popleft(), self._later_moves[row].tolist()
        self._oldest = (row + 1) % self.n
        next_senses = _last_of([step.next_senses for step in steps], later_moves)
        allowed = [step.next_allowed for step in steps if step.next_allowed is not None]
        next_allowed = _last_of(allowed, later_moves) if allowed else None
        stories = [step.story for step in steps if step.story is not None]
        story = _last_of(list(accumulate(stories)), later_moves) if stories else None
        reward, discount = self._reward[row].copy(), self._discount[row].copy()
        return Transitions(first.senses, first.move, reward, discount, next_senses, next_allowed, story)


def _last_of(arrays: list[Array], later_moves: list[int]) -> Array:
    """For each game, its row from the array at which its window stops. Most windows go all the way."""
    rows = arrays[-1]
    if early := [(game, last) for game, last in enumerate(later_moves) if last < len(arrays) - 1]:
        rows = rows.astype(np.result_type(*arrays))
        for game, last in early:
            rows[game] = arrays[last][game]
    return rows
