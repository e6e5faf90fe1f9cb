"""A tiny Gymnasium task made from a table, which notes how an agent uses it."""

import sys
import traceback
from itertools import takewhile
from time import monotonic
from typing import Any

import numpy as np
from gymnasium import Env, spaces

from qengine.forge.inside.plain import plain
from qengine.forge.inside.watch import Stop, stop_counting_lines
from qengine.forge.inside.witness import following_weights, one_array_for_two_moves

TRUSTED_AFTER = 200
"""Steps. An agent that has got this far is in no endless loop yet."""


class NoReset(Stop):
    pass


class NeverStops(Stop):
    pass


class NoSuchMove(Stop):
    pass


class OutOfTime(Stop):
    pass


class TinyTask(Env[Any, Any]):
    """`table[s][a]` is (reward, next state), where a next state of None is game over.

    The observation is all 0 but for a 1 at the state. `old` names the methods that answer as in the old Gym.
    """

    def __init__(
        self, table: Any, starts: list[int], time_limit: int, most_steps: int, deadline: float, old: list[str]
    ) -> None:
        self.table, self.starts, self.time_limit = table, starts, time_limit
        self.most_steps, self.deadline, self.old = most_steps, deadline, old
        self.observations = np.eye(len(table), dtype=np.float32)
        self.observation_space = spaces.Box(0, 1, (len(table),), np.float32)
        self.action_space = spaces.Discrete(2)
        self.tries = [[0, 0] for _ in table]
        self.steps = self.moves_left = 0
        self.array_reused = False
        # Seeds that no agent would pick: with the same numbers, its random moves would follow the starts.
        super().reset(seed=81_723)
        self.action_space.seed(56_419)

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        # The seed is ignored, so that an agent which passes the same one every game still meets every start.
        self.state = self.starts[int(self.np_random.random() * len(self.starts))]
        self.moves_left = self.time_limit
        seen = self.observations[self.state].copy()
        return seen if "reset" in self.old else (seen, {})

    def step(self, action: Any) -> Any:
        self._check(action)
        if self.steps == 1:
            self.began: np.ndarray = self.observations[self.state]
        self.tries[self.state][int(action)] += 1
        reward, after = self.table[self.state][int(action)]
        terminated = after is None
        self.state = self.state if terminated else after
        self.moves_left = 0 if terminated else self.moves_left - 1
        truncated = not terminated and self.moves_left == 0
        seen = self.observations[self.state].copy()
        if "step" in self.old:
            return seen, float(reward), terminated or truncated, {}
        return seen, float(reward), terminated, truncated, {}

    def render(self) -> None:
        """There is nothing to draw."""

    def _check(self, action: Any) -> None:
        self.steps += 1
        if self.steps == 4:
            frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
            agents = takewhile(lambda frame: frame.f_code is not train_on.__code__, frames)
            self.array_reused = one_array_for_two_moves(agents, self.began)
        if self.steps == TRUSTED_AFTER:
            stop_counting_lines()
        if not self.moves_left:
            raise NoReset
        if np.ndim(action) or action not in (0, 1):
            raise NoSuchMove(repr(action))
        if self.steps > self.most_steps:
            raise NeverStops
        if monotonic() > self.deadline:
            raise OutOfTime


def train_on(
    train: Any, seconds: float, task: list[Any], steps: int, gamma: float, old: list[str]
) -> dict[str, Any]:
    """The values that the agent ends with, how often it tried each move, what was seen, and the time."""
    began = monotonic()
    table, starts, time_limit = task
    env = TinyTask(table, starts, time_limit, 3 * steps + 50_000, began + seconds, old)
    with following_weights(train) as unfrozen:
        values = train(env, steps, gamma, 0)
    return {
        "values": [plain(values(seen.copy())) for seen in env.observations] if callable(values) else None,
        "tries": env.tries,
        "array reused": env.array_reused,
        "unfrozen": bool(unfrozen) and all(unfrozen),
        "seconds": monotonic() - began,
    }
