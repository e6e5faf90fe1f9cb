"""Browsing a run's replay memory."""

from typing import NamedTuple

import numpy as np

from qengine.training.arcade.run import ArcadeRun
from qengine.worlds.maze.rules import MazeStep

AT_ONCE = 256


class Memory(NamedTuple):
    steps: tuple[MazeStep, ...]
    """The move, and with n-step targets the moves that followed it."""
    age: int
    """How many memories are newer."""
    reward: float
    guess: float
    target: float
    gap: float


def recall(run: ArcadeRun, count: int = 20, by_surprise: bool = True, among: int = 5000) -> list[Memory]:
    """The memories that most surprise the brain as it is now, or else the newest. The run is unaffected.

    Each one looked at costs three passes of the network, so only the newest `among` are ranked.
    """
    run.reprice_memories()
    memory = run.agent.memory
    slots = memory.newest(among if by_surprise else count)[::-1]
    found: list[Memory] = []
    for start in range(0, len(slots), AT_ONCE):
        batch = memory.stored.take(slots[start : start + AT_ONCE])
        assert batch.story is not None
        update = run.agent.learner.assess(batch)
        numbers = np.stack([update.reward, update.guess, update.target, update.gap], axis=1).tolist()
        found += [Memory(story, start + row, *numbers[row]) for row, story in enumerate(batch.story)]
    if by_surprise:
        found.sort(key=lambda each: -abs(each.gap))
    return found[:count]
