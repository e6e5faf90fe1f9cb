"""Putting moves in the small maze to a brain."""

from collections.abc import Sequence

from qengine.learners.transitions import Transitions
from qengine.returns import as_one_move
from qengine.training.arcade.settings import ArcadeSettings
from qengine.worlds.maze.rules import MazeStep, Rewards
from qengine.worlds.maze.senses import Senses

GAME = ArcadeSettings.GAME
settings_of = ArcadeSettings.of_brain


def worth(steps: Sequence[MazeStep], rewards: Rewards, gamma: float) -> tuple[float, float]:
    """The reward and the discount of one or more moves in a row."""
    return as_one_move(
        [rewards.reward(step) for step in steps], [0.0 if step.over else gamma for step in steps]
    )


def transition(steps: Sequence[MazeStep], eyes: Senses, rewards: Rewards, gamma: float) -> Transitions:
    """One or more moves in a row, as the batch of one that `DQN.assess` and `DQN.learn` take."""
    senses, next_senses = eyes([steps[0].before, steps[-1].after])
    return Transitions.one(senses, steps[0].move, *worth(steps, rewards, gamma), next_senses)
