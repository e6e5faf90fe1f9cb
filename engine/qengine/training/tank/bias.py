"""Maximisation bias: Sutton and Barto's example 6.7.

A game starts in A. Going right ends it, and pays nothing. Going left leads to B, also for nothing. Each of
B's many moves ends the game with a noisy reward whose mean is below 0, so going left is always a mistake.
"""

from collections.abc import Iterator

import numpy as np

from qengine.errors import InputError
from qengine.mdp.model import Model
from qengine.td import Array
from qengine.training.tank.loop import TabularLoop
from qengine.training.tank.settings import TankSettings

A, B, OVER = range(3)
LEFT, RIGHT = range(2)
MOVES_IN_B, MEAN_REWARD, NOISE = 10, -0.1, 1.0
EPSILON, ALPHA = 0.1, 0.1


class TwoSquares:
    def __init__(self) -> None:
        self.squares, self.moves, self.cut_short = 3, range(MOVES_IN_B), False
        self.allowed: Array | None = np.arange(MOVES_IN_B) < np.array([[2], [MOVES_IN_B], [1]])

    @property
    def model(self) -> Model:
        raise InputError("this world is only for playing in, so choose a method that plays")

    def start(self, games: int, rng: np.random.Generator) -> Array:
        return np.full(games, A)

    def step(self, squares: Array, moves: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
        goes_left = (squares == A) & (moves == LEFT)
        reward = np.where(squares == B, rng.normal(MEAN_REWARD, NOISE, len(squares)), 0.0)
        return reward, np.where(goes_left, B, OVER), goes_left


def going_left(method: str, seed: int, games: int, runs: int) -> Iterator[float | Array]:
    """[2, game, run]: whether it went left, and what it then thought that going left was worth."""
    settings = TankSettings.of(method=method, seed=seed, gamma=1, epsilon=EPSILON, alpha=ALPHA)
    loop, figures = TabularLoop(settings, TwoSquares(), runs), np.zeros((2, games, runs), np.float32)
    for game in range(games):
        loop.play_game()
        figures[:, game] = loop.last_length > 1, loop.learner.values.at(np.full(runs, A), LEFT)
        if game % 20 == 0:
            yield game / games
    yield figures
