"""Tiny tasks whose true values are known, each of which needs one more part of an agent to work.

Scores don't find bugs, as a broken agent often scores well. The idea of using such tasks instead is Andy
Jones's, in “Debugging RL, without the agonizing pain”.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qengine.td import Array

GAMMA = 0.6
"""Far from both 0 and 1, so that every misuse of it shows, and values settle in a few syncs."""
TIME_LIMIT = 2
TOLERANCE = 0.1

Move = tuple[float, int | None]
"""The reward and the next state, which is None at game over."""


@dataclass(frozen=True)
class Task:
    title: str
    story: str
    needs: str
    """What an agent must get right to pass it."""
    table: tuple[tuple[Move, Move], ...]
    starts: tuple[int, ...] = (0,)
    only_best_moves: bool = False

    @cached_property
    def truth(self) -> Array:
        Q = np.zeros((len(self.table), 2))
        for _ in range(80):
            Q = np.array(
                [[r + (0 if s2 is None else GAMMA * Q[s2].max()) for r, s2 in row] for row in self.table]
            )
        return Q

    @cached_property
    def judged(self) -> Array:
        return np.asarray((self.truth == self.truth.max(axis=1, keepdims=True)) | (not self.only_best_moves))

    def errors(self, values: Array) -> Array:
        """How far out each value is: absolutely up to 1, and as a share beyond."""
        errors = abs(values - self.truth) / np.maximum(1, abs(self.truth))
        return np.where(self.judged, np.nan_to_num(errors, nan=np.inf), 0)


def ends(first: float, second: float) -> tuple[Move, Move]:
    return (first, None), (second, None)


def leads(to: int, reward: float = 0) -> tuple[Move, Move]:
    return (reward, to), (reward, to)


ONE_REWARD = Task(
    "One reward",
    "Either move pays 1 and ends the game.",
    "the loss, the optimiser and the target at game over",
    (ends(1, 1),),
)
TWO_STATES = Task(
    "Two states",
    "The game lasts one move, which pays 1 in state 0 and −1 in state 1.",
    "whether a value can be negative, and whether each remembered state is the one that was seen",
    (ends(1, 1), ends(-1, -1)),
    (0, 1),
)
TWO_MOVES = Task(
    "Two moves",
    "Move 0 pays −0.5 and move 1 pays 1. Either ends the game.",
    "which move's value is graded",
    (ends(-0.5, 1),),
)
DELAYED = Task(
    "A delayed reward",
    "States 0 and 1 lead, unpaid, to states 2 and 3. There a last move pays −1 and 1.",
    "the next state, the discount and the frozen copy's sync",
    (leads(2), leads(3), ends(-1, -1), ends(1, 1)),
    (0, 1),
)
BEST_NEXT = Task(
    "The best next move",
    "States 0 and 1 lead, unpaid, to states 2 and 3. The last moves pay 1 or 0 in state 2, and −1 or −0.5 in "
    "3.",
    "how the best next value is taken",
    (leads(2), leads(3), ends(1, 0), ends(-1, -0.5)),
    (0, 1),
)
ENDLESS = Task(
    "A time limit",
    "State 0 pays −1 and leads to state 1, which pays 0.8 a move for ever. Games are cut short after two "
    "moves.",
    "what is remembered when a game is truncated, and how often the frozen copy is synced",
    (leads(1, -1), leads(1, 0.8)),
)
EXPLORING = Task(
    "Exploring",
    "In each of eight states, one move pays 0.5 and the other 1. Only the better move's value is judged.",
    "how ε falls",
    tuple(ends(0.5, 1) if better else ends(1, 0.5) for better in (0, 1, 1, 0, 1, 0, 0, 1)),
    tuple(range(8)),
    only_best_moves=True,
)
TASKS = (ONE_REWARD, TWO_STATES, TWO_MOVES, DELAYED, BEST_NEXT, ENDLESS, EXPLORING)


@dataclass(frozen=True)
class Result:
    """What an agent made of a task."""

    task: Task
    steps: int
    values: Array
    tries: Array
    """How often it made each move in each state."""
    seconds: float
    array_reused: bool
    unfrozen: bool
    """These two are what `inside/witness.py` saw."""

    @property
    def error(self) -> float:
        return float(self.task.errors(self.values).max())

    @property
    def right(self) -> bool:
        return self.error <= TOLERANCE
