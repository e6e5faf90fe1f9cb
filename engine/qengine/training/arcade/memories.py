"""Browsing a run's replay memory."""

from typing import Any, NamedTuple

import numpy as np

from qengine.learners.dqn import DQN
from qengine.learners.transitions import Transitions
from qengine.td import Array
from qengine.training.arcade.run import ArcadeRun
from qengine.training.run import TaskRun
from qengine.worlds.maze.rules import MazeStep

AT_ONCE = 256
FIGURES = ("reward", "discount", "next_value", "target", "guess", "gap")


class Memory(NamedTuple):
    """One transition, with the update that it would bring now."""

    move: int
    reward: float
    discount: float
    next_value: float
    target: float
    guess: float
    gap: float
    steps: tuple[MazeStep, ...] = ()
    """In the maze: the move, and with n-step targets the moves that followed it."""
    senses: Array | None = None
    next_senses: Array | None = None
    """In any other game."""


def graded(learner: DQN, batch: Transitions) -> list[Memory]:
    update = learner.assess(batch)
    figures = np.stack([getattr(update, name) for name in FIGURES], axis=1).tolist()
    if batch.story is None:
        happened: list[Any] = [((), *pair) for pair in zip(batch.senses, batch.next_senses, strict=True)]
    else:
        happened = list(zip(batch.story))
    rows = zip(batch.move.tolist(), figures, happened, strict=True)
    return [Memory(move, *numbers, *what) for move, numbers, what in rows]


def recall(run: TaskRun[Any], count: int = 20, by_surprise: bool = True, among: int = 5000) -> list[Memory]:
    """The memories that most surprise the brain as it is now, or else the newest. The run is unaffected.

    Each one looked at costs three passes of the network, so only the newest `among` are ranked.
    """
    if isinstance(run, ArcadeRun):
        run.reprice_memories()
    memory = run.agent.memory
    slots = memory.newest(among if by_surprise else count)[::-1]
    found: list[Memory] = []
    for start in range(0, len(slots), AT_ONCE):
        found += graded(run.agent.learner, memory.stored.take(slots[start : start + AT_ONCE]))
    if by_surprise:
        found.sort(key=lambda each: -abs(each.gap))
    return found[:count]
