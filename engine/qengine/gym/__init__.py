"""Gymnasium, both ways round: our worlds as its environments, and our learners on its tasks.

Importing this registers our worlds, under the names at the foot of this file.
"""

import gymnasium

from qengine.gym.run import GymRun
from qengine.gym.tables import TableRun, exact_values
from qengine.gym.task import CLASSIC
from qengine.gym.worlds import FourGhostsEnv, GridEnv, MazeEnv
from qengine.training.recipes import BETTING
from qengine.worlds.betting import TIME_LIMIT

__all__ = ["CLASSIC", "FourGhostsEnv", "GridEnv", "GymRun", "MazeEnv", "TableRun", "exact_values"]

gymnasium.register("QWorkshop/Maze-v0", "qengine.gym:MazeEnv")
gymnasium.register("QWorkshop/Grid-v0", "qengine.gym:GridEnv", max_episode_steps=1000)
gymnasium.register("QWorkshop/FourGhosts-v0", "qengine.gym:FourGhostsEnv")
gymnasium.register(BETTING, "qengine.gym.betting:BettingEnv", max_episode_steps=TIME_LIMIT)
