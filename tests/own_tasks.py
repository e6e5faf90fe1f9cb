"""Small Gymnasium tasks as people write them, whose best play is known."""

import gymnasium
import numpy as np


class Oven(gymnasium.Env):
    """Cool, wait or heat, 5 degrees at a time. Each of 40 moves pays 1 if it ends within 5 of 340 K."""

    action_space = gymnasium.spaces.Discrete(3)
    observation_space = gymnasium.spaces.Box(-np.inf, np.inf, (1,))

    def __init__(self, zero=280, unit=1):
        self.zero, self.unit = zero, unit

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.warmth, self.moves = self.np_random.uniform(0, 100), 0
        return self._reading(), {}

    def step(self, action):
        self.warmth = min(max(self.warmth + 5 * (action - 1), 0), 100)
        self.moves += 1
        return self._reading(), float(abs(self.warmth - 60) <= 5), False, self.moves == 40, {}

    def _reading(self):
        return np.float32([self.zero + self.unit * self.warmth])

    @classmethod
    def best_score(cls, seeds):
        away = np.abs([cls().reset(seed=seed)[0][0] - 340 for seed in seeds])
        return np.mean(40 - np.maximum(np.ceil(away / 5) - 2, 0))


class Doors(gymnasium.Env):
    """Two rooms in a row. In each, door 0 pays 0, door 1 pays 1, and door 2 is forbidden."""

    action_space = gymnasium.spaces.Discrete(3)
    observation_space = gymnasium.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.room = 0
        return 0, {"action_mask": np.int8([1, 1, 0])}

    def step(self, action):
        if action == 2:
            raise PermissionError("that door\nis forbidden")
        self.room += 1
        over = self.room == 2
        return 1, action, over, False, {"action_mask": [not over, not over, False]}
