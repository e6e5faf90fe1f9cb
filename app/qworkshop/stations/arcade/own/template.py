"""The task that the editor starts with."""

TEMPLATE = '''\
import gymnasium as gym
import numpy as np


class Balloon(gym.Env):
    """Hold a hot-air balloon at 300 metres."""

    sense_names = ["Height", "Climb"]
    move_names = ["drift", "burn"]

    def __init__(self):
        # What it senses, in any units, and how many moves it has.
        low, high = np.float32([0, -30]), np.float32([600, 30])
        self.observation_space = gym.spaces.Box(low, high)
        self.action_space = gym.spaces.Discrete(2)

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)  # This seeds self.np_random.
        self.height = self.np_random.uniform(100, 500)
        self.climb = 0.0
        self.moves = 0
        return self.senses(), {}

    def step(self, action):
        lift = 2 if action == 1 else -3
        gust = self.np_random.normal(0, 1)
        self.climb = 0.9 * self.climb + lift + gust
        self.height += self.climb
        self.moves += 1

        reward = max(0, 1 - abs(self.height - 300) / 100)
        game_over = not 0 < self.height < 600
        out_of_time = self.moves == 100
        return self.senses(), reward, game_over, out_of_time, {}

    def senses(self):
        return np.float32([self.height, self.climb])
'''
