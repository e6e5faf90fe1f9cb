"""The maze in the trainer's worker."""

from typing import cast

import numpy as np

from qengine.network.brain import Brain
from qengine.training.arcade.exams import exam_game
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qengine.worlds.maze.rules import Game, Position
from qworkshop.stations.arcade.maze.frame import MazeFrame
from qworkshop.stations.arcade.maze.task import POINTS_PER_UNIT
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.worker.show import Show

MOST_IDLE_MOVES = 30
"""A show game moves on when the brain has gone this long without a pellet."""


class MazeShow(Show):
    run: ArcadeRun
    points_per_unit = POINTS_PER_UNIT

    @property
    def ended(self) -> bool:
        return self._game.ended

    @property
    def stuck(self) -> bool:
        recent = self._game.steps[-MOST_IDLE_MOVES:]
        return len(recent) == MOST_IDLE_MOVES and not any(step.ate for step in recent)

    def change(self, settings: ArcadePageSettings) -> None:
        moved = settings.maze != self.run.settings.maze
        self.run.change(cast(ArcadeSettings, settings.recipe))
        if moved:
            self.next_game()

    def frame(self, whole: bool) -> MazeFrame:
        run, here = self.run, self._game.position
        positions = {
            square: Position(square, here.ghost, here.came_from, here.pellets & ~(1 << square))
            for square in range(run.settings.layout.size)
        } | {here.player: here}
        values = run.network.values(run.settings.eyes(list(positions.values()))).tolist()
        # No move follows from the ghost's square, or from the last pellet's.
        squares = {at: values[at] for at in positions if at != here.ghost and positions[at].pellets}
        return MazeFrame.of(self._game, run.settings.maze, explored=self._explored, squares=squares)

    def most_points(self) -> float:
        settings = self.run.settings
        moves = max(settings.time_limit, 1 / (1 - settings.gamma) if settings.gamma < 1 else 0)
        return (
            abs(settings.move_reward) * moves
            + abs(settings.pellet_reward) * len(settings.layout.pellet_squares)
            + max(abs(settings.caught_reward), abs(settings.cleared_reward))
        )

    def _new_run(self, settings: ArcadePageSettings, brain: Brain | None) -> ArcadeRun:
        return ArcadeRun(cast(ArcadeSettings, settings.recipe), brain, exam_every=0)

    def _deal(self, seed: int) -> None:
        self._game, self._explored = exam_game(self.run.settings, seed), False

    def _play_best_move(self) -> None:
        self._game.play(self._best_move(self._game))

    def _watch_round(self) -> None:
        best = self._best_move(self.run.games[0])
        self.run.advance_round()
        self._game = self.run.shown
        self._explored = bool(self._game.steps) and self._game.steps[-1].move != best

    def _best_move(self, game: Game) -> int:
        return int(np.argmax(self.run.values(game.position)))
