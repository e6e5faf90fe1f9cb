"""Our DQN agent on any Gymnasium task with discrete moves."""

from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from qengine.errors import InputError
from qengine.learners.agent import Agent
from qengine.td import Array


class GymRun:
    """Takes a task's name or a function that makes it, and any of `DQNSettings` by name."""

    def __init__(self, task: str | Callable[[], gymnasium.Env[Any, Any]], **settings: object) -> None:
        make = partial(gymnasium.make, task) if isinstance(task, str) else task
        self.env, self.exam_env = make(), make()
        moves = self.env.action_space
        if not isinstance(moves, spaces.Discrete):
            raise InputError(f"DQN needs a few discrete moves to choose from, but this task has {moves}")
        self._first_move = int(moves.start)
        self.agent = Agent.new(spaces.flatdim(self.env.observation_space), int(moves.n), **settings)
        self._senses = self._flat(self.env.reset(seed=self.agent.settings.seed)[0])

    @property
    def steps(self) -> int:
        return self.agent.steps

    def advance(self, steps: int) -> None:
        """Play this many moves, learning as it goes. Raises Diverged if the values run away."""
        for _ in range(steps):
            senses = self._senses
            moves = self.agent.act(senses)
            seen, reward, over, cut_short, _ = self.env.step(self._first_move + int(moves[0]))
            next_senses = self._flat(seen)
            self._senses = self._flat(self.env.reset()[0]) if over or cut_short else next_senses
            self.agent.observe(senses, moves, [float(reward)], next_senses, [over], [cut_short])

    def best_move(self, observation: Any) -> int:
        return self._first_move + int(self.agent.best_moves(self._flat(observation))[0])

    def examine(self, games: int = 10, first_seed: int = 0, most_moves: int = 10_000) -> float:
        """The mean total reward, with no random moves and no learning. The run is unaffected.

        A greedy player can go round in circles, so `most_moves` ends a game that has no time limit.
        """
        total = 0.0
        for seed in range(first_seed, first_seed + games):
            seen, _ = self.exam_env.reset(seed=seed)
            for _ in range(most_moves):
                seen, reward, over, cut_short, _ = self.exam_env.step(self.best_move(seen))
                total += float(reward)
                if over or cut_short:
                    break
        return total / games

    def _flat(self, observation: Any) -> Array:
        """A batch of one row of numbers. A discrete observation becomes all 0 but for a single 1."""
        return np.array([spaces.flatten(self.env.observation_space, observation)], np.float32)
