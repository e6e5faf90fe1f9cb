"""Many games of the small maze at once, as a learner or an exam meets them."""

from collections.abc import Sequence
from random import Random

import numpy as np

from qengine.games import Moved, Results, View
from qengine.td import Array
from qengine.worlds.maze.rules import REWARD_PER_POINT, Game, MazeSettings
from qengine.worlds.maze.senses import Senses


class MazeGames:
    """`luck` has a seed or a source of luck for each place. A move's story is its `MazeStep`."""

    def __init__(self, rules: MazeSettings, eyes: Senses, gamma: float, luck: Sequence[int | Random]) -> None:
        self.rules, self.eyes, self.gamma, self.luck = rules, eyes, gamma, luck
        self.games: dict[int, Game] = {}

    def __len__(self) -> int:
        return len(self.luck)

    def start(self, which: Array) -> View:
        maze, aggression = self.rules.layout, self.rules.aggression
        fresh = {place: Game(maze, self.luck[place], aggression) for place in which.tolist()}
        self.games |= fresh
        return View(which, self.eyes([game.position for game in fresh.values()]))

    def play(self, which: Array, moves: Array) -> Moved:
        games = [self.games[place] for place in which.tolist()]
        steps = list(map(Game.play, games, moves.tolist()))
        return Moved(
            np.fromiter(map(self.rules.points, steps), float) * REWARD_PER_POINT,
            np.array([0.0 if game.over else self.gamma for game in games]),
            np.array([game.ended for game in games]),
            View(which, self.eyes([step.after for step in steps])),
            np.fromiter(zip(steps), object, len(steps)),
        )

    def results(self, which: Array) -> Results:
        games = [self.games[place] for place in which.tolist()]
        return Results(np.array([game.score for game in games]), np.array([game.cleared for game in games]))
